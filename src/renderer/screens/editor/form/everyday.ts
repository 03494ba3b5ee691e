// Which fields a form shows at once. The others are folded away under "More settings".
import type { Fields } from '../../../../main/chain/editing/form.ts';
import { jsonEqual, own, type Json, type JsonObject } from '../../../../main/chain/json.ts';

type Choose = (value: JsonObject) => (string | false)[];

const modelSettings: Choose = (config) => [
  'model',
  'temperature',
  'max_tokens',
  ...(config.execution_mode === 'self_critic'
    ? ['execution_mode', 'self_critic_instruction', 'self_critic_max_revisions']
    : ['execution_mode']),
];

/** By step type, or by the key of a group. */
const everyday: Record<string, Choose> = {
  llm: () => ['aim', 'stage_action', 'reasoning_questions'],
  structured_output: () => ['input_source', 'instruction', 'output_schema'],
  evaluation: ({ on_fail }) => [
    'evaluates_step',
    'input_source',
    'evaluation_method',
    'criteria',
    'on_fail',
    on_fail === 'retry_with_feedback' && 'max_retries',
  ],
  tool: () => ['tool_name', 'input_mapping'],
  memory: ({ operation }) => [
    'operation',
    operation === 'list' ? 'namespace' : 'memory_key',
    (operation === 'write' || operation === 'append') && 'value_source',
    operation === 'read' && 'default_value',
  ],
  transform: ({ transform_type: type }) => [
    'input_key',
    'transform_type',
    (type === 'extract' || type === 'filter') && 'expression',
    type === 'format' && 'output_format',
    type === 'map' && 'map_template',
  ],
  conditional: () => ['condition_context_key', 'branches', 'default_step'],
  human_input: () => ['prompt', 'prompt_input_mapping', 'output_memory_key'],
  debate: () => ['task_source', 'roles', 'rounds', 'judge_prompt'],
  parallel_sampling: ({ aggregation = 'majority_vote' }) => [
    'n_samples',
    'aggregation',
    aggregation !== 'majority_vote' && 'judge_prompt',
  ],
  agent_handoff: () => ['input_mapping', 'output_memory_key'],
  supervisor: () => ['task_source', 'routing_prompt', 'fallback_agent'],
  agent_skill: () => ['skill', 'task', 'execution_mode', 'input_mapping'],
  mcp: () => ['server', 'tool_name', 'arguments', 'argument_mapping'],
  mcp_resource: () => ['server', 'resource_uri', 'output_memory_key'],
  tool_discovery: () => ['source', 'output_memory_key'],
  server: ({ transport }) => [
    'server_name',
    'transport',
    ...(transport === 'http' || transport === 'sse' ? ['url', 'headers'] : ['command', 'args']),
  ],
  source: () => ['module'],
  replan_policy: () => ['enabled', 'checkers'],
  llm_config: modelSettings,
  default_llm_config: () => ['model', 'temperature', 'max_tokens'],
  judge_llm_config: () => ['model', 'temperature', 'max_tokens'],
  role_llm_configs: () => ['model', 'temperature', 'max_tokens'],
};

/** The everyday keys in their order, then the rest in the schema's. Where none is singled out, all are everyday. */
export function splitKeys(
  owner: string,
  keys: readonly string[],
  value: JsonObject,
): [first: string[], rest: string[]] {
  const chosen = own(everyday, owner)?.(value) ?? keys;
  const first = chosen.filter((key) => key !== false).filter((key) => keys.includes(key));
  return [first, keys.filter((key) => !first.includes(key))];
}

/** How many of the keys hold something other than their default. */
export function countSet(fields: Fields, keys: readonly string[], object: JsonObject): number {
  const isEmpty = (value: Json): boolean => value === null || value === '' || jsonEqual(value, []);
  return keys.filter(
    (key) => !isEmpty(own(object, key) ?? null) && !jsonEqual(object[key], fields[key]?.default),
  ).length;
}
