import { z } from 'zod';
import { refusedAs } from './faults.ts';
import { anyObject, boolean, fields, integer, number, optional, prose, stepNumber } from './fields.ts';
import { isJsonObject } from './json.ts';

/** Weakest first. */
export const replanActions = [
  'continue',
  'retry_current_step',
  'replan_from_checkpoint',
  'restart_chain',
  'fail',
] as const;
export type ReplanAction = (typeof replanActions)[number];

const action = z.enum(replanActions);
const texts = z.array(z.string()).default([]);
const confidence = number(z.number().min(0).max(1));

const targetSchema = fields({
  target_type: z.enum([
    'chain_start',
    'current_step',
    'step_number',
    'named_checkpoint',
    'nearest_checkpoint',
  ]),
  checkpoint_name: optional(z.string()),
  step_number: optional(stepNumber),
  reason: z.string().default(''),
})
  .refine((target) => target.target_type !== 'named_checkpoint' || target.checkpoint_name, {
    path: ['checkpoint_name'],
    ...refusedAs('fault-required-for-checkpoint'),
  })
  .refine((target) => target.target_type !== 'step_number' || target.step_number !== null, {
    path: ['step_number'],
    ...refusedAs('fault-required-for-step'),
  });

/** A verdict is no part of a chain file, so a null in it is a value and does not count as absent. */
export const verdictSchema = z.object({
  action: action.default('continue'),
  reason: z.string().default(''),
  confidence: optional(confidence),
  suggested_target: optional(targetSchema),
  regeneration_hints: texts,
  metadata: anyObject.default({}),
});

const ruleChecker = z.object({
  type: z.literal('rule_based'),
  name: z.string().default('rule_based'),
  confidence: confidence.default(0.9),
  trigger_on_failed_step: boolean.default(true),
  action_on_failure: action.default('retry_current_step'),
  rollback_target_on_failure: optional(targetSchema),
  feedback_on_failure: texts,
  error_substrings: texts,
  result_substrings: texts,
  action_on_match: action.default('replan_from_checkpoint'),
  rollback_target_on_match: optional(targetSchema),
  feedback_on_match: texts,
});

const modelOnlyKeys = {
  model: optional(z.string()),
  temperature: optional(number(z.number().min(0).max(2))),
  max_tokens: optional(integer(1)),
  retries: integer(1).default(1),
  prompt_template: optional(prose),
  history_entries: integer(0).default(6),
  error_entries: integer(0).default(4),
  parse_error_action: action.default('fail'),
};
const modelChecker = z.object({
  type: z.literal('llm'),
  name: z.string().default('llm_replan'),
  ...modelOnlyKeys,
});

const toolChecker = z.object({ type: z.literal('registered'), name: z.string() });

function withCheckerType(checker: unknown): unknown {
  if (!isJsonObject(checker)) return checker;
  const type = Object.keys(modelOnlyKeys).some((key) => key in checker) ? 'llm' : 'rule_based';
  return { type, ...Object.fromEntries(Object.entries(checker).filter(([, value]) => value !== null)) };
}

const checkerSchema = z.preprocess(
  withCheckerType,
  z.discriminatedUnion('type', [ruleChecker, modelChecker, toolChecker]),
);

export const replanPolicySchema = fields(
  {
    enabled: boolean.default(true),
    checkers: z.array(checkerSchema).default([]),
    trigger: fields({
      evaluate_after_step: boolean.default(true),
      evaluate_after_failure: boolean.default(true),
      checkpoint_only: boolean.default(false),
      step_numbers: z.array(stepNumber).default([]),
      step_types: texts,
    }).prefault({}),
    aggregation: fields({
      strategy: z.enum(['any', 'all', 'k_of_n', 'mandatory_plus_k_of_rest']).default('any'),
      k: integer(1).default(1),
      mandatory_checkers: texts,
      action_selection: z.enum(['priority', 'highest_confidence']).default('priority'),
    }).prefault({}),
    budgets: fields({
      max_replans_per_chain: integer(0).default(3),
      max_replans_per_step: integer(0).default(2),
      max_visits_per_checkpoint: integer(0).default(3),
      max_same_rollback_target_repeats: integer(0).default(2),
      fail_on_budget_exhaustion: boolean.default(true),
    }).prefault({}),
    default_checkpoint_target: targetSchema.prefault({ target_type: 'nearest_checkpoint' }),
  },
  ['enabled', 'checkers'],
);

export type ReplanPolicy = z.output<typeof replanPolicySchema>;
export type Checker = z.output<typeof checkerSchema>;
export type Verdict = z.output<typeof verdictSchema>;
export type RollbackTarget = z.output<typeof targetSchema>;

/** The chain's policy, if it is enabled and has a checker. */
export function activePolicy({
  replan_policy: policy,
}: {
  replan_policy: ReplanPolicy | null;
}): ReplanPolicy | undefined {
  return policy?.enabled && policy.checkers.length > 0 ? policy : undefined;
}

/** Whether the policy judges this step, leaving aside whether it succeeded. */
export function watchesStep(
  { trigger }: ReplanPolicy,
  step: { number: number; step_type: string; checkpoint: boolean; replan_enabled: boolean | null },
): boolean {
  const listed = <Item>(list: Item[], item: Item): boolean => list.length === 0 || list.includes(item);
  return (
    step.replan_enabled !== false &&
    (step.checkpoint || !trigger.checkpoint_only) &&
    listed(trigger.step_numbers, step.number) &&
    listed(trigger.step_types, step.step_type)
  );
}
