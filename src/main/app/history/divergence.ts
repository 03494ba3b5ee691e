// Why one step came out differently in two runs, as far as their logs show.
import { objectOrEmpty } from '../../chain/care.ts';
import { jsonEqual } from '../../chain/json.ts';
import { asksPerson } from '../../log/call-kinds.ts';
import { topStepOf } from '../../log/ids.ts';
import type { Effect, Execution } from '../../log/run-view.ts';
import type { LoadedRun } from './load.ts';

type Respondent = 'model' | 'person' | 'tool';

/** `unfinished` is a run that ended, or is still going, short of the step's end. A respondent answered differently. */
export type DivergenceCause = 'unfinished' | 'failure' | Respondent | 'unknown';

interface StepInRun {
  run: LoadedRun;
  row: Execution | undefined;
}

const isUnfinished = ({ run, row }: StepInRun): boolean =>
  run.summary.status !== 'succeeded' && (!row || row.status === 'running' || row.skip?.reason === 'stopped');

function answerTo({ call, end }: Effect): { from: Respondent; said: unknown } {
  if (call.kind === 'model') return { from: 'model', said: end?.reply?.text };
  return asksPerson(call)
    ? { from: 'person', said: objectOrEmpty(end?.value).value }
    : { from: 'tool', said: end?.value };
}

function answersIn({ run }: StepInRun, step: number): ReturnType<typeof answerTo>[] {
  return [...run.view.effects.values()]
    .filter(({ execution, end }) => topStepOf(execution) === step && end && !end.error)
    .map(answerTo);
}

export function causeOfDivergence(step: number, before: StepInRun, after: StepInRun): DivergenceCause {
  if (isUnfinished(before) || isUnfinished(after)) return 'unfinished';
  if (before.row?.failure || after.row?.failure) return 'failure';
  const earlier = answersIn(before, step);
  const novel = answersIn(after, step).find((answer) => !earlier.some((old) => jsonEqual(old, answer)));
  return novel?.from ?? 'unknown';
}
