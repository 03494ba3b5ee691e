import { and, count, desc, eq, isNotNull, isNull, notInArray, or, type SQL } from 'drizzle-orm';
import { RepriseError } from '../messages/errors/index.ts';
import type { Library } from './library.ts';
import { inPortionsOf } from './portions.ts';
import { stageOf, type BulkWatch } from './progress.ts';
import { withReserve } from './reserve.ts';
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
  function moveEnded(): ChainAndRunIds {
    noticeInterrupted(library);
    const live = library.db
      .select({ id: runs.id })
      .from(runs)
      .where(and(isAmong(runs.id, items.runs), isNotNull(runs.owner)))
      .get();
    if (live) throw new RepriseError('bin-run-is-live', { run: live.id });
    return move(library, items, Date.now());
  }
  return withReserve(library.home, () => library.write(moveEnded));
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

type PurgedRun = Pick<RunRow, 'id' | 'trial'>;

function purgeRuns({ db }: Library, isWanted: SQL | undefined): PurgedRun[] {
  const purged = db.delete(runs).where(isWanted).returning({ id: runs.id, trial: runs.trial }).all();
  // A batch holds its own claim on each item's file, which would otherwise outlive the run.
  db.delete(batchItems)
    .where(isAmong(batchItems.runId, idsOf(purged)))
    .run();
  db.delete(batches)
    .where(notInArray(batches.id, db.selectDistinct({ id: batchItems.batchId }).from(batchItems)))
    .run();
  return purged;
}

/**
 * Deletes for good what is in the bin now: all of it, with the editor's finished trials, or only the given items.
 * What is taken out of the bin meanwhile is spared.
 */
export async function purge(
  library: Library,
  only: ChainAndRunIds | undefined,
  { onRunsPurged, ...watch }: BulkWatch & { onRunsPurged: (ids: string[]) => void },
): Promise<{ chains: number; runs: number }> {
  const { db } = library;
  const isBinned = (table: typeof chains | typeof runs, ids?: string[]): SQL | undefined =>
    and(isNotNull(table.deletedAt), ids && isAmong(table.id, ids));
  const isSpentTrial = only ? undefined : and(eq(runs.trial, true), isNull(runs.owner));
  const isDoomed = or(isNotNull(runs.deletedAt), isSpentTrial);
  const chainIds = idsOf(
    db.select({ id: chains.id }).from(chains).where(isBinned(chains, only?.chains)).all(),
  );
  const runIds = idsOf(
    db
      .select({ id: runs.id })
      .from(runs)
      .where(or(isBinned(runs, only?.runs), isSpentTrial))
      .all(),
  );

  const counts = { chains: 0, runs: 0 };
  function deleteRuns(ids: string[]): void {
    const purged = library.write(() => purgeRuns(library, and(isAmong(runs.id, ids), isDoomed)));
    counts.runs += purged.filter(({ trial }) => !trial).length;
    onRunsPurged(idsOf(purged));
  }
  function deleteChains(ids: string[]): void {
    counts.chains += library.write(() => db.delete(chains).where(isBinned(chains, ids)).run().changes);
  }
  await inPortionsOf(library, runIds, deleteRuns, stageOf(watch, 0, 0.9));
  await inPortionsOf(library, chainIds, deleteChains, stageOf(watch, 0.9, 1));
  return counts;
}
