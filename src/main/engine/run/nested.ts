import { earlyAnswer } from '../../log/answer.ts';
import type { ExecutionId } from '../../log/events.ts';
import { nestedScope } from '../../log/ids.ts';
import type { MemoryReader } from '../../log/memory.ts';
import { carlResult } from '../../log/result.ts';
import { firstError, hasSucceeded } from '../../log/rows.ts';
import type { Execution } from '../../log/run-view.ts';
import { message } from '../../messages/index.ts';
import { timedOut } from '../errors.ts';
import type { StepContext } from '../step-context.ts';
import { after } from '../timing.ts';
import type { ChainLevel, ChainLevelStart } from './level.ts';
import { StepLifetime } from './step-lifetime.ts';

function retryOf(earlier: Execution | undefined): ChainLevelStart['retry'] {
  if (earlier?.stale) return 'stale';
  return earlier?.status === 'failed' ? 'failed' : undefined;
}

/** Runs chains for one execution, each on its own copy of the memory that the step sees. */
export function createNestedRunner(
  { run, tools, shownFiles }: Pick<ChainLevel, 'run' | 'tools' | 'shownFiles'>,
  execution: ExecutionId,
  memory: MemoryReader,
  stepSignal: AbortSignal,
): StepContext['runChain'] {
  const { view } = run.journal;
  const retry = retryOf(view.executions.get(execution));
  const started = new Set<string>();

  return async (chain, { label, writes, inheritTools, timeout, agent }) => {
    const scope = nestedScope(execution, label);
    if (started.has(scope)) throw new Error('Each chain that a step runs needs a label of its own.');
    started.add(scope);

    const nested = new StepLifetime(stepSignal);
    const { signal } = nested;
    const callOff = after(
      timeout ?? Infinity,
      () => nested.abort(timedOut(message('the-nested-chain'), timeout ?? undefined)),
      run.control.clock,
    );
    const state = await run
      .runLevel({
        chain,
        scope,
        agent,
        signal,
        memory: [...memory.asChanges(), ...writes],
        shownFiles,
        tools: {
          registered: inheritTools && tools.registered,
          discovered: new Map(inheritTools ? tools.discovered : []),
        },
        events: new Map(),
        retry,
      })
      .finally(callOff);
    await nested.close();
    signal.throwIfAborted();

    const ran = view.chains.get(scope);
    const result = carlResult(view, scope);
    return {
      success: ran !== undefined && hasSucceeded(ran),
      stop: ran?.stop,
      firstError: ran && firstError(ran),
      history: state.history(),
      earlyAnswer: earlyAnswer(view, scope),
      memory: state.memory,
      rowCount: Array.isArray(result.step_results) ? result.step_results.length : 0,
      result,
    };
  };
}
