// Works through a batch's items, a few at a time.
import pLimit from 'p-limit';
import { givenOf } from '../../engine/run-settings.ts';
import { readBlob } from '../../library/blobs.ts';
import { itemsOf, updateItem, type ItemRow } from '../../library/runs/batches.ts';
import type { RunRow } from '../../library/runs/rows.ts';
import { withoutLimit } from '../../library/write-lock.ts';
import { topScope } from '../../log/events.ts';
import type { RunView } from '../../log/run-view.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { groupOf } from '../../messages/index.ts';
import type { App } from '../app.ts';
import { openBudget } from '../models/index.ts';
import type { PreflightReport, RunRequest } from '../preflight/index.ts';
import { resumeChoices } from '../preflight/request.ts';
import type { RunHost } from '../runs/execute.ts';
import { loadRun, type LoadedRun } from '../history/load.ts';
import { refreshStatuses } from '../live/statuses.ts';
import { whyNotResumable } from '../history/resumable.ts';
import { startRun } from '../runs/start.ts';
import { requestFor, type BatchSettings } from './plan.ts';
import { factsOf, type ItemRefusal } from './results.ts';

export type ItemEnd = { label: string } & ({ run: LoadedRun } | { refusal: ItemRefusal });

export interface BatchHost extends Pick<RunHost, 'person' | 'signal'> {
  /** Told how many items are to have a turn. */
  onQueued?(items: number): void;
  onItemStarted?(label: string, report: PreflightReport): void;
  onItemEnded?(end: ItemEnd): void;
}

export interface BatchWork {
  id: string;
  chainId: string;
  settings: BatchSettings;
  host: BatchHost;
  signal: AbortSignal;
}

type Entry = { item: ItemRow; run: RunRow | null };

/** A run that stopped is resumed. One that failed at its end, or one that was never started, starts afresh. */
function requestOf(app: App, { chainId, settings }: BatchWork, { item, run }: Entry): RunRequest {
  if (run && !whyNotResumable(loadRun(app, run.id))) {
    // The run has kept those of the answers that it has not used.
    return { ...givenOf(resumeChoices, settings.options), answers: undefined, resume: run.id };
  }
  const bytes = item.sha256 === null ? undefined : readBlob(app.library, item.sha256);
  return requestFor(chainId, settings, { ...factsOf(item), label: item.label, bytes });
}

async function runItem(app: App, work: BatchWork, entry: Entry, budget: RunHost['budget']): Promise<ItemEnd> {
  const { item } = entry;
  const { label } = item;
  try {
    const start = await startRun(app, requestOf(app, work, entry), {
      person: work.host.person,
      signal: work.signal,
      lastModel: work.settings.lastModel,
      batchId: work.id,
      budget,
      confirm(report) {
        work.host.onItemStarted?.(label, report);
        return true;
      },
      onStored: (runId) => updateItem(app.library, item, { runId, refusal: null }),
    });
    if (start.started) return { label, run: await start.ended };
    const findings = start.report.findings.filter(({ severity }) => severity === 'blocker');
    return { label, refusal: { findings, message: findings.map(({ message }) => message).join(' ') } };
  } catch (error) {
    // Trouble with the library, the chain or the app would meet every item alike, so it ends the batch.
    if (
      !(error instanceof RepriseError) ||
      groupOf(error.code) === 'library' ||
      groupOf(error.code) === 'chain' ||
      error.code === 'run-app-closing'
    )
      throw error;
    return { label, refusal: { error: error.reason, message: error.message } };
  }
}

function* viewsOf(app: App, entries: readonly Entry[]): Generator<RunView> {
  for (const { run } of entries) if (run) yield loadRun(app, run.id).view;
}

/** Gives every item that has not succeeded its turn, until the signal aborts or the budget is spent. */
export async function workThrough(app: App, work: BatchWork): Promise<void> {
  const { id, settings, host, signal } = work;
  refreshStatuses(app);
  const entries = itemsOf(app.library, id);
  const budget = openBudget(settings.options.budget ?? {}, viewsOf(app, entries));
  const queue = entries.filter(({ run }) => run?.status !== 'succeeded' && !run?.owner);
  host.onQueued?.(queue.length);

  let isSpent = false;
  const failures: unknown[] = [];

  async function takeTurn(entry: Entry): Promise<void> {
    if (signal.aborted || isSpent || failures.length > 0) return;
    try {
      const end = await runItem(app, work, entry, budget);
      if ('refusal' in end) {
        if (signal.aborted) return;
        const refused = { runId: entry.item.runId, refusal: JSON.stringify(end.refusal) };
        await app.library.whenFree(() => updateItem(app.library, entry.item, refused), withoutLimit);
        app.changes.publish('batches');
      } else isSpent ||= end.run.view.chains.get(topScope)?.stop?.reason === 'budget';
      host.onItemEnded?.(end);
    } catch (error) {
      if (!signal.aborted) failures.push(error);
    }
  }

  await pLimit(settings.concurrency).map(queue, takeTurn);
  if (failures.length > 0) throw failures[0];
}
