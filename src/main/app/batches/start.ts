import { resolve } from 'node:path';
import { stringifyJson } from '../../chain/json-text.ts';
import { newId } from '../../library/ids.ts';
import { findBatchRow, insertBatch, updateBatch } from '../../library/runs/batches.ts';
import { becomeOwner, type Owner } from '../../library/runs/owner.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { perApp, type App } from '../app.ts';
import { getChain } from '../chains/index.ts';
import type { ResumeChoices, RunChoices } from '../preflight/request.ts';
import type { BatchPlan, BatchSettings } from './plan.ts';
import { getBatch, settingsOf, type Batch } from './results.ts';
import { workThrough, type BatchHost, type BatchWork } from './work.ts';

export interface StartedBatch {
  id: string;
  ended: Promise<Batch>;
}

const liveBatches = perApp((app) => {
  const live = new Map<string, { stopper: AbortController; settled: Promise<unknown> }>();
  app.onClose(async () => {
    for (const { stopper } of live.values()) stopper.abort();
    await Promise.all([...live.values()].map(({ settled }) => settled));
  });
  return live;
});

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
function launch(app: App, work: Omit<BatchWork, 'signal'>, claim: (owner: Owner) => void): StartedBatch {
  const { id, host } = work;
  const live = liveBatches(app);
  const owner = becomeOwner(app.home);
  try {
    app.library.write(() => claim(owner));
  } catch (error) {
    owner.release();
    throw error;
  }
  const stopper = new AbortController();
  const signal = host.signal ? AbortSignal.any([host.signal, stopper.signal]) : stopper.signal;
  const ended = workThrough(app, { ...work, signal })
    .finally(() => {
      owner.release();
      live.delete(id);
      app.changes.publish('batches');
    })
    .then(() => getBatch(app, id));
  live.set(id, { stopper, settled: ended.catch(() => {}) });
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
    insertBatch(app.library, { ...row, options: storedSettings(settings), owner: owner.id }, items),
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
  const given = (values: object = {}): object =>
    Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
  const options = {
    ...before.options,
    ...given(changes),
    budget: { ...before.options.budget, ...given(budget) },
  };
  const settings = { ...before, options, concurrency: concurrency ?? before.concurrency };
  return launch(app, { id, chainId, settings, host }, (owner) => {
    if (findBatchRow(app.library, id).owner !== null)
      throw new RepriseError('batch-still-going', { batch: id });
    updateBatch(app.library, id, { owner: owner.id, options: storedSettings(settings) });
  });
}

export async function cancelBatch(app: App, idOrPrefix: string): Promise<void> {
  const { id, owner } = findBatchRow(app.library, idOrPrefix);
  const live = liveBatches(app).get(id);
  if (!live && owner !== null) throw new RepriseError('batch-elsewhere', { batch: id });
  live?.stopper.abort();
  await live?.settled;
}
