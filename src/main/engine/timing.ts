import type { Message } from '../messages/wording.ts';
import { timedOut } from './errors.ts';

/** A longer delay overflows, and the timer fires at once. */
const longestDelay = 2 ** 31 - 1;

/** The time of day, from `notBefore` on. It follows the system's clock forward, as after sleep, and never back. */
export function steadyClock(notBefore: number): () => number {
  let origin = notBefore - performance.now();
  return () => {
    const elapsed = performance.now();
    origin = Math.max(origin, Date.now() - elapsed);
    return Math.round(origin + elapsed);
  };
}

/** Calls back once the clock has advanced by that many seconds. Returns a function that calls it off. */
export function after(
  seconds: number,
  callback: () => void,
  clock: () => number = () => performance.now(),
): () => void {
  const due = clock() + seconds * 1000;
  const check = (): void => {
    const left = due - clock();
    if (left <= 0) callback();
    else timer = setTimeout(check, Math.min(left, longestDelay));
  };
  let timer = setTimeout(check, Math.min(seconds * 1000, longestDelay));
  return () => clearTimeout(timer);
}

/** Settles with the work, or rejects with the signal's reason as soon as it aborts. A late answer is dropped. */
export function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export async function sleep(seconds: number, signal: AbortSignal): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const callOff = after(seconds, resolve);
  await untilAborted(promise, signal).finally(callOff);
}

export interface TimeLimit {
  /** Null is no limit, and zero has passed already. */
  seconds: number | null;
  /** The subject of the message, such as `the-tool`. */
  what: Message;
  clock?: () => number;
}

/** Runs the work under a signal that also aborts, with `TimedOut`, at the limit. */
export async function withTimeLimit<Value>(
  { seconds, what, clock }: TimeLimit,
  outer: AbortSignal,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  if (seconds === null) return work(outer);
  if (seconds <= 0) throw timedOut(what, seconds);
  const limit = new AbortController();
  const signal = AbortSignal.any([outer, limit.signal]);
  const callOff = after(seconds, () => limit.abort(timedOut(what, seconds)), clock);
  try {
    return await untilAborted(work(signal), signal);
  } finally {
    callOff();
  }
}
