// The typed view of a chain document: the keys that every chain and every step has, under CARL's names.
import { z } from 'zod';
import { chainToolsSchema, type ChainToolTerms } from './chain-tools.ts';
import { refusedAs } from './faults.ts';
import { anyObject, boolean, fields, integer, optional, reference, seconds, stepNumber } from './fields.ts';
import type { JsonObject } from './json.ts';
import { modelChoiceSchema } from './model-settings.ts';
import { replanPolicySchema } from './replan-policy.ts';

export const newestKnownFormat = 15;
/** From this format on, conditions hold references, and tool steps are stricter and parse JSON text. */
export const strictFormat = 13;
/** The format's type for a step that names none, and for a step inside a step. */
export const defaultStepType = 'llm';
export const maxNesting = 8;
export const maxSteps = 50_000;

export const searchStrategy = z.enum(['substring', 'vector']);

export const chainSchema = fields({
  format_version: integer().default(0),
  metadata: anyObject.default({}),
  max_workers: z.union([z.literal('auto'), integer(1)], refusedAs('fault-workers')).default(3),
  timeout: optional(seconds),
  fail_fast: optional(boolean),
  replan_policy: optional(replanPolicySchema),
  default_llm_config: optional(modelChoiceSchema),
  search_config: optional(
    fields({
      strategy: searchStrategy.default('substring'),
      substring_config: optional(anyObject),
      vector_config: optional(anyObject),
    }),
  ),
  step_groups: z
    .array(
      fields({ name: z.string().default(''), steps: z.array(stepNumber), llm_config: anyObject.default({}) }),
    )
    .default([]),
  chain_tools: chainToolsSchema,
  max_injections: integer(0).default(50),
  trace_name: optional(z.string()),
  session_id: optional(z.string()),
  system_prompt: z.string().nullable().default(null).catch(null),
});

export const commonStepSchema = fields({
  number: integer(),
  title: z.string(),
  step_type: z.string().default(defaultStepType),
  dependencies: z.array(stepNumber).default([]),
  triggered_by: z.array(z.string()).default([]),
  timeout: optional(seconds),
  loop_back_to: optional(stepNumber),
  loop_config: fields({
    condition_key: reference.default(''),
    max_iterations: integer(1).default(10),
    negate_condition: boolean.default(false),
  }).prefault({}),
  cache: optional(fields({ ttl: optional(integer(1)), key: optional(reference) })),
  metrics: z.array(anyObject).default([]),
  checkpoint: boolean.default(false),
  checkpoint_name: optional(z.string()),
  replan_enabled: optional(boolean),
  /** Reprise's own key, which CARL ignores: the only attached files that the step's prompts show. */
  visible_files: optional(z.array(z.string())),
});

/** `Own` is what the step's type makes of its own keys. */
export interface Step<Own = unknown> extends z.output<typeof commonStepSchema> {
  own: Own;
  /** The step's JSON under the proper spellings, with its group's `llm_config` filled in. */
  json: JsonObject;
  /** The keys that were read under a spelling which CARL does not know. */
  looseSpellings: string[];
  /** Its index in `steps`. */
  position: number;
  /** The chains that it holds. Each has a name if the step picks among them. */
  nested: readonly { name?: string; chain: Chain }[];
  /** The step that it holds. */
  inner?: Step;
}

export interface Chain extends z.output<typeof chainSchema> {
  /** The JSON as it came, unknown keys included. Everything else here is derived from it. */
  document: JsonObject;
  steps: Step[];
  /** Those of `chain_tools` that hold a chain. */
  tools: ChainTool[];
}

export type ChainTool = ChainToolTerms & { chain: Chain };

export function nestedChains(step: Step): Chain[] {
  return step.nested.map(({ chain }) => chain);
}

/**
 * Every step at every depth, with the chain that it is in. Each is followed by the steps of its nested chains.
 * The chains that are offered as tools come last. They share neither the run's task nor its memory.
 */
export function* allSteps(chain: Chain, { withTools = true } = {}): Generator<[step: Step, owner: Chain]> {
  for (const step of chain.steps) {
    yield [step, chain];
    for (const nested of nestedChains(step)) yield* allSteps(nested, { withTools });
  }
  if (withTools) for (const tool of chain.tools) yield* allSteps(tool.chain);
}

export function checkpointName(step: Step): string {
  return step.checkpoint_name || `step_${step.number}`;
}
