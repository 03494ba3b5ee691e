import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { readEvents } from '../../library/runs/contents.ts';
import type { RunEvent } from '../../log/events.ts';
import { isLive, type RunStatus } from '../../log/run-status.ts';
import type { App } from '../app.ts';
import type { LiveRun } from '../live/jobs.ts';
import { findRun } from '../history/load.ts';

export interface RunUpdate {
  /** To fold with `applyEvent`. Prompts are left out. */
  events: RunEvent[];
  /** The library's word, which alone knows `interrupted`. */
  status: RunStatus;
  /** False while older events are still to come. */
  caughtUp: boolean;
}

/** Reading and sending many more would hold the thread. */
const eventsAtOnce = 1000;
const ownRunIntervalMs = 50;
const otherProcessIntervalMs = 250;

/** `sent` counts, for each reply, the deltas that this reader has had. */
function newDeltas(streaming: LiveRun['streaming'], sent: Map<number, number>): RunEvent[] {
  return [...streaming].flatMap(([effect, deltas]) => {
    const unsent = deltas.slice(sent.get(effect));
    sent.set(effect, deltas.length);
    return unsent;
  });
}

function readSome({ library }: App, key: number, after: number): ReturnType<typeof readEvents> {
  const some: ReturnType<typeof readEvents> = { events: [], cursor: after };
  while (some.events.length < eventsAtOnce) {
    const { events, cursor } = readEvents(library, key, { after: some.cursor, flushes: 1 });
    if (cursor === some.cursor) break;
    some.events = some.events.concat(events);
    some.cursor = cursor;
  }
  return some;
}

const withoutPrompt = (event: RunEvent): RunEvent =>
  event.type === 'effect-started' ? { ...event, prompt: undefined } : event;

/**
 * A run's events from its first, and then as they happen, until it ends. Reading them from the library serves past
 * runs, live ones and those of other processes alike, and a slow reader makes nothing pile up.
 */
export async function* watchRun(app: App, run: string, signal?: AbortSignal): AsyncGenerator<RunUpdate> {
  const sent = new Map<number, number>();
  let after = 0;
  let told: RunStatus | undefined;
  while (!signal?.aborted && !app.live.isClosing) {
    // The status is read first: if it says that the run has ended, every event is there.
    const { id, key, status } = findRun(app, run);
    const { events, cursor } = readSome(app, key, after);
    const caughtUp = events.length < eventsAtOnce;
    const live = app.live.runs.get(id);
    const all = [...events.map(withoutPrompt), ...(live && caughtUp ? newDeltas(live.streaming, sent) : [])];
    if (all.length > 0 || status !== told) yield { events: all, status, caughtUp };
    if (caughtUp && !isLive(status)) return;
    // A reader that is behind must hear that it has caught up, even if no event is left.
    [after, told] = [cursor, caughtUp ? status : undefined];
    await (caughtUp ? sleep(live ? ownRunIntervalMs : otherProcessIntervalMs) : nextTurn());
  }
}
