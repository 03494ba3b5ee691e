import type { JsonObject } from '../chain/json.ts';
import { message, unworded } from '../messages/index.ts';
import type { Message } from '../messages/wording.ts';
import type { ExecutionHead } from './events.ts';
import type { ChainView, Execution, Spend } from './run-view.ts';

/** Whether the execution is still part of the run's outcome. */
export const stands = (execution: Execution): boolean => !execution.rolledBack && !execution.stale;

/** The run stopped before it had done anything. */
export const neverRan = ({ skip, effects, nested }: Execution): boolean =>
  skip?.reason === 'stopped' && effects.length === 0 && nested.length === 0;

const skippedByChoice = ({ skip }: Execution): boolean => skip !== undefined && skip.reason !== 'stopped';

/** Wave by wave in list order, each wave followed by the steps that it skipped. */
export function inRowOrder(executions: Iterable<Execution>): Execution[] {
  return [...executions].sort(
    (a, b) =>
      a.wave - b.wave || Number(skippedByChoice(a)) - Number(skippedByChoice(b)) || a.position - b.position,
  );
}

/** The last pass of each step, if it has ended and no loop has taken it back. */
export function rowsOf(chain: ChainView): Execution[] {
  const latest = new Map<number, Execution>();
  const standing = chain.executions.filter(stands);
  for (const execution of standing) {
    if (execution.pass >= (latest.get(execution.step)?.pass ?? 0)) latest.set(execution.step, execution);
  }
  const removed = new Set(standing.flatMap(({ restart }) => restart?.removed ?? []));
  return inRowOrder(latest.values()).filter(({ id, status }) => status !== 'running' && !removed.has(id));
}

export function hasSucceeded(chain: ChainView): boolean {
  return chain.endedAt !== undefined && !chain.stop && rowsOf(chain).every((row) => row.status !== 'failed');
}

/** Why a chain failed: the error of its first failed step, else what stopped it. */
export function firstError(chain: ChainView): Message | undefined {
  const failed = rowsOf(chain).find((row) => row.failure);
  if (!failed?.failure) return chain.stop && unworded(chain.stop);
  return message('failed-at-step', {
    step: failed.step,
    title: failed.title,
    cause: unworded(failed.failure),
  });
}

export function tokenUsage({ usage }: Spend): JsonObject {
  return usage
    ? { prompt: usage.prompt, completion: usage.completion, total: usage.prompt + usage.completion }
    : {};
}

/** CARL names no model for a step that only judges. */
function modelOf({ effects, outcome, failure }: Execution): string | null {
  const call = effects.find((effect) => effect.call.kind === 'model' && !effect.isJudging)?.call;
  if (call?.kind !== 'model') return effects.findLast(({ end }) => end?.spent)?.end?.spent?.model ?? null;
  return (outcome ?? failure)?.role === 'bookkeeping' ? null : call.settings.model;
}

/** A row of CARL's `step_results` for a step that failed without running. */
export function failedRow(head: ExecutionHead, message: string | null): JsonObject {
  return {
    step_number: head.step,
    step_title: head.title,
    step_type: head.stepType,
    success: false,
    skipped: false,
    result: null,
    result_data: null,
    error_message: message,
    error_traceback: null,
    execution_time: null,
    token_usage: {},
    metrics: {},
    profiling: {},
    _truncated: false,
    model: null,
    updated_history: [],
    updated_messages: [],
    injected_steps: [],
  };
}

/** A row of CARL's `step_results`. */
export function carlRow(execution: Execution): JsonObject {
  const { outcome, failure, startedAt, endedAt = startedAt } = execution;
  const produced = outcome ?? failure;
  const row = failedRow(execution, failure?.message ?? null);
  return Object.assign(row, {
    success: execution.status === 'succeeded' || skippedByChoice(execution),
    skipped: execution.status === 'skipped',
    result: produced?.result || null,
    result_data: produced?.data ?? null,
    execution_time: (endedAt - startedAt) / 1000,
    token_usage: tokenUsage(execution.spend),
    metrics: execution.metrics ?? {},
    profiling: {
      batch_index: execution.wave,
      ...(execution.source && { [execution.source === 'cache' ? 'cache_hit' : 'reused']: true }),
    },
    model: modelOf(execution),
  });
}

/** The rows that a loop's restart removed, as `loop_iteration_history` holds them. */
export function loopPassRows(removed: Iterable<Execution>): JsonObject[] {
  return inRowOrder(removed).map((execution) => {
    const { updated_history: _history, ...row } = carlRow(execution);
    return row;
  });
}
