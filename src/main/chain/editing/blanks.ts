// What new chains and steps start as. They hold every key that CARL requires, even where Reprise has a default.
import { reachable } from '../graph.ts';
import { own, type JsonObject } from '../json.ts';
import { stepsOf, type WrittenStep } from './steps.ts';

const firstFormat = 1;
const formatWithNesting = 11;
const nestedKeys = ['sub_chain', 'agents', 'base_step'];

export const blankChain = (): JsonObject => ({
  format_version: firstFormat,
  metadata: { care: { generated_by: 'user' } },
  steps: [],
});

export const blankNestedChain = (): JsonObject => ({ format_version: formatWithNesting, steps: [] });

export const blankBaseStep = (title: string): JsonObject => ({ number: 1, title, step_type: 'llm', aim: '' });

/** The format for a chain that has never been saved: the oldest that can hold it. One that its author chose stays. */
export function withFirstFormat(chain: JsonObject): JsonObject {
  const written = chain.format_version ?? firstFormat;
  if (written !== firstFormat && written !== formatWithNesting) return chain;
  const isNested = stepsOf(chain).some((step) => nestedKeys.some((key) => step.written[key]));
  const format = isNested ? formatWithNesting : firstFormat;
  return chain.format_version === format ? chain : { ...chain, format_version: format };
}

const bookkeeping = ['conditional', 'evaluation', 'memory'];

/** The step whose result a follower of this one would want: the nearest that does more than steer, judge or store. */
export function resultBehind(chain: JsonObject, { number }: WrittenStep): number | undefined {
  const steps = new Map(stepsOf(chain).map((step) => [step.number, step]));
  const above = reachable(number, (from) => steps.get(from)?.dependencies ?? []);
  return [number, ...above].find((one) => !bookkeeping.includes(steps.get(one)?.type ?? ''));
}

export interface StepSeed {
  title: string;
  /** The step that it follows. */
  after?: number;
  /** The step whose result it works on. Without one, it works on the task. */
  source?: number;
  /** Texts for the prompts that may not be empty, in the author's language. */
  wording: { roles: string[]; debateJudge: string; routing: string };
}

function ownKeys(type: string, { title, source: read, wording }: StepSeed): JsonObject {
  const source = read === undefined ? '$outer_context' : `$steps.${read}.result`;
  const server = { server_name: 'server', transport: 'stdio' };
  const configs: Record<string, JsonObject> = {
    tool: { tool_name: '' },
    memory: { operation: 'write', memory_key: '', value_source: source },
    transform: { transform_type: 'format', input_key: source, output_format: '{input}' },
    conditional: { condition_context_key: source, branches: [] },
    structured_output: { input_source: source, output_schema: { type: 'object', properties: {} } },
    evaluation: {
      evaluates_step: read ?? 1,
      input_source: source,
      evaluation_method: 'llm',
      criteria: [''],
    },
    debate: { roles: wording.roles, judge_prompt: wording.debateJudge },
    supervisor: { routing_prompt: wording.routing },
    agent_skill: { skill: '', task: '' },
    mcp: { server, tool_name: '' },
    mcp_resource: { server, resource_uri: '' },
    tool_discovery: { source: {} },
  };
  const nested: Record<string, JsonObject> = {
    agent_handoff: { sub_chain: blankNestedChain() },
    supervisor: { agents: {} },
    parallel_sampling: { base_step: blankBaseStep(title) },
  };
  return type === 'llm' ? { aim: '' } : { step_config: own(configs, type) ?? {}, ...own(nested, type) };
}

/** Its number is given when it is inserted. */
export function blankStep(type: string, seed: StepSeed): JsonObject {
  const dependencies = seed.after === undefined ? [] : [seed.after];
  return { number: 0, title: seed.title, step_type: type, dependencies, ...ownKeys(type, seed) };
}
