// CARL's result, read for display. Scripts write these files too, so a missing or ill-typed value is never a fault.
import { z } from 'zod';
import { defaultStepType } from '../../../chain/chain.ts';
import { isJsonObject, type Json } from '../../../chain/json.ts';

export const text = z.string().catch('');
/** Null unless it is a finite number from 0. */
export const amount = z.number().min(0).max(Number.MAX_SAFE_INTEGER).nullable().catch(null);
const flag = z.boolean().catch(false);

export function object<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.preprocess((value) => (isJsonObject(value) ? value : {}), z.object(shape)).prefault({});
}

/** Items that do not fit are left out. */
function list<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  const fitting = (items: unknown[]): Item[] => items.flatMap((value) => item.safeParse(value).data ?? []);
  return z.array(z.unknown()).catch([]).transform(fitting);
}

const tokenUsage = object({ prompt: amount, completion: amount, total: amount });

const rowSchema = z.object({
  step_number: z.int().nullable().catch(null),
  step_title: text,
  step_type: text.transform((type) => type.replace(/^StepType\./, '').toLowerCase() || defaultStepType),
  success: flag,
  skipped: flag,
  result: text,
  result_data: z.custom<Json>().default(null),
  error_message: text,
  execution_time: amount,
  token_usage: tokenUsage,
  metrics: z.record(z.string(), z.number().nullable().catch(null)).catch({}),
  profiling: object({ batch_index: z.int().min(0).nullable().catch(null), cache_hit: flag }),
  model: text,
  updated_history: list(z.string()),
});

export const resultSchema = object({
  _full: z.boolean().nullable().catch(null),
  success: flag,
  total_execution_time: amount,
  token_usage: tokenUsage,
  step_results: list(rowSchema),
  history: list(z.string()),
  replan_events: list(
    z.object({ step_number: z.int(), final_action: text, feedback_passed: list(z.string()), note: text }),
  ),
  metadata: object({
    cancelled: flag,
    replan: object({ failed: flag, failure_reason: text }),
    terminated: z.object({ step_number: z.number(), reason: text }).optional().catch(undefined),
  }),
  context_metadata: object({
    loop_iteration_history: z.record(z.string(), list(object({ results: list(rowSchema) }))).catch({}),
  }),
  trace: object({ executed_at: text }),
});

export type ImportedStepRow = z.output<typeof rowSchema>;
export type ImportedResult = z.output<typeof resultSchema>;
