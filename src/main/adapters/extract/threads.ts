// Threads that read documents. Starting one takes longer than reading a small file, so they are kept for a while.
import { Worker } from 'node:worker_threads';
import { RepriseError } from '../../messages/errors/index.ts';
import { workerFile } from '../../package-files.ts';
import type { Jobs, WorkerReply } from './extract.worker.ts';
import { damaged, limits } from './extraction.ts';
import type { RecognisedPage } from './scans/recognised-page.ts';

export interface JobWatch {
  signal?: AbortSignal;
  onPage?: (page: RecognisedPage) => void;
}

const idleMs = 10_000;

function outcomeOf(worker: Worker, { signal, onPage }: JobWatch): Promise<WorkerReply> {
  const { promise, resolve, reject } = Promise.withResolvers<WorkerReply>();
  const cancel = (): void => reject(signal?.reason);
  const timer = setTimeout(
    () => reject(new RepriseError('document-too-slow', { minutes: limits.minutes })),
    limits.minutes * 60_000,
  );
  const onMessage = (reply: WorkerReply): void => {
    if (!('page' in reply)) return resolve(reply);
    // The limit is on silence, so a scan of any length can finish.
    timer.refresh();
    try {
      onPage?.(reply.page);
    } catch (error) {
      reject(error);
    }
  };
  const onError = (error: NodeJS.ErrnoException): void =>
    reject(
      error.code === 'ERR_WORKER_OUT_OF_MEMORY'
        ? new RepriseError('document-out-of-memory', { gigabytes: limits.memoryGigabytes })
        : error,
    );
  const onExit = (): void => reject(damaged());
  signal?.addEventListener('abort', cancel);
  worker.on('message', onMessage).on('error', onError).on('exit', onExit);
  return promise.finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    worker.off('message', onMessage).off('error', onError).off('exit', onExit);
  });
}

export class ThreadPool {
  readonly size: number;
  private busy = 0;
  private readonly waiting = new Set<() => void>();
  /** Each with the timer that ends it. */
  private readonly idle = new Map<Worker, NodeJS.Timeout>();

  constructor(size: number) {
    this.size = size;
  }

  /** Cancelling ends the job's thread, or takes the job out of the queue. */
  async run<Job extends keyof Jobs>(
    job: Job,
    inputs: Parameters<Jobs[Job]>,
    watch: JobWatch = {},
  ): Promise<Awaited<ReturnType<Jobs[Job]>>> {
    await this.turn(watch.signal);
    try {
      watch.signal?.throwIfAborted();
      const worker = this.take();
      worker.postMessage({ job, inputs });
      const reply = await outcomeOf(worker, watch).catch((error: unknown) => {
        void worker.terminate();
        throw error;
      });
      this.rest(worker);
      if ('code' in reply) throw new RepriseError(reply.code, reply.params as never);
      return (reply as { result: Awaited<ReturnType<Jobs[Job]>> }).result;
    } finally {
      this.busy -= 1;
      this.waiting.values().next().value?.();
    }
  }

  private turn(signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const leave = (): void => {
        this.waiting.delete(begin);
        reject(signal?.reason);
      };
      const begin = (): void => {
        this.waiting.delete(begin);
        signal?.removeEventListener('abort', leave);
        this.busy += 1;
        resolve();
      };
      if (this.busy < this.size) return begin();
      this.waiting.add(begin);
      signal?.addEventListener('abort', leave);
    });
  }

  private take(): Worker {
    const [rested] = this.idle.keys();
    if (rested) {
      this.forget(rested);
      return rested;
    }
    const worker = new Worker(workerFile('./extract.worker.ts', import.meta.url), {
      resourceLimits: { maxOldGenerationSizeMb: limits.memoryGigabytes * 1024 },
      // What a parser prints must not get into a command's output.
      stdout: true,
      stderr: true,
    });
    // A parser can leave work behind that fails when its job is over.
    return worker.on('error', () => this.forget(worker));
  }

  private rest(worker: Worker): void {
    const end = (): void => {
      this.forget(worker);
      void worker.terminate();
    };
    // A job's time limit keeps the process alive while it works, and a resting thread must not.
    worker.unref();
    this.idle.set(worker, setTimeout(end, idleMs).unref());
  }

  private forget(worker: Worker): void {
    clearTimeout(this.idle.get(worker));
    this.idle.delete(worker);
  }
}
