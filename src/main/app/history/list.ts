import { batchWithId } from '../../library/runs/batches.ts';
import { listRunRows, type RunCursor, type RunFilter } from '../../library/runs/list.ts';
import { indexRun, updateRun, type RunRow } from '../../library/runs/rows.ts';
import type { App } from '../app.ts';
import { findRun, loadRun } from './load.ts';
import { summaryOf, type RunSummary } from '../live/run-summary.ts';
import { refreshStatuses } from '../live/statuses.ts';

export interface ListedRun extends RunSummary {
  /** The names of the files that were attached for it alone. */
  filesPreview: string;
  /** The batch for all of whose runs it stands. */
  foldedBatch?: string;
}

export interface RunPage {
  runs: ListedRun[];
  /** Pass it as `after` for the next page. Null on the last. */
  next: RunCursor | null;
}

/** Newest first. */
export function listRuns(app: App, query: RunFilter & { limit?: number; after?: RunCursor } = {}): RunPage {
  const { limit = 100, after, ...given } = query;
  // Whoever searches or filters is looking for single runs.
  const isNarrowed = Boolean(given.search?.trim() || given.statuses?.length || given.pinned);
  const filter = { ...given, foldsBatches: given.foldsBatches && !isNarrowed };
  const listed = (row: RunRow): ListedRun => ({
    ...summaryOf(row),
    filesPreview: row.filesPreview,
    ...(filter.foldsBatches && row.batchId && { foldedBatch: batchWithId(app.library, row.batchId)?.id }),
  });
  refreshStatuses(app);
  const rows = listRunRows(app.library, filter, { limit: limit + 1, after });
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    runs: rows.slice(0, limit).map(listed),
    next: last ? { startedAt: last.startedAt, key: last.key } : null,
  };
}

export function pinRun(app: App, run: string, pinned: boolean): RunSummary {
  const row = updateRun(app.library, findRun(app, run).key, { pinned });
  app.changes.publish('runs');
  return summaryOf(row);
}

/** Replaces the run's note, which search then finds too. */
export function annotateRun(app: App, run: string, note: string): RunSummary {
  const row = app.library.write(() => {
    const { row: before, setup, view } = loadRun(app, run);
    const annotated = updateRun(app.library, before.key, { note });
    indexRun(app.library, annotated, setup, view);
    return annotated;
  });
  app.changes.publish('runs');
  return summaryOf(row);
}

/** The id that a chain's runs carry. They outlive it, so a chain in the bin, or the id of one that is gone, will do. */
export async function chainOfRuns(app: App, chain: string): Promise<string> {
  if (listRunRows(app.library, { chainId: chain }, { limit: 1 }).length > 0) return chain;
  const { findChain, lookUpChain } = await import('../chains/index.ts');
  return (
    lookUpChain(app, chain) ?? lookUpChain(app, chain, { inBin: true }) ?? (await findChain(app, chain)).id
  );
}
