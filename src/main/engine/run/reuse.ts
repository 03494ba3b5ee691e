import type { Chain } from '../../chain/chain.ts';
import { dependantsOf, stepsBelow } from '../../chain/graph.ts';
import { topScope, type ExecutionId } from '../../log/events.ts';
import { holderOf } from '../../log/ids.ts';
import { rowsOf } from '../../log/rows.ts';
import type { Execution, RunView } from '../../log/run-view.ts';

export interface ReuseRequest {
  /** The past run. */
  view: RunView;
  /** This step, everything below it and every later wave run afresh. */
  fromStep: number;
  /** End the run as soon as that step has run, and start none of its siblings. */
  only?: boolean;
}

export interface Reuse extends ReuseRequest {
  /** The past execution whose calls may answer this one's. */
  sourceOf(id: ExecutionId): Execution | undefined;
}

export function planReuse(request: ReuseRequest, chain: Chain): Reuse {
  const { view, fromStep, only } = request;
  const top = view.chains.get(topScope);
  const firstPass = top?.executions.find((execution) => execution.step === fromStep);
  const lastWave = only || !firstPass ? Infinity : firstPass.wave;
  const afresh = stepsBelow(dependantsOf(chain.steps), fromStep).add(fromStep);
  // A failure that a loop or RE-PLAN overcame is part of the way here. One that stood is worth another try.
  const lastingFailures = new Set(top && rowsOf(top).filter((row) => row.status === 'failed'));

  function isReusable(execution: Execution | undefined): boolean {
    if (!execution) return false;
    if (execution.scope !== topScope) return isReusable(view.executions.get(holderOf(execution.scope)));
    const ended = execution.status === 'succeeded' || execution.status === 'failed';
    return (
      ended && execution.wave <= lastWave && !afresh.has(execution.step) && !lastingFailures.has(execution)
    );
  }

  return {
    ...request,
    sourceOf(id) {
      const execution = view.executions.get(id);
      return isReusable(execution) ? execution : undefined;
    },
  };
}
