// The waits that are open in a run, at every level, and the events from outside that may end them.
import { topScope } from '../../log/events.ts';
import type { ChainEvent } from '../../log/outcome.ts';
import { neverRan } from '../../log/rows.ts';
import type { Execution } from '../../log/run-view.ts';
import { eventsAmong, firstDueTime, onlyWaits, waitingSince, type WaitCondition } from '../../log/waits.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { WaitEnd } from '../step-context.ts';
import { untilAborted } from '../timing.ts';
import type { RunControl } from './control.ts';
import type { Journal } from './journal.ts';

export interface WaitOptions {
  /** Somebody can send the run an event, so a wait for one is never in vain. */
  awaitsEvents?: boolean;
  /** Told when only waits are left running, and when that is over. */
  onWaiting?: (waiting: boolean) => void;
}

/** Of one chain. */
export interface ChainEvents {
  /** Those that references and `triggered_by` see. They change only between waves. */
  events: Map<string, ChainEvent['payload']>;
  /** Those emitted in the wave that is running, which only a wait sees. */
  heard: Map<string, ChainEvent['payload']>;
}

interface Waiter {
  hasTimer: boolean;
  look(): void;
  giveUp(): void;
}

/** Timers stand still while the computer sleeps, so the clock is read at least this often. */
const longestNapMs = 5000;
/** Between two steps nothing runs for a moment, which must not pass for waiting. */
const settlingMs = 25;

export class Waits {
  readonly #open = new Set<Waiter>();
  readonly #journal: Journal;
  readonly #control: RunControl;
  readonly #options: WaitOptions;
  #settling: ReturnType<typeof setTimeout> | undefined;
  #isWaiting = false;

  constructor(journal: Journal, control: RunControl, options: WaitOptions) {
    this.#journal = journal;
    this.#control = control;
    this.#options = options;
  }

  /** It counts from the first wave that has not begun, so a resume replays the earlier ones as they were. */
  receive(event: ChainEvent): void {
    const begun = this.#journal.view.chains.get(topScope)?.executions.filter((one) => !neverRan(one)) ?? [];
    const wave = begun.reduce((last, execution) => Math.max(last, execution.wave), -1) + 1;
    this.#journal.emit({ type: 'event-received', event: { ...event, wave } });
    this.#journal.commit();
    this.#lookAgain();
  }

  hear({ heard }: ChainEvents, emitted: readonly ChainEvent[] = []): void {
    for (const { name, payload } of emitted) heard.set(name, payload);
    if (emitted.length > 0) this.#lookAgain();
  }

  async until(
    conditions: readonly WaitCondition[],
    chain: ChainEvents,
    execution: Execution,
    signal: AbortSignal,
  ): Promise<WaitEnd> {
    const { now } = this.#journal;
    const since = waitingSince(execution);
    const due = firstDueTime(conditions, since);
    const { promise, resolve, reject } = Promise.withResolvers<WaitEnd>();
    let nap: ReturnType<typeof setTimeout> | undefined;
    const waiter: Waiter = {
      hasTimer: due < Infinity,
      giveUp: () =>
        reject(new RepriseError('wait-in-vain', { events: eventsAmong(conditions).join('", "') })),
      look: () => {
        const at = now();
        for (const [index, condition] of conditions.entries()) {
          const found =
            condition.type === 'event'
              ? this.#find(condition.name, chain)
              : firstDueTime([condition], since) <= at && { payload: null, isReceived: false };
          if (found) return resolve({ index, seconds: (at - since) / 1000, ...found });
        }
        clearTimeout(nap);
        nap = setTimeout(() => waiter.look(), Math.min(due - at, longestNapMs));
      },
    };
    this.#open.add(waiter);
    waiter.look();
    this.noticeChange();
    try {
      return await untilAborted(promise, signal);
    } finally {
      clearTimeout(nap);
      this.#open.delete(waiter);
      this.noticeChange();
    }
  }

  /** Call it after every event of the log. */
  noticeChange(): void {
    clearTimeout(this.#settling);
    if (this.#isWaiting && !this.#isIdle()) this.#tell(false);
    if (this.#open.size > 0) this.#settling = setTimeout(() => this.#settle(), settlingMs);
  }

  #find(name: string, { heard, events }: ChainEvents): Omit<WaitEnd, 'index' | 'seconds'> | undefined {
    const own = [heard, events].find((emitted) => emitted.has(name));
    if (own) return { payload: own.get(name) ?? null, isReceived: false };
    const received = this.#journal.view.received.findLast((event) => event.name === name);
    return received && { payload: received.payload, isReceived: true };
  }

  #lookAgain(): void {
    for (const waiter of this.#open) waiter.look();
  }

  #isIdle(): boolean {
    return this.#open.size > 0 && !this.#control.paused && onlyWaits(this.#journal.view);
  }

  #settle(): void {
    if (!this.#isIdle()) return;
    const canEnd = this.#options.awaitsEvents || this.#open.values().some(({ hasTimer }) => hasTimer);
    if (!canEnd) for (const waiter of this.#open) waiter.giveUp();
    else if (!this.#isWaiting) this.#tell(true);
  }

  #tell(waiting: boolean): void {
    this.#isWaiting = waiting;
    this.#options.onWaiting?.(waiting);
  }
}
