import { z } from 'zod';
import { searchStrategy } from '../../chain/chain.ts';
import { refusedAs } from '../../chain/faults.ts';
import { anyObject, fields, integer, optional } from '../../chain/fields.ts';
import type { Json } from '../../chain/json.ts';
import { llmConfigSchema } from '../../chain/model-settings.ts';
import { pythonText } from '../python/text.ts';

const listAsLines = (value: unknown): unknown =>
  Array.isArray(value) ? value.map((item: Json) => `- ${pythonText(item)}`).join('\n') : value;

const textOrList = (text: z.ZodString): z.ZodType<string> =>
  z.preprocess(listAsLines, text.meta({ role: 'prose', takesLines: true }));

const contextQuery = z.union(
  [
    z.string(),
    fields({
      query: z.string(),
      search_strategy: optional(searchStrategy),
      search_config: optional(anyObject),
    }),
  ],
  refusedAs('fault-not-query'),
);

export type ContextQuery = z.output<typeof contextQuery>;

/** The keys that say how a step's own requests are sent. They sit on the step, not in `step_config`. */
export const requestFields = { llm_config: optional(llmConfigSchema), retry_max: optional(integer()) };

export const llmFields = fields(
  {
    aim: textOrList(z.string().min(1)),
    stage_action: textOrList(z.string()).default(''),
    reasoning_questions: textOrList(z.string()).default(''),
    example_reasoning: textOrList(z.string()).default(''),
    step_context_queries: z.array(contextQuery).default([]),
    ...requestFields,
  },
  ['aim', 'stage_action', 'reasoning_questions'],
);

export type LlmFields = z.output<typeof llmFields>;

export const textKeys = ['aim', 'stage_action', 'reasoning_questions', 'example_reasoning'] as const;

export type Mode = 'fast' | 'self_critic' | 'messages';

export function modeOf({ llm_config }: LlmFields): Mode {
  return llm_config?.use_message_history ? 'messages' : (llm_config?.execution_mode ?? 'fast');
}

/** The one evaluator that is not a tool. */
export const modelEvaluator = 'llm';
