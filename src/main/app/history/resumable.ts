// What a stopped run needs in order to go on.
import { repeatCanHarm } from '../../log/call-kinds.ts';
import { topScope } from '../../log/events.ts';
import { topStepOf } from '../../log/ids.ts';
import { rowsOf } from '../../log/rows.ts';
import { isLive } from '../../log/run-status.ts';
import type { Effect, RunView } from '../../log/run-view.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import type { LoadedRun } from './load.ts';

/** Undefined if the run can be resumed. Only a failed run's view is read. */
export function whyNotResumable(
  past: Pick<LoadedRun, 'summary' | 'setup' | 'view'>,
): RepriseError | undefined {
  const { id: run, status } = past.summary;
  if (isLive(status)) return new RepriseError('run-still-going', { run });
  if (past.setup.record) return new RepriseError('run-imported', { run });
  if (status === 'succeeded') return new RepriseError('run-already-succeeded', { run });
  const top = status === 'failed' && past.view.chains.get(topScope);
  if (!top || (top.stop && top.stop.reason !== 'replan')) return undefined;
  const step = top.stop?.step ?? rowsOf(top).find((row) => row.failure)?.step;
  return step === undefined ? undefined : new RepriseError('run-reached-end', { run, step });
}

const wasCutShort = ({ end }: Effect): boolean => !end || end.error?.kind === 'aborted';

/** A warning for each call that had started and not ended. Resuming makes it again, but a program only at the second try. */
export function callsThatMayRepeat(view: RunView): Finding[] {
  return [...view.executions.values()].flatMap(({ id, status, effects }) => {
    if (status === 'succeeded') return [];
    const calls = effects
      .filter(wasCutShort)
      .flatMap(({ call }) => (call.kind !== 'model' && repeatCanHarm(call) ? [call] : []));
    return [...new Map(calls.map((call) => [call.name, call])).values()].map(({ kind, name }) => {
      const isHeldBack = kind === 'program' && status !== 'failed';
      return {
        ...finding(isHeldBack ? 'run-program-cut-short' : 'run-call-may-repeat', { name }),
        step: topStepOf(id),
      };
    });
  });
}

export function questionsSettled(view: RunView): number {
  const isSettled = (effect: Effect): boolean =>
    effect.call.kind === 'question' && !effect.reused && !wasCutShort(effect);
  return [...view.effects.values()].filter(isSettled).length;
}

/** The prepared answers that no question has used up. */
export function answersLeft({ setup: { local }, view }: LoadedRun): string[] {
  return local?.answers.slice(questionsSettled(view) - local.askedBefore) ?? [];
}
