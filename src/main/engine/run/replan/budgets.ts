import type { ReplanPolicy, RollbackTarget } from '../../../chain/replan-policy.ts';
import type { BudgetUsage } from '../../../log/events.ts';

/** A policy that sets no limit gets one, or it could go round for ever. */
export const mostRollbacks = (budgets: ReplanPolicy['budgets']): number =>
  budgets.max_replans_per_chain || 100;

export interface ReplanCounts {
  usage: BudgetUsage;
  lastKey?: string;
}

export const noCounts: ReplanCounts = {
  usage: { chain_replans: 0, per_step_replans: {}, target_visits: {}, same_target_streak: 0 },
};

function keyOf(target: RollbackTarget | null): string {
  if (target?.target_type === 'named_checkpoint') return `named:${target.checkpoint_name}`;
  return target?.target_type === 'step_number'
    ? `step:${target.step_number}`
    : (target?.target_type ?? 'none');
}

export interface BudgetCharge {
  counts: ReplanCounts;
  /** The budget that the new counts pass, if any. */
  exceeded: string | undefined;
  endless: boolean;
}

export function charge(
  { usage, lastKey }: ReplanCounts,
  step: number,
  target: RollbackTarget | null,
  budgets: ReplanPolicy['budgets'],
): BudgetCharge {
  const key = keyOf(target);
  const next = {
    max_replans_per_chain: usage.chain_replans + 1,
    max_replans_per_step: (usage.per_step_replans[step] ?? 0) + 1,
    max_visits_per_checkpoint: (usage.target_visits[key] ?? 0) + 1,
    max_same_rollback_target_repeats: key === lastKey ? usage.same_target_streak + 1 : 1,
  };
  const names = Object.keys(next) as (keyof typeof next)[];
  return {
    counts: {
      lastKey: key,
      usage: {
        chain_replans: next.max_replans_per_chain,
        per_step_replans: { ...usage.per_step_replans, [step]: next.max_replans_per_step },
        target_visits: { ...usage.target_visits, [key]: next.max_visits_per_checkpoint },
        same_target_streak: next.max_same_rollback_target_repeats,
      },
    },
    exceeded: names.find((name) => budgets[name] > 0 && next[name] > budgets[name]),
    endless: budgets.max_replans_per_chain === 0 && next.max_replans_per_chain > mostRollbacks(budgets),
  };
}
