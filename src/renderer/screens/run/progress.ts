// Where a run and its steps stand, in the terms that the screens show.
import { type WrittenStep, readStep } from '../../../main/chain/editing/steps.ts';
import { stepsAddedBy } from '../../../main/log/added-steps.ts';
import { asksPerson } from '../../../main/log/call-kinds.ts';
import { topScope, type Scope } from '../../../main/log/events.ts';
import { isLive } from '../../../main/log/run-status.ts';
import type { Execution } from '../../../main/log/run-view.ts';
import { openWaitOf } from '../../../main/log/waits.ts';
import type { Status } from '../../components/status.tsx';
import type { Run } from './use-run.ts';

/** The steps of the top chain, with the latest pass and the state of each, by number. */
export interface RunSteps {
  steps: readonly WrittenStep[];
  passes: ReadonlyMap<number, Execution>;
  states: ReadonlyMap<number, Status>;
}

export function runState({ status, view }: Run): Status {
  return isLive(status) && view.status === 'paused' ? 'paused' : status;
}

export function executionState(run: Run, execution: Execution): Status {
  if (execution.skip?.reason === 'stopped') return execution.effects.length > 0 ? 'cancelled' : 'pending';
  if (execution.status !== 'running') return execution.status;
  if (!isLive(run.status)) return 'interrupted';
  const isAsking = execution.effects.some(({ call, end }) => asksPerson(call) && !end);
  return isAsking || openWaitOf(execution) ? 'waiting' : 'running';
}

export const executionsIn = ({ view }: Run, scope: Scope = topScope): Execution[] =>
  view.chains.get(scope)?.executions.filter((execution) => !execution.stale) ?? [];

/** By step number. */
export function latestPasses(run: Run, scope?: Scope): Map<number, Execution> {
  return new Map(executionsIn(run, scope).map((execution) => [execution.step, execution]));
}

export function timeTaken({ startedAt, endedAt, status }: Execution): number | undefined {
  return endedAt === undefined || status === 'skipped' ? undefined : endedAt - startedAt;
}

/** The chain's steps, each with those that it added, and then any that only the log knows: a run may be imported without its chain. */
export function withLoggedSteps(
  written: readonly WrittenStep[],
  passes: ReadonlyMap<number, Execution>,
): readonly WrittenStep[] {
  const addedBy = ({ number }: WrittenStep): WrittenStep[] => {
    const pass = passes.get(number);
    return pass ? stepsAddedBy(pass).map((added) => readStep(added, written.length)) : [];
  };
  const hasAdded = passes.values().some(({ added }) => added);
  const known = hasAdded ? written.flatMap((step) => [step, ...addedBy(step)]) : written;
  const numbers = new Set(known.map((step) => step.number));
  const others = [...passes.values()]
    .filter(({ step }) => !numbers.has(step))
    .map(({ step, title, stepType, position }) =>
      readStep({ number: step, title, step_type: stepType }, position),
    );
  return others.length > 0 ? [...known, ...others] : known;
}

export const hasChain = ({ detail }: Run): boolean => 'steps' in detail.chainDocument;
