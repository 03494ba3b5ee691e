// A batch for a window, which asks for its rows a page at a time, and again only for the pages that have changed.
import { sha256Of } from '../../library/blobs.ts';
import { findBatchRow, pageStates } from '../../library/runs/batches.ts';
import type { App } from '../app.ts';
import { refreshStatuses } from '../live/statuses.ts';
import { settledPage } from './outcome.ts';
import { itemOf, summaryOfBatch, type BatchItem, type BatchSummary } from './results.ts';

/** Enough of a text to show and to search. An open row asks for the whole. */
const longestAnswer = 2000;

export function outlineOfBatch(
  app: App,
  id: string,
): BatchSummary & { pages: { page: number; mark: string }[] } {
  refreshStatuses(app);
  const row = findBatchRow(app.library, id);
  const pages = pageStates(app.library, row.id).map(({ page, state }) => ({ page, mark: sha256Of(state) }));
  return { ...summaryOfBatch(app, row), pages };
}

export async function rowsOfPage(app: App, id: string, page: number): Promise<BatchItem[]> {
  const entries = await settledPage(app, findBatchRow(app.library, id).id, page);
  return entries.map(itemOf).map(({ about: _about, answer, ...item }) => ({
    ...item,
    answer: answer && (item.fields ? '' : answer.slice(0, longestAnswer).toWellFormed()),
  }));
}
