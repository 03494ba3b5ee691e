import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { timedOut } from '../../engine/errors.ts';
import type { PatternPort } from '../../engine/ports/patterns.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { workerFile } from '../../package-files.ts';
import type { PatternJob, PatternReply } from './patterns.worker.ts';

const leastSeconds = 2;
const charactersPerSecond = 50_000;
const lookEveryMs = 100;

/** A sound pattern takes time in proportion to its text, so the limit does too. */
function secondsFor(job: PatternJob): number {
  const length = ('test' in job ? job.test : [job.findAll]).reduce((sum, text) => sum + text.length, 0);
  return leastSeconds + Math.floor(length / charactersPerSecond);
}

/** Rejects once the thread has computed for that long. Waiting for a turn on a busy machine does not count. */
async function overrun(worker: Worker, seconds: number, signal: AbortSignal): Promise<never> {
  const start = await worker.cpuUsage();
  for (;;) {
    await sleep(lookEveryMs, undefined, { signal });
    const { user, system } = await worker.cpuUsage(start);
    if (user + system > seconds * 1e6) throw timedOut(message('the-pattern'), seconds);
  }
}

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
    const answered = new AbortController();
    try {
      const worker = await readyWorker(signal);
      const limit = overrun(worker, secondsFor(job), answered.signal);
      worker.postMessage(job);
      const [reply] = await Promise.race([once(worker, 'message', { signal }), limit]);
      return reply as PatternReply;
    } catch (error) {
      close();
      throw error;
    } finally {
      answered.abort();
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
