import { resolve } from 'node:path';
import { stringifyJson } from '../../chain/json-text.ts';
import { givenOf } from '../../engine/run-settings.ts';
import { newId } from '../../library/ids.ts';
import { findBatchRow, insertBatch, updateBatch } from '../../library/runs/batches.ts';
import { withoutLimit } from '../../library/write-lock.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { getChain } from '../chains/index.ts';
import { startJob } from '../live/jobs.ts';
import { resumeChoices, type ResumeChoices, type RunChoices } from '../preflight/request.ts';
import type { BatchPlan, BatchSettings } from './plan.ts';
import { getBatch, settingsOf, type Batch } from './results.ts';
import { workThrough, type BatchHost, type BatchWork } from './work.ts';

export interface StartedBatch {
  id: string;
  ended: Promise<Batch>;
}

/** Paths are made whole, for a resume from another folder. Answers may be secrets, and a server may change. */
function storedSettings(settings: BatchSettings): string {
  const { answers: _answers, baseUrl: _url, model: _model, endpoint: _endpoint, ...kept } = settings.options;
  const options: RunChoices = {
    ...kept,
    toolFiles: kept.toolFiles?.map((path) => resolve(path)),
    files: kept.files?.flatMap((file) => ('path' in file ? { ...file, path: resolve(file.path) } : [])),
  };
  return stringifyJson({ ...settings, options });
}

/** `claim` writes the batch's row with its new owner. */
function launch(app: App, work: Omit<BatchWork, 'signal'>, claim: (owner: string) => void): StartedBatch {
  const { id, host } = work;
  const ended = startJob<object, Batch>(app, {
    id,
    list: app.live.batches,
    handle: {},
    signal: host.signal,
    claim,
    async work(signal) {
      await workThrough(app, { ...work, signal });
      await app.library.whenFree(() => updateBatch(app.library, id, { owner: null }), withoutLimit);
      return getBatch(app, id);
    },
    onEnded: () => app.changes.publish('batches'),
  });
  app.changes.publish('batches');
  return { id, ended };
}

export function startBatch(
  app: App,
  { chain, list, settings }: BatchPlan,
  host: BatchHost = {},
): StartedBatch {
  const id = newId();
  const items = list.items.map(({ label, bytes, ...facts }) => ({
    label,
    bytes,
    given: JSON.stringify(facts),
  }));
  const row = { id, chainId: chain.id, chainName: chain.name, source: list.source, createdAt: Date.now() };
  return launch(app, { id, chainId: chain.id, settings, host }, (owner) =>
    insertBatch(app.library, { ...row, options: storedSettings(settings), owner }, items),
  );
}

/** Gives every item that has not succeeded another turn. What the batch has spent counts against its budget. */
export function resumeBatch(
  app: App,
  idOrPrefix: string,
  { concurrency, budget, ...changes }: ResumeChoices & { concurrency?: number },
  host: BatchHost = {},
): StartedBatch {
  const row = findBatchRow(app.library, idOrPrefix);
  const { id, chainId } = row;
  const before = settingsOf(row);
  // Refuses at once if the chain is gone.
  getChain(app, chainId, before.version);
  const options = {
    ...before.options,
    ...givenOf(resumeChoices, changes),
    budget: { ...before.options.budget, ...givenOf(resumeChoices.shape.budget.unwrap(), budget) },
  };
  const settings = { ...before, options, concurrency: concurrency ?? before.concurrency };
  return launch(app, { id, chainId, settings, host }, (owner) => {
    if (findBatchRow(app.library, id).owner !== null)
      throw new RepriseError('batch-still-going', { batch: id });
    updateBatch(app.library, id, { owner, options: storedSettings(settings) });
  });
}

export async function cancelBatch(app: App, idOrPrefix: string): Promise<void> {
  const { id, owner } = findBatchRow(app.library, idOrPrefix);
  const live = app.live.batches.get(id);
  if (!live && owner !== null) throw new RepriseError('batch-elsewhere', { batch: id });
  await live?.cancel();
}
