import { eq, sql } from 'drizzle-orm';
import type { LogPort } from '../../engine/ports/index.ts';
import type { RunEvent } from '../../log/events.ts';
import { prepared, type Library } from '../library.ts';
import { withoutLimit } from '../write-lock.ts';
import { mostEventsInRow, writeEvents } from './contents.ts';
import { runs } from './schema.ts';

/** Steps with no outside effect are stored together, since a transaction costs more than such a step. */
const flushIntervalMs = 40;

const updateProgress = prepared(({ db }) =>
  db
    .update(runs)
    .set({ updatedAt: sql`${sql.placeholder('at')}` })
    .where(eq(runs.key, sql.placeholder('key')))
    .prepare(),
);

export interface Recorder extends LogPort {
  /** Stops the timer. Whatever has not been committed is dropped. */
  close(): void;
}

/** Stores a run's events as they happen. */
export function createRecorder(library: Library, key: number): Recorder {
  let pending: RunEvent[] = [];
  let timer: NodeJS.Timeout | undefined;
  let isFailing = false;
  let delayed: Promise<void> | undefined;

  function store(): void {
    writeEvents(library, key, pending);
    const last = pending.at(-1);
    if (last) updateProgress(library).run({ key, at: Math.round(last.at) });
  }

  function forgetStored(): void {
    pending = [];
    isFailing = false;
  }

  async function storeWhenFree(): Promise<void> {
    try {
      // More may come between the write and the end of the wait.
      while (pending.length > 0)
        await library.whenFree(() => {
          library.write(store);
          forgetStored();
        }, withoutLimit);
    } finally {
      delayed = undefined;
    }
  }

  function commit(): Promise<void> | undefined {
    clearTimeout(timer);
    timer = undefined;
    if (delayed || pending.length === 0) return delayed;
    if (library.writeIfFree(store)) forgetStored();
    else delayed = storeWhenFree();
    return delayed;
  }

  function flushQuietly(): void {
    // The events stay pending. The next `commit` tries again, and reports to a caller that can stop the run.
    const noteFailure = (): void => void (isFailing = true);
    try {
      if (!delayed) commit()?.catch(noteFailure);
    } catch {
      noteFailure();
    }
  }

  return {
    commit,
    append(event) {
      if (event.type === 'delta') return;
      pending.push(event);
      timer ??= setTimeout(flushQuietly, flushIntervalMs);
      // A line of quick steps may never let the timer fire.
      const waited = event.at - (pending[0] ?? event).at;
      if (!isFailing && (waited >= flushIntervalMs || pending.length >= mostEventsInRow)) flushQuietly();
    },
    close: () => clearTimeout(timer),
  };
}
