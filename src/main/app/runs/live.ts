// The runs that this process is running.
import type { Question } from '../../engine/ports/person.ts';
import type { RunControl } from '../../engine/run/index.ts';
import type { ReplyDelta } from '../../log/chat.ts';
import { isLive } from '../../log/run-status.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { perApp, type App } from '../app.ts';
import { findRun, type RunSummary } from '../history/load.ts';
import type { QuestionDesk } from './questions.ts';

export interface LiveRun {
  control: RunControl;
  desk: QuestionDesk;
  /** What has arrived of each reply that is streaming, by effect. It is never stored. */
  streaming: Map<number, Required<ReplyDelta>>;
  /** Settles, without rejecting, when the run is stored and what it started has ended. */
  settled: Promise<unknown>;
}

/** What is worth a notification. */
export type RunNews =
  | { type: 'started' | 'ended'; run: RunSummary; batchId?: string; isTrial?: boolean }
  | { type: 'question'; run: RunSummary; question: Question };

interface Registry {
  runs: Map<string, LiveRun>;
  listeners: Set<(news: RunNews) => void>;
  isClosing: boolean;
}

export const registryOf = perApp((app): Registry => {
  const registry: Registry = { runs: new Map(), listeners: new Set(), isClosing: false };
  // Cancelled, the runs keep all that they had done and can be resumed.
  app.onClose(async () => {
    registry.isClosing = true;
    const live = [...registry.runs.values()];
    for (const { control } of live) control.cancel();
    await Promise.all(live.map((run) => run.settled));
  });
  return registry;
});

export function liveRunCount(app: App): number {
  return registryOf(app).runs.size;
}

/** Returns the way to stop listening. */
export function onRunNews(app: App, listener: (news: RunNews) => void): () => void {
  const { listeners } = registryOf(app);
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function announce(app: App, news: RunNews): void {
  app.changes.publish('runs', 'chains', 'batches');
  for (const listener of registryOf(app).listeners) listener(news);
}

/** Undefined if the run has ended: a click that comes a moment too late is no error. */
function ownRun(app: App, idOrPrefix: string): LiveRun | undefined {
  const { id, status } = findRun(app, idOrPrefix);
  const live = registryOf(app).runs.get(id);
  if (!live && isLive(status)) throw new RepriseError('run-elsewhere', { run: id });
  return live;
}

export function pauseRun(app: App, run: string): void {
  ownRun(app, run)?.control.pause();
}

export function continueRun(app: App, run: string): void {
  ownRun(app, run)?.control.resume();
}

export async function cancelRun(app: App, run: string): Promise<void> {
  const live = ownRun(app, run);
  live?.control.cancel();
  await live?.settled;
}

/** Those that can be answered through this process. */
export function openQuestions(app: App, run: string): Question[] {
  return registryOf(app).runs.get(findRun(app, run).id)?.desk.open() ?? [];
}

export function answerQuestion(
  app: App,
  run: string,
  given: { requestId: string; value: string; source: 'app' | 'api'; actorId?: string | null },
): void {
  const { requestId, value, source, actorId = null } = given;
  const live = registryOf(app).runs.get(findRun(app, run).id);
  if (!live) throw new RepriseError('question-not-open');
  live.desk.answer(requestId, { value, source, actor_id: actorId });
}
