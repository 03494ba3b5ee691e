// Works through a batch's items, a few at a time.
import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { givenOf } from '../../engine/run-settings.ts';
import { runsOfBatch, updateItem, type ItemRow, type StoredItem } from '../../library/runs/batches.ts';
import { readContents } from '../../library/runs/contents.ts';
import { withoutLimit } from '../../library/write-lock.ts';
import { topScope } from '../../log/events.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { groupOf, unworded } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { App } from '../app.ts';
import { loadRun, type LoadedRun } from '../history/load.ts';
import { whyNotResumable } from '../history/resumable.ts';
import { refreshStatuses } from '../live/statuses.ts';
import { openBudget, type Budget } from '../models/index.ts';
import type { PreflightReport, RunRequest } from '../preflight/index.ts';
import { resumeChoices } from '../preflight/request.ts';
import type { RunHost } from '../runs/execute.ts';
import { startRun } from '../runs/start.ts';
import { settle, settledItems } from './outcome.ts';
import { openPace } from './pace.ts';
import { requestFor } from './plan.ts';
import { factsOf, listedItem, type BatchSettings, type ItemFacts, type ItemRefusal } from './stored.ts';

type Ending = { run: LoadedRun } | { refusal: ItemRefusal; readHash?: string | null };
export type ItemEnd = { batchId: string; position: number; label: string; facts: ItemFacts } & Ending;

export interface BatchHost extends Pick<RunHost, 'person' | 'signal'> {
  /** Told how many items are to have a turn. */
  onQueued?(items: number): void;
  onItemStarted?(label: string, report: PreflightReport): void;
  /** Awaited before the item gives up its place. `budget` is the batch's, for requests of the host's own. */
  onItemEnded?(
    end: ItemEnd,
    within: { signal: AbortSignal; budget: RunHost['budget'] },
  ): void | Promise<void>;
}

export interface BatchWork {
  id: string;
  chainId: string;
  settings: BatchSettings;
  host: BatchHost;
  signal: AbortSignal;
  /** The positions of the items that are to have a turn. By default, all that await one. */
  only?: readonly number[];
}

export const awaitsTurn = ({ item, run }: StoredItem): boolean =>
  !item.gone && (!run || (run.status !== 'succeeded' && run.owner === null && run.deletedAt === null));

/** A run that stopped is resumed. One that failed at its end, or one that was never started, starts afresh. */
function requestOf(
  app: App,
  { chainId, settings }: Pick<BatchWork, 'chainId' | 'settings'>,
  { item, run }: StoredItem,
): RunRequest {
  const before = run?.deletedAt === null ? loadRun(app, run.id) : undefined;
  // Resumed, a run would read its files as it did before.
  const readsAnew = item.outcome?.isTooLong && before?.setup.inputs.reading !== settings.options.reading;
  if (!before || readsAnew || whyNotResumable(before))
    return requestFor(app, chainId, settings, listedItem(app, item));
  // The run has kept those of the answers that it has not used.
  return { ...givenOf(resumeChoices, settings.options), answers: undefined, resume: before.summary.id };
}

async function runItem(
  app: App,
  work: BatchWork,
  entry: StoredItem,
  shared: Pick<RunHost, 'budget' | 'aroundModel'>,
): Promise<Ending> {
  const { item } = entry;
  try {
    const start = await startRun(app, requestOf(app, work, entry), {
      ...shared,
      person: work.host.person,
      signal: work.signal,
      lastModel: work.settings.lastModel,
      batchId: work.id,
      confirm(report) {
        work.host.onItemStarted?.(item.label, report);
        return true;
      },
      onStored: (runId) =>
        updateItem(app.library, item, { runId, refusal: null, outcome: null, answer: null }),
    });
    if (start.started) return { run: await start.ended };
    const findings = start.report.findings.filter(({ severity }) => severity === 'blocker');
    const readHash = start.report.files.findLast(({ origin }) => origin === 'run')?.sha256;
    const hasOwnFile = item.sha256 !== null || factsOf(item).path !== undefined;
    return {
      refusal: { findings, message: findings.map(({ message }) => message).join(' ') },
      readHash: hasOwnFile && !entry.run ? readHash : undefined,
    };
  } catch (error) {
    // Trouble with the library, the chain or the app would meet every item alike, so it ends the batch.
    if (
      !(error instanceof RepriseError) ||
      groupOf(error.code) === 'library' ||
      groupOf(error.code) === 'chain' ||
      error.code === 'run-app-closing'
    )
      throw error;
    return { refusal: { error: error.reason, message: error.message } };
  }
}

async function keepEnding(app: App, item: ItemRow, ending: Ending): Promise<void> {
  if ('run' in ending) settle(app, item, ending.run);
  else {
    const refused = { refusal: JSON.stringify(ending.refusal), readHash: ending.readHash };
    await app.library.whenFree(() => updateItem(app.library, item, refused), withoutLimit);
  }
  app.changes.publish('batches');
}

/** What the batch's runs have spent counts. Their logs are read only if there is a limit. */
async function budgetOf({ library }: App, { id, settings }: BatchWork): Promise<Budget> {
  const budget = openBudget(settings.options.budget ?? {});
  for (const run of budget.count ? runsOfBatch(library, id) : []) {
    budget.count?.(readContents(library, run).view);
    await nextTurn();
  }
  return budget;
}

function spentBudget({ view }: LoadedRun): Message | undefined {
  const stop = view.chains.get(topScope)?.stop;
  return stop?.reason === 'budget' ? unworded(stop) : undefined;
}

/** Gives the items their turns. If the budget or the server leaves no point in going on, it stops and says why. */
export async function workThrough(app: App, work: BatchWork): Promise<Message | undefined> {
  const { id, settings, host, signal } = work;
  refreshStatuses(app);
  const only = work.only && new Set(work.only);
  const hasFailed = ({ run }: StoredItem): number => Number(run?.status === 'failed');
  // One that has failed goes last, since it may stop the batch again.
  const queue = (await settledItems(app, id))
    .filter((entry) => awaitsTurn(entry) && (only?.has(entry.item.position) ?? true))
    .sort((a, b) => hasFailed(a) - hasFailed(b));
  const budget = await budgetOf(app, work);
  const paceOfItem = openPace();
  host.onQueued?.(queue.length);

  let pause: Message | undefined;
  const failures: unknown[] = [];

  async function takeTurn(entry: StoredItem): Promise<void> {
    if (signal.aborted || pause || failures.length > 0) return;
    const { item } = entry;
    const pace = paceOfItem();
    try {
      const ending = await runItem(app, work, entry, { budget, aroundModel: pace.aroundModel });
      if ('run' in ending)
        pause ??= spentBudget(ending.run) ?? pace.ended(ending.run.summary.status === 'failed');
      else if (signal.aborted) return;
      await keepEnding(app, item, ending);
      const { position, label } = item;
      await host.onItemEnded?.(
        { batchId: id, position, label, facts: factsOf(item), ...ending },
        { signal, budget },
      );
    } catch (error) {
      if (!signal.aborted) failures.push(error);
    }
  }

  await pLimit(settings.concurrency).map(queue, takeTurn);
  if (failures.length > 0) throw failures[0];
  return pause;
}
