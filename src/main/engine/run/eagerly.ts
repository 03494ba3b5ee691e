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
  successesAmong,
  watchLimits,
  workerLimit,
  type Ended,
  type Level,
} from './level.ts';
import { Progress } from './progress.ts';

export async function runEagerly(level: Level): Promise<{ state: RunState; stop: Stop | undefined }> {
  const { steps } = level.chain;
  const depths = depthsOf(steps);
  const depthOf = (step: Step): number => depths.get(step.number) ?? 0;
  const lastFirst = (a: Step, b: Step): number => depthOf(b) - depthOf(a) || b.position - a.position;
  const progress = new Progress(steps);
  const ended = new Map<number, Ended>();
  const sightOf = ancestorStates(level, progress, ended);
  const limitReached = watchLimits(level);

  const waiting = progress.ready().sort(lastFirst);
  let running = 0;
  let stop: Stop | undefined;
  let change = Promise.withResolvers<void>();

  function finish(done: Ended): void {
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
        state: sightOf(step),
        stopping: stop !== undefined,
      }).then(finish, (error) => change.reject(error));
    }
    if (running > 0) await change.promise;
  }

  const state = startingState(level);
  state.commit(successesAmong([...ended.values()]));
  return { state, stop: abortStop(level) ?? stop };
}

/** Gives each step its own view of the run, built when the step first looks. */
function ancestorStates(
  level: Level,
  progress: Progress,
  ended: ReadonlyMap<number, Ended>,
): (step: Step) => () => RunState {
  const built = new Map<number, RunState>();
  const endedAmong = (numbers: Iterable<number>): Ended[] =>
    [...numbers].flatMap((number) => ended.get(number) ?? []);

  /** An only child takes over its parent's view, which keeps a long line from costing steps squared. */
  function inherit({ dependencies: [parent, ...others] }: Step): RunState | undefined {
    if (parent === undefined || others.length > 0 || progress.dependants.get(parent)?.length !== 1)
      return undefined;
    const state = built.get(parent);
    built.delete(parent);
    state?.commit(successesAmong(endedAmong([parent])));
    return state;
  }

  function build(step: Step): RunState {
    const dependenciesOf = (number: number): number[] => (ended.get(number)?.step ?? step).dependencies;
    const state = startingState(level);
    state.commit(successesAmong(endedAmong(reachable(step.number, dependenciesOf))));
    return state;
  }

  return (step) => {
    let state = inherit(step);
    const look = (): RunState => {
      state ??= build(step);
      if (progress.dependants.get(step.number)?.length === 1) built.set(step.number, state);
      return state;
    };
    if (state) look();
    return look;
  };
}
