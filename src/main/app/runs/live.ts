// The runs that this process is running.
import type { Question } from '../../engine/ports/person.ts';
import { isLive } from '../../log/run-status.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { findRun } from '../history/load.ts';
import type { LiveJobs, RunNews } from '../live/jobs.ts';

export function liveRunCount(app: App): number {
  return app.live.runs.size;
}

/** Returns the way to stop listening. */
export function onRunNews(app: App, listener: (news: RunNews) => void): () => void {
  const listeners = app.live.newsListeners;
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function announce(app: App, news: RunNews): void {
  app.changes.publish('runs');
  for (const listener of app.live.newsListeners) listener(news);
}

/** Undefined if the run has ended: a click that comes a moment too late is no error. */
function ownRun(app: App, idOrPrefix: string): ReturnType<LiveJobs['runs']['get']> {
  const { id, status } = findRun(app, idOrPrefix);
  const live = app.live.runs.get(id);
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
  await ownRun(app, run)?.cancel();
}

/** Those that can be answered through this process. */
export function openQuestions(app: App, run: string): Question[] {
  return app.live.runs.get(findRun(app, run).id)?.desk.open() ?? [];
}

export function answerQuestion(
  app: App,
  run: string,
  given: { requestId: string; value: string; source: 'app' | 'api'; actorId?: string | null },
): void {
  const { requestId, value, source, actorId = null } = given;
  const live = app.live.runs.get(findRun(app, run).id);
  if (!live) throw new RepriseError('question-not-open');
  live.desk.answer(requestId, { value, source, actor_id: actorId });
}
