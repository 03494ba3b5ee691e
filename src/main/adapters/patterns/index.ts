import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { PatternPort } from '../../engine/ports/patterns.ts';
import { withTimeLimit } from '../../engine/timing.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { workerFile } from '../../package-files.ts';
import type { PatternJob, PatternReply } from './patterns.worker.ts';

const limitSeconds = 2;

/** Matches in a thread, one job at a time, so that a job's limit covers its own work and nobody else's. */
export function createPatternPort(): PatternPort & { close(): void } {
  let current: Worker | undefined;
  const inTurn = pLimit(1);

  function close(): void {
    void current?.terminate();
    current = undefined;
  }

  async function readyWorker(signal: AbortSignal): Promise<Worker> {
    if (current) return current;
    const worker = new Worker(workerFile('./patterns.worker.ts', import.meta.url));
    current = worker;
    await once(worker, 'message', { signal });
    // An idle thread must not keep the process alive. During a job the limit's timer does.
    worker.unref();
    return worker;
  }

  async function ask(job: PatternJob, signal: AbortSignal): Promise<PatternReply> {
    signal.throwIfAborted();
    try {
      const worker = await readyWorker(signal);
      worker.postMessage(job);
      const [reply] = await withTimeLimit(
        { seconds: limitSeconds, what: message('the-pattern') },
        signal,
        (limit) => once(worker, 'message', { signal: limit }),
      );
      return reply as PatternReply;
    } catch (error) {
      close();
      throw error;
    }
  }

  async function run<Value>(job: PatternJob, signal: AbortSignal): Promise<Value> {
    const reply = await inTurn(ask, job, signal);
    if ('error' in reply) throw new RepriseError('pattern-not-matched', { words: reply.error });
    return reply.value as Value;
  }

  return {
    test: (pattern, texts, signal) => run({ pattern, test: texts }, signal),
    findAll: (pattern, text, signal) => run({ pattern, findAll: text }, signal),
    close,
  };
}
