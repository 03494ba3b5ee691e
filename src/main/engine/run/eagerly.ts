// Each step starts as soon as its own dependencies are done. It sees its ancestors alone, so timing changes no result.
import type { Step } from '../../chain/chain.ts';
import { depthsOf, reachable } from '../../chain/graph.ts';
import type { Stop } from '../../log/events.ts';
import type { RunState } from '../../log/run-state.ts';
import { executeStep } from './execute-step.ts';
import {
  abortStop,
  failFastStop,
  startingState,
  toCommit,
  watchLimits,
  workerLimit,
  type EndedStep,
  type ChainLevel,
} from './level.ts';
import { StepProgress } from './progress.ts';

export async function runEagerly(level: ChainLevel): Promise<{ state: RunState; stop: Stop | undefined }> {
  const { steps } = level.chain;
  const depths = depthsOf(steps);
  const depthOf = (step: Step): number => depths.get(step.number) ?? 0;
  const lastFirst = (a: Step, b: Step): number => depthOf(b) - depthOf(a) || b.position - a.position;
  const progress = new StepProgress(steps);
  const ended = new Map<number, EndedStep>();
  const states = new Map<number, RunState>();
  const limitReached = watchLimits(level);

  const waiting = progress.ready().sort(lastFirst);
  let running = 0;
  let stop: Stop | undefined;
  let change = Promise.withResolvers<void>();

  /** An only child goes on with its parent's state. Building each anew would make a line cost steps squared. */
  function stateFor({ number, dependencies }: Step): RunState {
    const [parent, ...others] = dependencies;
    const taken = parent !== undefined && others.length === 0 ? states.get(parent) : undefined;
    const state = taken ?? startingState(level);
    const unseen = taken
      ? dependencies
      : reachable(number, (from) => ended.get(from)?.step.dependencies ?? dependencies);
    state.commit(toCommit([...unseen].flatMap((ancestor) => ended.get(ancestor) ?? [])));
    if (progress.dependants.get(number)?.length === 1) states.set(number, state);
    return state;
  }

  function finish(done: EndedStep): void {
    ended.set(done.step.number, done);
    progress.finish(done.step, done.execution);
    stop ??= failFastStop(level, done);
    const freed = (progress.dependants.get(done.step.number) ?? []).filter((step) => progress.isReady(step));
    for (const step of freed) waiting.push(step);
    if (freed.length > 0) waiting.sort(lastFirst);
    running--;
    change.resolve();
  }

  // After a stop the loop goes on, and each step that is left is skipped in its turn.
  while (!progress.complete) {
    await level.run.control.turn();
    change = Promise.withResolvers();
    for (let step; running < workerLimit(level.chain) && (step = waiting.pop()); running++) {
      stop ??= limitReached();
      executeStep(level, step, {
        wave: depthOf(step),
        state: stateFor(step),
        stopping: stop !== undefined,
      }).then(finish, (error) => change.reject(error));
    }
    if (running > 0) await change.promise;
  }

  const state = startingState(level);
  state.commit(toCommit([...ended.values()]));
  return { state, stop: abortStop(level) ?? stop };
}
