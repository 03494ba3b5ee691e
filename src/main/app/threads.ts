// Bulk work on the library runs in a thread, on a connection of its own, so that the window's thread stays free.
// A `*.worker.ts` passes its jobs to `serveJobs`, and `jobsIn` calls them.
import { parentPort, receiveMessageOnPort, Worker, workerData } from 'node:worker_threads';
import { emptyLog } from '../library/library.ts';
import { RepriseError } from '../messages/errors/index.ts';
import type { Message } from '../messages/wording.ts';
import { explainStorageFailure, openApp, type App } from './app.ts';
import type { ProgressWatch } from './streams.ts';

/** What goes in and comes out is copied between threads, so it must be plain data. */
type Job = (app: App, input: never, watch: ProgressWatch<unknown>) => unknown;

type WatchOf<Work extends Job> = Parameters<Work>[2] extends undefined
  ? { signal?: AbortSignal }
  : Parameters<Work>[2];

type JobCaller<Jobs extends Record<string, Job>> = <Name extends keyof Jobs>(
  app: App,
  name: Name,
  input: Parameters<Jobs[Name]>[1],
  watch?: WatchOf<Jobs[Name]>,
) => Promise<Awaited<ReturnType<Jobs[Name]>>>;

type Order = Pick<App, 'home' | 'env'> & { name: string; input: never };
type Outcome = { result: unknown } | { reason: Message } | { bug: unknown };

const progressIntervalMs = 100;

export async function serveJobs(jobs: Record<string, Job>): Promise<void> {
  const { home, env, name, input } = workerData as Order;
  const tell = (news: Outcome | { progress: unknown }): void => parentPort?.postMessage(news);
  // A job is asked to stop, not terminated, so that it can undo or remove what it has begun.
  const stopper = new AbortController();
  parentPort?.once('message', () => stopper.abort());
  let toldAt = -Infinity;
  function onProgress(progress: unknown): void {
    // Within one long transaction, no listener gets a turn.
    if (parentPort && receiveMessageOnPort(parentPort)) stopper.abort();
    // A share of 1 says that it is too late to cancel, so it is never dropped.
    if (progress !== 1 && performance.now() - toldAt < progressIntervalMs) return;
    toldAt = performance.now();
    tell({ progress });
  }
  let app: App | undefined;
  try {
    app = openApp({ home, env });
    tell({ result: await jobs[name]?.(app, input, { signal: stopper.signal, onProgress }) });
  } catch (thrown) {
    const error = explainStorageFailure(thrown, home);
    tell(error instanceof RepriseError ? { reason: error.reason } : { bug: error });
  } finally {
    if (app?.library.sqlite.prepare('select total_changes()').pluck().get()) emptyLog(app.library);
    await app?.close();
    parentPort?.close();
  }
}

function outcomeOf(worker: Worker, onProgress?: (progress: never) => void): Promise<Outcome> {
  let outcome: Outcome = { bug: new Error('The thread ended before its job did.') };
  return new Promise((resolve) =>
    worker
      .on('message', (news: Outcome | { progress: never }) => {
        if ('progress' in news) onProgress?.(news.progress);
        else outcome = news;
      })
      .on('error', (bug) => (outcome = { bug }))
      .on('exit', () => resolve(outcome)),
  );
}

/** Each call has a thread to itself. The change feed notices what it writes, as it does for any other connection. */
export function jobsIn<Jobs extends Record<string, Job>>(file: string): JobCaller<Jobs> {
  return async (app, name, input, watch): Promise<never> => {
    const { signal, onProgress }: ProgressWatch<never> = watch ?? {};
    signal?.throwIfAborted();
    if (app.live.isClosing) throw new RepriseError('run-app-closing');
    const worker = new Worker(file, { workerData: { home: app.home, env: { ...app.env }, name, input } });
    const ended = outcomeOf(worker, onProgress);
    function cancel(): Promise<unknown> {
      worker.postMessage('stop');
      return ended;
    }
    const job = { cancel };
    const stop = (): void => void cancel();
    signal?.addEventListener('abort', stop);
    app.bulkWork.add(job);
    const outcome = await ended;
    app.bulkWork.delete(job);
    signal?.removeEventListener('abort', stop);
    if ('result' in outcome) return outcome.result as never;
    signal?.throwIfAborted();
    throw 'reason' in outcome ? new RepriseError(outcome.reason) : outcome.bug;
  };
}
