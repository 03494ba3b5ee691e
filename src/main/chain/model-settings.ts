import { z } from 'zod';
import { boolean, dictionary, fields, integer, number, optional, prose, seconds } from './fields.ts';

const shape = {
  model: optional(z.string()),
  temperature: optional(number(z.number().min(0).max(2))),
  max_tokens: optional(integer()),
  timeout: optional(seconds),
  token_budget_warning: optional(integer(1)),
  execution_mode: z.enum(['fast', 'self_critic']).default('fast'),
  use_message_history: boolean.default(false),
  self_critic_evaluators: z.array(z.string()).min(1).default(['llm']),
  self_critic_max_revisions: integer(0).default(1),
  self_critic_instruction: prose.default(''),
  self_critic_disapprove_feedback: dictionary(z.string()).default({}),
};

const choiceKeys = ['model', 'temperature', 'max_tokens'] as const;
const whenCritic = { execution_mode: ['self_critic'] };

/** An `llm_config`. */
export const llmConfigSchema = fields(shape, [
  ...choiceKeys,
  'execution_mode',
  { key: 'self_critic_instruction', when: whenCritic },
  { key: 'self_critic_max_revisions', when: whenCritic },
]);

/** The same keys where they only choose a model, as in `default_llm_config`. */
export const modelChoiceSchema = fields(shape, [...choiceKeys]);

export type LlmConfig = z.output<typeof llmConfigSchema>;

export const reasoningEfforts = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;
export type ReasoningEffort = (typeof reasoningEfforts)[number];

/** With no `max_tokens`, a reply is stopped at about this many tokens, its reasoning included. */
export const defaultReplyLimit = 32_000;

export interface ModelSettings {
  model: string;
  temperature: number;
  max_tokens: number | null;
}

/** Settings of which any may be unset. */
export type ModelChoice =
  { readonly [Key in keyof ModelSettings]?: ModelSettings[Key] | null } | null | undefined;

/** Each setting from the first choice that has it, else from the run. */
export function chooseSettings(choices: readonly ModelChoice[], run: ModelSettings): ModelSettings {
  return choices.reduceRight<ModelSettings>(
    (settings, choice) => ({
      model: choice?.model || settings.model,
      temperature: choice?.temperature ?? settings.temperature,
      max_tokens: choice?.max_tokens ?? settings.max_tokens,
    }),
    run,
  );
}
