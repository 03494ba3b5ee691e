// The runs that are going on, in this process or another.
import type { Answer, Question } from '../../engine/ports/person.ts';
import type { ChainEvent } from '../../log/outcome.ts';
import { isLive } from '../../log/run-status.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { findRun } from '../history/load.ts';
import type { RunNews } from '../live/jobs.ts';
import { sendOrder, type Order } from '../live/orders.ts';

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

/** Carries out an order for a run of this process. One that comes a moment too late is no error, unless it brings something. */
export async function obey(app: App, id: string, order: Order): Promise<Question[]> {
  const live = app.live.runs.get(id);
  if (order.action === 'answer') {
    if (!live) throw new RepriseError('question-not-open');
    live.desk.answer(order.requestId, order.answer);
  }
  if (order.action === 'event') {
    if (!live) throw new RepriseError('run-takes-no-events', { run: id });
    live.control.send(order.event);
  }
  if (order.action === 'pause') live?.control.pause();
  if (order.action === 'continue') live?.control.resume();
  if (order.action === 'cancel') await live?.cancel();
  return live?.desk.open() ?? [];
}

/** Gives an order to whichever process runs the run. */
async function steer(app: App, idOrPrefix: string, order: Order): Promise<Question[]> {
  const { id, owner } = findRun(app, idOrPrefix);
  if (owner === null || app.live.runs.has(id)) return obey(app, id, order);
  const questions = await sendOrder(owner, order);
  if (questions) return questions;
  // A command ends with its run, and may be gone before it has replied.
  const { status } = findRun(app, id);
  if (isLive(status)) throw new RepriseError('run-elsewhere', { run: id });
  return obey(app, id, order);
}

export async function controlRun(
  app: App,
  run: string,
  action: 'pause' | 'continue' | 'cancel',
): Promise<void> {
  await steer(app, run, { action });
}

export const cancelRun = (app: App, run: string): Promise<void> => controlRun(app, run, 'cancel');

export async function sendEvent(app: App, run: string, { name, payload }: ChainEvent): Promise<void> {
  if (!name.trim()) throw new RepriseError('event-unnamed');
  await steer(app, run, { action: 'event', event: { name: name.trim(), payload } });
}

export const openQuestions = (app: App, run: string): Promise<Question[]> =>
  steer(app, run, { action: 'list-questions' });

export async function answerQuestion(
  app: App,
  run: string,
  given: { requestId: string; value: string; source: Answer['source']; actorId?: string | null },
): Promise<void> {
  const { requestId, value, source, actorId = null } = given;
  await steer(app, run, { action: 'answer', requestId, answer: { value, source, actor_id: actorId } });
}
