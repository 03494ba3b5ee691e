import { and, count, desc, eq, isNotNull, isNull, notInArray, or, type SQL } from 'drizzle-orm';
import { RepriseError } from '../messages/errors/index.ts';
import type { Library } from './library.ts';
import { noticeInterrupted, type RunRow } from './runs/rows.ts';
import { batches, batchItems, runs } from './runs/schema.ts';
import { chains } from './schema.ts';
import { isAmong } from './sql.ts';

/** Ids of chains and of runs. */
export interface ChainAndRunIds {
  chains: string[];
  runs: string[];
}

export type BinnedRun = Pick<
  RunRow,
  'id' | 'chainName' | 'status' | 'startedAt' | 'taskPreview' | 'deletedAt'
>;

const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);

/** Sets the time of deletion, or clears it, and gives the items that this moved. */
function move({ db }: Library, items: ChainAndRunIds, deletedAt: number | null): ChainAndRunIds {
  const isElsewhere = deletedAt === null ? isNotNull : isNull;
  const moved = (table: typeof chains | typeof runs, ids: string[]): string[] =>
    idsOf(
      db
        .update(table)
        .set({ deletedAt })
        .where(and(isAmong(table.id, ids), isElsewhere(table.deletedAt)))
        .returning({ id: table.id })
        .all(),
    );
  return { chains: moved(chains, items.chains), runs: moved(runs, items.runs) };
}

export function moveToBin(library: Library, items: ChainAndRunIds): ChainAndRunIds {
  noticeInterrupted(library);
  return library.write(() => {
    const live = library.db
      .select({ id: runs.id })
      .from(runs)
      .where(and(isAmong(runs.id, items.runs), isNotNull(runs.owner)))
      .get();
    if (live) throw new RepriseError('bin-run-is-live', { run: live.id });
    return move(library, items, Date.now());
  });
}

/** The runs that were deleted together with a chain come back with it. */
export function takeFromBin(library: Library, items: ChainAndRunIds): ChainAndRunIds {
  return library.write(() => {
    const companions = library.db
      .select({ id: runs.id })
      .from(chains)
      .innerJoin(runs, and(eq(runs.chainId, chains.id), eq(runs.deletedAt, chains.deletedAt)))
      .where(isAmong(chains.id, items.chains))
      .all();
    return move(library, { chains: items.chains, runs: [...items.runs, ...idsOf(companions)] }, null);
  });
}

export function runsOfChains({ db }: Library, chainIds: readonly string[]): string[] {
  return idsOf(db.select({ id: runs.id }).from(runs).where(isAmong(runs.chainId, chainIds)).all());
}

/** The last to be deleted first. */
export function binnedRuns({ db }: Library, limit = Number.MAX_SAFE_INTEGER): BinnedRun[] {
  const { id, chainName, status, startedAt, taskPreview, deletedAt } = runs;
  return db
    .select({ id, chainName, status, startedAt, taskPreview, deletedAt })
    .from(runs)
    .where(isNotNull(deletedAt))
    .orderBy(desc(deletedAt))
    .limit(limit)
    .all();
}

export function countRuns({ db }: Library, { inBin }: { inBin: boolean }): number {
  const isWanted = inBin ? isNotNull(runs.deletedAt) : and(isNull(runs.deletedAt), eq(runs.trial, false));
  return db.select({ total: count() }).from(runs).where(isWanted).get()?.total ?? 0;
}

/** Deletes for good what is in the bin: all of it, with the editor's finished trials, or only the given items. */
export function purge(
  library: Library,
  only?: ChainAndRunIds,
): { chains: string[]; runs: Pick<RunRow, 'id' | 'chainId' | 'trial'>[] } {
  const { db } = library;
  const isBinned = (table: typeof chains | typeof runs, ids?: string[]): SQL | undefined =>
    and(isNotNull(table.deletedAt), ids && isAmong(table.id, ids));
  const isSpentTrial = only ? undefined : and(eq(runs.trial, true), isNull(runs.owner));
  return library.write(() => {
    const chainIds = idsOf(
      db.delete(chains).where(isBinned(chains, only?.chains)).returning({ id: chains.id }).all(),
    );
    const purgedRuns = db
      .delete(runs)
      .where(or(isBinned(runs, only?.runs), isSpentTrial))
      .returning({ id: runs.id, chainId: runs.chainId, trial: runs.trial })
      .all();
    // A batch holds its own claim on each item's file, which would otherwise outlive the run.
    db.delete(batchItems)
      .where(isAmong(batchItems.runId, idsOf(purgedRuns)))
      .run();
    db.delete(batches)
      .where(notInArray(batches.id, db.selectDistinct({ id: batchItems.batchId }).from(batchItems)))
      .run();
    return { chains: chainIds, runs: purgedRuns };
  });
}
