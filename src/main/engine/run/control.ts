import type { Stop } from '../../log/events.ts';
import type { ChainEvent } from '../../log/outcome.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message, unworded, worded } from '../../messages/index.ts';

/** The reason with which a run's signal aborts. */
export class RunStopped extends RepriseError {
  readonly stop: Stop;

  constructor(stop: Stop) {
    super(unworded(stop));
    this.stop = stop;
  }
}

/** A long line of steps that never wait would otherwise keep timers, signals and the interface from running. */
const longestBusyTime = 25;

/** Steers one run, at every level of nesting. */
export class RunControl {
  readonly #stopper = new AbortController();
  #pause: { since: number; over: PromiseWithResolvers<void> } | undefined;
  #timePaused = 0;
  #busySince = performance.now();
  /** Shared by all who wait, so that they go on in the order in which they came. */
  #rest: Promise<void> | undefined;
  readonly #unsent: ChainEvent[] = [];
  #receive: ((event: ChainEvent) => void) | undefined;
  /** Set by the run. */
  onPauseChange: (paused: boolean) => void = () => {};

  get signal(): AbortSignal {
    return this.#stopper.signal;
  }

  get paused(): boolean {
    return this.#pause !== undefined;
  }

  /** Running steps end, and nothing new starts. */
  pause(): void {
    if (this.#pause || this.signal.aborted) return;
    this.#pause = { since: performance.now(), over: Promise.withResolvers() };
    this.onPauseChange(true);
  }

  resume(): void {
    if (!this.#pause) return;
    this.#timePaused += performance.now() - this.#pause.since;
    this.#pause.over.resolve();
    this.#pause = undefined;
    this.onPauseChange(false);
  }

  /** Emits an event in the run: at once, or as soon as it starts. */
  send(event: ChainEvent): void {
    if (this.#receive) this.#receive(event);
    else this.#unsent.push(event);
  }

  /** For the run. */
  onEvent(receive: (event: ChainEvent) => void): void {
    this.#receive = receive;
    for (const event of this.#unsent.splice(0)) receive(event);
  }

  cancel(): void {
    this.stop({ reason: 'cancelled', ...worded(message('stop-cancelled')) });
  }

  stop(stop: Stop): void {
    this.#stopper.abort(new RunStopped(stop));
    this.resume();
  }

  /** Milliseconds, standing still during a pause. */
  readonly clock = (): number => (this.#pause?.since ?? performance.now()) - this.#timePaused;

  /** Resolves when a step may start. */
  async turn(): Promise<void> {
    if (performance.now() - this.#busySince > longestBusyTime) {
      await (this.#rest ??= new Promise((resolve) => setTimeout(resolve)));
      this.#rest = undefined;
      this.#busySince = performance.now();
    }
    while (this.#pause) await this.#pause.over.promise;
  }
}

export const createRunControl = (): RunControl => new RunControl();
