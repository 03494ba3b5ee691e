// Deleting is two steps, and only the second, emptying the bin, cannot be undone. Nothing expires by itself.
import {
  binnedRuns,
  countRuns,
  moveToBin,
  purge,
  runsOfChains,
  takeFromBin,
  type BinnedRun,
  type ChainAndRunIds,
} from '../../library/bin.ts';
import { stageOf, type BulkWatch } from '../../library/progress.ts';
import { withReserve } from '../../library/reserve.ts';
import { becomeOwner } from '../../library/runs/owner.ts';
import { findRunRow } from '../../library/runs/rows.ts';
import { freeUnusedSpace } from '../../library/space.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { chainCount, listChains, type ChainSummary } from '../chains/browse.ts';
import { lookUpChain } from '../chains/find.ts';
import { releaseWorkspaces } from '../ports/workspaces.ts';
import { bytesOnDisk } from './storage.ts';

export type { ChainAndRunIds } from '../../library/bin.ts';

export interface Bin {
  chains: ChainSummary[];
  runs: BinnedRun[];
  totals: { chains: number; runs: number };
}

/** A chain's runs stay unless `withRuns`. Gives what was moved, which `restoreItems` takes to undo it. */
export function deleteItems(app: App, items: ChainAndRunIds, { withRuns = false } = {}): ChainAndRunIds {
  const runs = [...items.runs, ...(withRuns ? runsOfChains(app.library, items.chains) : [])];
  const moved = moveToBin(app.library, { chains: items.chains, runs });
  app.changes.publish('runs');
  if (moved.chains.length > 0) app.changes.publish('chains');
  return moved;
}

export function restoreItems(app: App, items: ChainAndRunIds): ChainAndRunIds {
  const moved = takeFromBin(app.library, items);
  app.changes.publish('runs');
  if (moved.chains.length > 0) app.changes.publish('chains');
  return moved;
}

/** The last to be deleted first. */
export function listBin(app: App, limit?: number): Bin {
  return {
    chains: listChains(app, { inBin: true, limit }, 240),
    runs: binnedRuns(app.library, limit),
    totals: { chains: chainCount(app, { inBin: true }), runs: countRuns(app.library, { inBin: true }) },
  };
}

/** Turns what a user typed, names and starts of ids among it, into ids. */
export function findItems(app: App, typed: ChainAndRunIds): ChainAndRunIds {
  return {
    chains: typed.chains.map((chain) => {
      const id = lookUpChain(app, chain);
      if (!id) throw new RepriseError('chain-not-found', { chain });
      return id;
    }),
    runs: typed.runs.map((run) => findRunRow(app.library, run).id),
  };
}

/** The same within the bin, where each may be a chain or a run. */
export function findInBin(app: App, typed: readonly string[]): ChainAndRunIds {
  const found: ChainAndRunIds = { chains: [], runs: [] };
  const binned = binnedRuns(app.library);
  for (const item of typed) {
    const chainId = lookUpChain(app, item, { inBin: true });
    const [run, another] = binned.filter(({ id }) => item !== '' && id.startsWith(item));
    if (chainId) found.chains.push(chainId);
    else if (run && another)
      throw new RepriseError('run-ambiguous', { run: item, first: run.id, second: another.id });
    else if (run) found.runs.push(run.id);
    else throw new RepriseError('bin-item-not-found', { item });
  }
  return found;
}

/**
 * Deletes for good all that is in the bin, or some of it, and frees whatever nothing else uses. After a cancel, what
 * was deleted stays deleted, and the next emptying frees its space.
 */
export async function emptyBin(
  app: App,
  only?: ChainAndRunIds,
  watch: BulkWatch = {},
): Promise<{ chains: number; runs: number; freedBytes: number }> {
  const before = bytesOnDisk(app).total;
  const owner = withReserve(app.home, () => becomeOwner(app.home));
  try {
    const onRunsPurged = (ids: string[]): void => releaseWorkspaces(app, ids);
    const counts = await purge(app.library, only, { ...stageOf(watch, 0, 0.4), onRunsPurged });
    await freeUnusedSpace(app.library, stageOf(watch, 0.4, 1));
    return { ...counts, freedBytes: Math.max(0, before - bytesOnDisk(app).total) };
  } finally {
    owner.release();
    app.changes.publish('chains', 'runs', 'batches');
  }
}
