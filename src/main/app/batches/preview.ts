// What a window shows before items run.
import { findBatchRow, itemAt } from '../../library/runs/batches.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { countScans, type DocumentSource } from '../documents/index.ts';
import { tryReading } from '../files/read.ts';
import { preflight, type PreflightReport } from '../preflight/index.ts';
import { requestFor } from './plan.ts';
import { listedItem, settingsOf, type ListedItem } from './stored.ts';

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

/** What would stop one item if it started now, with the fixes that a single run is offered. */
export async function checkItem(
  app: App,
  { id, position }: { id: string; position: number },
  signal?: AbortSignal,
): Promise<PreflightReport> {
  const row = findBatchRow(app.library, id);
  const stored = itemAt(app.library, { batchId: row.id, position });
  if (!stored) throw new RepriseError('batch-item-changed');
  const settings = settingsOf(row);
  const request = requestFor(app, row.chainId, settings, listedItem(app, stored.item));
  return preflight(app, request, { canAsk: true, lastModel: settings.lastModel, signal });
}
