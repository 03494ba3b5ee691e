import { RepriseError } from '../../messages/errors/index.ts';
import { untilAborted } from '../timing.ts';

/** Whatever a step starts is aborted with it, and has settled before the step ends. */
export class StepLifetime {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly #outer: AbortSignal;
  readonly #pending = new Set<Promise<unknown>>();
  readonly #follow = (): void => this.abort(this.#outer.reason);
  #untimedMs = 0;
  #untimedSince = 0;
  #untimedWorks = 0;

  constructor(outer: AbortSignal) {
    this.#outer = outer;
    if (outer.aborted) this.#follow();
    else outer.addEventListener('abort', this.#follow);
  }

  abort(reason: unknown): void {
    this.#controller.abort(reason);
  }

  /** For work that still writes to the log when it is aborted. */
  track<Value>(work: Promise<Value>): Promise<Value> {
    const forget = (): boolean => this.#pending.delete(work);
    this.#pending.add(work);
    work.then(forget, forget);
    return work;
  }

  race<Value>(work: Promise<Value>): Promise<Value> {
    return untilAborted(work, this.signal);
  }

  /** The step's clock stands still until the work has settled. */
  untimed<Value>(work: Promise<Value>): Promise<Value> {
    if (this.#untimedWorks++ === 0) this.#untimedSince = performance.now();
    return this.race(work).finally(() => {
      if (--this.#untimedWorks === 0) this.#untimedMs += performance.now() - this.#untimedSince;
    });
  }

  readonly clock = (): number =>
    (this.#untimedWorks > 0 ? this.#untimedSince : performance.now()) - this.#untimedMs;

  async close(): Promise<void> {
    this.#outer.removeEventListener('abort', this.#follow);
    if (this.#pending.size === 0) return;
    this.abort(new RepriseError('step-has-ended'));
    await Promise.allSettled(this.#pending);
  }
}
