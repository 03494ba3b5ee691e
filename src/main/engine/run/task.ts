import { untilAborted } from '../timing.ts';

/** The lifetime of one step's work: whatever it starts is aborted with it, and has settled before the step ends. */
export class Task {
  readonly #outer: AbortSignal;
  /** Made on first use. Most steps never wait for anything, and a signal costs more than such a step does. */
  #controller: AbortController | undefined;
  readonly #pending = new Set<Promise<unknown>>();
  readonly #follow = (): void => this.abort(this.#outer.reason);

  constructor(outer: AbortSignal) {
    this.#outer = outer;
  }

  get signal(): AbortSignal {
    if (!this.#controller) {
      this.#controller = new AbortController();
      if (this.#outer.aborted) this.#follow();
      else this.#outer.addEventListener('abort', this.#follow);
    }
    return this.#controller.signal;
  }

  abort(reason: unknown): void {
    this.#controller?.abort(reason);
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

  async close(): Promise<void> {
    if (!this.#controller) return;
    this.#outer.removeEventListener('abort', this.#follow);
    if (this.#pending.size === 0) return;
    this.abort(new Error('The step has ended.'));
    await Promise.allSettled(this.#pending);
  }
}
