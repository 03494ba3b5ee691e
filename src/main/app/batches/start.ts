import { givenOf, type RunSettings } from '../../engine/run-settings.ts';
import { newId } from '../../library/ids.ts';
import { findBatchRow, insertBatch, updateBatch } from '../../library/runs/batches.ts';
import { withoutLimit } from '../../library/write-lock.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Finding } from '../../messages/findings/index.ts';
import type { App } from '../app.ts';
import { getChain } from '../chains/index.ts';
import { loadRun } from '../history/load.ts';
import { callsThatMayRepeat } from '../history/resumable.ts';
import { startJob } from '../live/jobs.ts';
import { sendOrder, takeOrders } from '../live/orders.ts';
import { refreshStatuses } from '../live/statuses.ts';
import { resumeChoices, type ResumeChoices } from '../preflight/request.ts';
import { settledItems } from './outcome.ts';
import { modelOfBatch, type BatchPlan } from './plan.ts';
import { getBatch, type Batch } from './results.ts';
import { settingsOf, storedItem, storedSettings } from './stored.ts';
import { awaitsTurn, workThrough, type BatchHost, type BatchWork } from './work.ts';

export interface StartedBatch {
  id: string;
  ended: Promise<Batch>;
}

/** What may change when a batch goes on. */
export type BatchChanges = ResumeChoices &
  Pick<RunSettings, 'reading' | 'passageTokens'> & { concurrency?: number };

/** `claim` writes the batch's row with its new owner, and may name the only items that are to have a turn. */
function launch(
  app: App,
  work: Omit<BatchWork, 'signal' | 'only'>,
  claim: (owner: string) => BatchWork['only'],
): StartedBatch {
  const { id, host } = work;
  let only: BatchWork['only'];
  const ended = startJob<object, Batch>(app, {
    id,
    list: app.live.batches,
    handle: {},
    signal: host.signal,
    claim: (owner) => void (only = claim(owner)),
    async work(signal, owner) {
      const stopListening = takeOrders(owner, async ({ action }) => {
        if (action === 'cancel') await app.live.batches.get(id)?.cancel();
        return [];
      });
      const pause = (await workThrough(app, { ...work, signal, only }).finally(stopListening)) ?? null;
      await app.library.whenFree(() => updateBatch(app.library, id, { owner: null, pause }), withoutLimit);
      return getBatch(app, id);
    },
    onEnded: () => app.changes.publish('batches'),
  });
  app.changes.publish('batches');
  return { id, ended };
}

export function startBatch(
  app: App,
  { chain, kind, list, settings }: BatchPlan,
  host: BatchHost = {},
): StartedBatch {
  const id = newId();
  const row = {
    id,
    kind,
    chainId: chain.id,
    chainName: chain.name,
    source: list.source,
    createdAt: Date.now(),
  };
  return launch(app, { id, chainId: chain.id, settings, host }, (owner): undefined => {
    insertBatch(
      app.library,
      { ...row, options: storedSettings(settings), owner },
      list.items.map(storedItem),
    );
  });
}

/**
 * Gives every item that has not succeeded another turn. What the batch has spent counts against its budget.
 * `choose` is called in the write that claims the batch, and may change items and name the only ones to run.
 */
export function resumeBatch(
  app: App,
  idOrPrefix: string,
  { concurrency, budget, reading, passageTokens, ...changes }: BatchChanges,
  host: BatchHost = {},
  choose?: () => BatchWork['only'],
): StartedBatch {
  const row = findBatchRow(app.library, idOrPrefix);
  const { id, chainId } = row;
  const before = settingsOf(row);
  // Refuses at once if the chain is gone.
  getChain(app, chainId, before.version);
  // A model that was chosen by name holds for as long as the server is the same, whatever the environment says.
  const isSameServer =
    modelOfBatch(app, chainId, changes, before.lastModel)?.baseUrl === before.lastModel?.baseUrl;
  const options = {
    ...before.options,
    model: isSameServer ? before.options.model : undefined,
    ...givenOf(resumeChoices, changes),
    ...(reading && { reading, passageTokens }),
    budget: { ...before.options.budget, ...givenOf(resumeChoices.shape.budget.unwrap(), budget) },
  };
  const lastModel = modelOfBatch(app, chainId, options, before.lastModel);
  const settings = { ...before, options, lastModel, concurrency: concurrency ?? before.concurrency };
  return launch(app, { id, chainId, settings, host }, (owner) => {
    if (findBatchRow(app.library, id).owner !== null)
      throw new RepriseError('batch-still-going', { batch: id });
    updateBatch(app.library, id, { owner, pause: null, options: storedSettings(settings) });
    return choose?.();
  });
}

/** The calls that were cut off, may have had their effect, and would be made again by a resume. */
export async function callsToRepeat(
  app: App,
  idOrPrefix: string,
  only?: readonly number[],
): Promise<{ label: string; finding: Finding }[]> {
  refreshStatuses(app);
  const entries = await settledItems(app, findBatchRow(app.library, idOrPrefix).id);
  return entries
    .filter((entry) => awaitsTurn(entry) && (only?.includes(entry.item.position) ?? true))
    .flatMap(({ item: { label, outcome }, run }) =>
      run && outcome?.hasCutCalls
        ? callsThatMayRepeat(loadRun(app, run.id).view).map((finding) => ({ label, finding }))
        : [],
    );
}

/** Stops it in whichever process works on it. */
export async function cancelBatch(app: App, idOrPrefix: string): Promise<void> {
  const { id, owner } = findBatchRow(app.library, idOrPrefix);
  const live = app.live.batches.get(id);
  await live?.cancel();
  if (live || owner === null) return;
  const reply = await sendOrder(owner, { action: 'cancel' });
  // A command ends with its batch, and may be gone before it has replied.
  if (!reply && findBatchRow(app.library, id).owner === owner)
    throw new RepriseError('batch-elsewhere', { batch: id });
  app.changes.publish('batches');
}
