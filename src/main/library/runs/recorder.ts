import { eq, sql } from 'drizzle-orm';
import type { LogPort } from '../../engine/ports/index.ts';
import type { RunEvent } from '../../log/events.ts';
import { prepared, type Library } from '../library.ts';
import { writeEvents } from './contents.ts';
import { runs } from './schema.ts';

/** Steps with no outside effect are stored together, since a transaction costs more than such a step. */
const flushIntervalMs = 40;
/** Keeps a row small enough to send to a window in one piece. */
const mostEventsInFlush = 1000;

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

  function commit(): void {
    clearTimeout(timer);
    timer = undefined;
    const last = pending.at(-1);
    if (!last) return;
    library.write(() => {
      writeEvents(library, key, pending);
      updateProgress(library).run({ key, at: Math.round(last.at) });
    });
    pending = [];
    isFailing = false;
  }

  function flushQuietly(): void {
    try {
      commit();
    } catch {
      // The events stay pending. The next `commit` tries again, and reports to a caller that can stop the run.
      isFailing = true;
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
      if (!isFailing && (waited >= flushIntervalMs || pending.length >= mostEventsInFlush)) flushQuietly();
    },
    close: () => clearTimeout(timer),
  };
}
