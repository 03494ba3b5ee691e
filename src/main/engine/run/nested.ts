import type { Chain } from '../../chain/chain.ts';
import { earlyAnswer } from '../../log/answer.ts';
import type { ExecutionId } from '../../log/events.ts';
import { nestedScope } from '../../log/ids.ts';
import type { MemoryReader } from '../../log/memory.ts';
import { carlResult } from '../../log/result.ts';
import { firstError, hasSucceeded } from '../../log/rows.ts';
import type { RunState } from '../../log/run-state.ts';
import type { Execution } from '../../log/run-view.ts';
import { message } from '../../messages/index.ts';
import { timedOut } from '../errors.ts';
import type { NestedRun, NestedRunOptions } from '../step-context.ts';
import { after } from '../timing.ts';
import type { ChainLevel, ChainLevelStart } from './level.ts';
import { StepLifetime } from './step-lifetime.ts';
import { narrowed } from './tools-of-level.ts';

/** `apart` is what the chain starts with in place of its step's own. */
export type NestedRunner = (
  chain: Chain,
  options: NestedRunOptions,
  apart?: Partial<Pick<ChainLevelStart, 'signal' | 'task' | 'tools' | 'retry'>>,
) => Promise<NestedRun & { state: RunState }>;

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
): NestedRunner {
  const { view } = run.journal;
  const retry = retryOf(view.executions.get(execution));
  const started = new Set<string>();

  return async (chain, { label, writes, inheritTools, timeout, agent }, apart = {}) => {
    const scope = nestedScope(execution, label);
    if (started.has(scope)) throw new Error('Each chain that a step runs needs a label of its own.');
    started.add(scope);

    const nested = new StepLifetime(apart.signal ?? stepSignal);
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
        memory: [...memory.asChanges(), ...writes],
        shownFiles,
        tools: narrowed(tools, () => inheritTools),
        events: new Map(),
        retry,
        ...apart,
        signal,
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
      state,
      rowCount: Array.isArray(result.step_results) ? result.step_results.length : 0,
      result,
    };
  };
}
