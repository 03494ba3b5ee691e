// The `result` of CARL's RunRecord, as a view of the log.
import type { JsonObject } from '../chain/json.ts';
import { topScope, type ReplanDecision, type Scope } from './events.ts';
import { Memory, type MemoryJson } from './memory.ts';
import {
  carlRow,
  failedRow,
  hasSucceeded,
  inRowOrder,
  loopPassRows,
  rowsOf,
  stands,
  tokenUsage,
} from './rows.ts';
import { RunState } from './run-state.ts';
import type { ChainView, Execution, RunView } from './run-view.ts';

function chainAt(view: RunView, scope: Scope): ChainView {
  return (
    view.chains.get(scope) ?? {
      scope,
      metadata: {},
      failFast: false,
      startedAt: view.startedAt,
      executions: [],
      spend: view.spend,
    }
  );
}

/** The state that a chain's steps have built so far. It writes to `memory`. */
export function stateOf(view: RunView, scope: Scope = topScope, memory = new Memory()): RunState {
  const chain = chainAt(view, scope);
  const standing = chain.executions.filter(stands);
  const state = new RunState(memory, chain);
  state.commit(standing.map((head) => ({ head, outcome: head.outcome, failure: head.failure })));
  for (const { step, restart } of inRowOrder(standing.filter((execution) => execution.restart))) {
    const removed = restart?.removed.flatMap((id) => view.executions.get(id) ?? []) ?? [];
    if (restart)
      state.addLoopPass(restart.head, step, { iteration: restart.iteration, results: loopPassRows(removed) });
  }
  return state;
}

export function memoryAtEnd(view: RunView, start: Memory): MemoryJson {
  return stateOf(view, topScope, new Memory(start.asChanges())).memory.toJson();
}

function decisionsOf(chain: ChainView): ReplanDecision[] {
  return chain.executions
    .flatMap(({ decision, stale }) => (decision && !stale ? [decision] : []))
    .sort((a, b) => a.sequence - b.sequence);
}

function replanSummary({ metadata, stop }: ChainView, decisions: readonly ReplanDecision[]): JsonObject {
  const usage = decisions.at(-1)?.budget_usage;
  return {
    enabled: metadata.replan_policy_enabled ?? false,
    events: decisions.length,
    chain_replans: usage?.chain_replans ?? 0,
    per_step_replans: usage?.per_step_replans ?? {},
    rollback_target_visits: usage?.target_visits ?? {},
    failed: stop?.reason === 'replan',
    failure_reason: stop?.reason === 'replan' ? stop.message : null,
  };
}

function failFastSummary({ failFast, stop }: ChainView, rows: readonly Execution[]): JsonObject {
  const triggered = stop?.reason === 'fail-fast';
  const skipped = triggered ? rows.filter((row) => row.skip?.reason === 'stopped') : [];
  return {
    enabled: failFast,
    triggered,
    failed_step_number: triggered ? (stop.step ?? null) : null,
    skipped_step_numbers: skipped.map((row) => row.step),
  };
}

/** When RE-PLAN fails a run, the judged step keeps its row and gets a second one with the reason. */
function replanFailureRows({ stop }: ChainView, rows: readonly Execution[]): JsonObject[] {
  if (stop?.reason !== 'replan') return [];
  return rows.filter((row) => row.step === stop.step).map((row) => failedRow(row, stop.message));
}

export function carlResult(view: RunView, scope: Scope = topScope): JsonObject {
  const chain = chainAt(view, scope);
  const state = stateOf(view, scope);
  const rows = rowsOf(chain);
  const stepResults = [...rows.map(carlRow), ...replanFailureRows(chain, rows)];
  const decisions = decisionsOf(chain);
  const seconds =
    (scope === topScope ? view.activeTime : (chain.endedAt ?? view.lastEventAt) - chain.startedAt) / 1000;
  const waves = new Set(
    chain.executions.filter((execution) => !execution.skip).map((execution) => execution.wave),
  ).size;
  return {
    _full: true,
    success: hasSucceeded(chain),
    total_execution_time: seconds,
    step_results: stepResults,
    history: [...state.history()],
    token_usage: tokenUsage(chain.spend),
    metrics: {},
    replan_events: decisions,
    metadata: {
      execution_stats: {
        total_steps: chain.metadata.chain_steps ?? rows.length,
        executed_steps: stepResults.filter((row) => row.success).length,
        failed_steps: stepResults.filter((row) => !row.success && !row.skipped).length,
        parallel_batches: waves,
        total_time: seconds,
        replan_events: decisions.length,
      },
      parallel_batches: waves,
      cancelled: chain.stop?.reason === 'cancelled',
      replan: replanSummary(chain, decisions),
      fail_fast: failFastSummary(chain, rows),
      ...(chain.ending && { terminated: { step_number: chain.ending.step, reason: chain.ending.reason } }),
    },
    context_metadata: state.allMetadata(),
    trace: null,
  };
}
