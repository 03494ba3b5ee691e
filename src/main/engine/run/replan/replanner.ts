// RE-PLAN: after each wave, asks the checkers about its steps and may roll the run back.
import { checkpointName } from '../../../chain/chain.ts';
import {
  watchesStep,
  type ReplanAction,
  type ReplanPolicy,
  type RollbackTarget,
} from '../../../chain/replan-policy.ts';
import type { ReplanDecision, Stop } from '../../../log/events.ts';
import { inRowOrder } from '../../../log/rows.ts';
import { describe, message, verbatim, worded } from '../../../messages/index.ts';
import type { Message } from '../../../messages/wording.ts';
import { createEffects, findTool } from '../effects.ts';
import { abortStop, type EndedStep, type ChainLevel } from '../level.ts';
import { createRecall } from '../recall.ts';
import { byNumber } from '../steering.ts';
import { StepLifetime } from '../step-lifetime.ts';
import type { RollbackPoint, Timeline, Wave } from '../timeline.ts';
import { charge, noCounts } from './budgets.ts';
import { askChecker, type CheckerInput } from './checkers.ts';
import { checkpointsOf, feedbackAfter, momentOf, targetFor } from './targets.ts';
import { tally, type CheckerVote } from './votes.ts';

export interface Replanner {
  missingChecker(): Stop | undefined;
  /** May take the timeline back. Returns why the chain must stop, if it must. */
  review(wave: Wave): Promise<Stop | undefined>;
}

interface Ruling {
  action: ReplanAction;
  target: RollbackTarget | null;
  note?: Message;
  budgetExhausted?: boolean;
  rollback?: { to: RollbackPoint; feedback: string[] };
}

function isJudged({ step, execution }: EndedStep, policy: ReplanPolicy): boolean {
  const { evaluate_after_step, evaluate_after_failure } = policy.trigger;
  return (
    (execution.status === 'succeeded' ? evaluate_after_step : evaluate_after_failure) &&
    watchesStep(policy, step)
  );
}

export function createReplanner(level: ChainLevel, policy: ReplanPolicy, timeline: Timeline): Replanner {
  const { run } = level;
  let counts = noCounts;
  let sequence = 0;

  function inputFor({ execution }: EndedStep): CheckerInput {
    const produced = execution.outcome ?? execution.failure;
    const checkpoints = checkpointsOf(timeline).map(({ step }) => step);
    return {
      step_number: execution.step,
      step_title: execution.title,
      step_type: execution.stepType,
      step_success: execution.status === 'succeeded',
      step_result: produced?.result ?? '',
      step_result_data: produced?.data ?? null,
      step_error: execution.failure?.message ?? null,
      history: [...timeline.state.history()],
      recent_errors: inRowOrder(timeline.progress.rows.values()).flatMap((row) => row.failure?.message ?? []),
      checkpoint_names: checkpoints.map(checkpointName),
      checkpoint_steps: checkpoints.map((step) => step.number),
      budget_snapshot: counts.usage,
      metadata: { step_results_total: timeline.progress.rows.size },
    };
  }

  async function collectVotes(judged: EndedStep): Promise<CheckerVote[]> {
    const { id } = judged.execution;
    const lifetime = new StepLifetime(level.signal);
    const hearing = {
      judged: judged.execution,
      input: () => inputFor(judged),
      effects: createEffects(level, id, lifetime, createRecall(run, id, { judging: true })),
      language: run.inputs.language,
      defaultSettings: level.chain.default_llm_config,
    };
    const votes: CheckerVote[] = [];
    for (const checker of policy.checkers)
      votes.push({ checker_name: checker.name, ...(await askChecker(checker, hearing)) });
    await lifetime.close();
    return votes;
  }

  function rule(chosen: CheckerVote | undefined, { step }: EndedStep): Ruling {
    if (!chosen) return { action: 'continue', target: null };
    const target = targetFor(chosen, policy);
    const { counts: charged, exceeded, endless } = charge(counts, step.number, target, policy.budgets);
    if (exceeded || endless) {
      const note = exceeded
        ? message('replan-budget-spent', { budget: exceeded })
        : message('replan-endless');
      const fails = endless || policy.budgets.fail_on_budget_exhaustion;
      return {
        action: fails ? 'fail' : 'continue',
        target: fails ? target : null,
        note,
        budgetExhausted: true,
      };
    }
    counts = charged;
    if (!target) return { action: 'fail', target, note: chosen.about ?? verbatim(chosen.reason) };
    const to = momentOf(target, step, timeline);
    if (!to)
      return {
        action: 'fail',
        target,
        note: message('replan-no-target', {
          kind: target.target_type,
          target: String(target.checkpoint_name ?? target.step_number),
        }),
      };
    const feedback = [
      ...new Set([chosen.reason, ...chosen.regeneration_hints].map((text) => text.trim()).filter(Boolean)),
    ];
    return { action: chosen.action, target, rollback: { to, feedback } };
  }

  function decide(judged: EndedStep, votes: CheckerVote[]): { ruling: Ruling; decision: ReplanDecision } {
    const { cast, chosen, mandatorySatisfied } = tally(votes, policy.aggregation);
    const ruling = rule(chosen, judged);
    const decision: ReplanDecision = {
      sequence: ++sequence,
      step_number: judged.step.number,
      step_title: judged.step.title,
      checker_votes: votes.map(({ about: _about, ...vote }) => vote),
      aggregation: {
        strategy: policy.aggregation.strategy,
        triggered: chosen !== undefined,
        trigger_count: cast.length,
        total_count: votes.length,
        mandatory_satisfied: mandatorySatisfied,
        selected_checker: chosen?.checker_name ?? null,
        selected_action: ruling.action,
      },
      final_action: ruling.action,
      rollback_target: ruling.target,
      feedback_passed: ruling.rollback?.feedback ?? [],
      triggering_checkers: cast.map((vote) => vote.checker_name),
      budget_usage: counts.usage,
      budget_exhausted: ruling.budgetExhausted ?? false,
      note: ruling.note ? describe(ruling.note, 'terminal') : '',
    };
    return { ruling, decision };
  }

  /** Undefined if the run was stopped while the checkers were being asked. */
  async function judge(judged: EndedStep): Promise<Ruling | undefined> {
    const { id, decision: before } = judged.execution;
    // A resumed run keeps its decisions, but asks again where it had failed: the checker may only have been unreachable.
    const recordedVotes = before?.final_action === 'fail' ? undefined : before?.checker_votes;
    const votes: CheckerVote[] = recordedVotes ?? (await collectVotes(judged));
    if (level.signal.aborted) return undefined;
    const { ruling, decision } = decide(judged, votes);
    const undone = ruling.rollback ? timeline.executionsAfter(ruling.rollback.to) : [];
    // A step with a secret runs again on resume, and must be marked as undone again.
    if (!recordedVotes || undone.some((execution) => !execution.rolledBack)) {
      run.journal.emit({
        type: 'replan-decided',
        execution: id,
        decision,
        remarks: { note: ruling.note, votes: votes.map(({ about }) => about ?? null) },
        undone: undone.map((execution) => execution.id),
      });
    }
    return ruling;
  }

  return {
    missingChecker() {
      const missing = policy.checkers.find(
        (checker) => checker.type === 'registered' && !findTool(level, checker.name),
      );
      return (
        missing && {
          reason: 'error',
          ...worded(message('stop-checker-missing', { name: missing.name })),
        }
      );
    },

    async review(wave) {
      timeline.feedback = feedbackAfter(wave);
      for (const judged of byNumber(wave.ran.filter((ended) => isJudged(ended, policy)))) {
        const ruling = await judge(judged);
        const { number } = judged.step;
        if (!ruling) return abortStop(level);
        if (ruling.action === 'fail')
          return {
            reason: 'replan',
            step: number,
            ...worded(
              ruling.note ? message('stop-replan-because', { cause: ruling.note }) : message('stop-replan'),
            ),
          };
        if (!ruling.rollback) continue;
        const { to, feedback } = ruling.rollback;
        const pending = [...new Set([...(to.feedback.get(number) ?? []), ...feedback])];
        timeline.goBackTo({ ...to, feedback: new Map(to.feedback).set(number, pending) });
        break;
      }
      return undefined;
    },
  };
}
