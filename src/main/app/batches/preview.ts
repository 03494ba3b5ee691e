// What a window shows before items run.
import { findBatchRow, itemsOf, pageSize } from '../../library/runs/batches.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { countScans, type DocumentSource } from '../documents/index.ts';
import { tryReading } from '../files/read.ts';
import { preflight, type PreflightReport, type RunChoices } from '../preflight/index.ts';
import { requestFor } from './plan.ts';
import { factsOf, listedItem, settingsOf, type ListedItem } from './stored.ts';

async function* contentsOf(items: readonly ListedItem[]): AsyncGenerator<DocumentSource> {
  for (const { label: name, path, bytes } of items) {
    const content = path === undefined ? bytes && { bytes } : await tryReading(path);
    if (typeof content === 'object') yield { name, ...content };
  }
}

/** How many of the items' files, and of their pages, have still to be recognised. */
export const scansAmong = (
  app: App,
  items: readonly ListedItem[],
  signal?: AbortSignal,
): Promise<{ files: number; pages: number }> => countScans(app, contentsOf(items), signal);

/** What would stop an item if it started now, with the fixes that a single run is offered. By default, the first. */
export async function checkItem(
  app: App,
  { id, position, ...model }: { id: string; position?: number } & Pick<RunChoices, 'endpoint' | 'model'>,
  signal?: AbortSignal,
): Promise<PreflightReport> {
  const row = findBatchRow(app.library, id);
  const candidates = itemsOf(app.library, row.id, position, position === undefined ? pageSize : position + 1);
  const stored = candidates.find(({ item }) => factsOf(item).task !== '') ?? candidates[0];
  if (!stored) throw new RepriseError('batch-item-changed');
  const settings = settingsOf(row);
  const request = requestFor(app, row.chainId, settings, listedItem(app, stored.item));
  return preflight(app, { ...request, ...model }, { canAsk: true, lastModel: settings.lastModel, signal });
}
