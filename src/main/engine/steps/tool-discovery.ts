import { z } from 'zod';
import { refusedAs } from '../../chain/faults.ts';
import { anyJson, boolean, code, fields, number, optional } from '../../chain/fields.ts';
import { jsonEqual } from '../../chain/json.ts';
import type { DiscoveredTool } from '../../log/outcome.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import { historyEntry } from '../history-entry.ts';
import { textOrder } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';

const sourceSchema = fields(
  {
    module: optional(z.string()),
    name_prefix: z.string().default(''),
    tag: z.string().default(''),
    strip_prefix: boolean.default(false),
    tools: optional(anyJson),
    git_url: optional(code),
    git_ref: optional(z.string()),
    git_subdirectory: optional(z.string()),
    module_file: optional(code),
    function: optional(z.string()),
    sha256: optional(anyJson),
  },
  ['module'],
).refine(
  ({ module, git_url, tools }) => module !== null || git_url !== null || jsonEqual(tools, {}),
  refusedAs('fault-no-module'),
);

const schema = fields({
  step_config: fields(
    {
      source: sourceSchema,
      output_memory_key: code.default(''),
      tool_timeout: optional(number()),
    },
    ['source', 'output_memory_key'],
  ),
});

const namespace = 'tools';

type Own = z.output<typeof schema>;

async function discover(
  { source, tool_timeout }: Own['step_config'],
  context: StepContext,
): Promise<DiscoveredTool[]> {
  const { module, git_url: url, name_prefix: prefix, tag } = source;
  if (url !== null) throw new RepriseError(finding('discovery-from-git', { url }));
  if (module === null) return [];
  const functions = await context.perform({ kind: 'discovery', name: module, request: {} }, (signal) =>
    context.ports.tools.discover(module, signal),
  );
  return functions
    .filter(({ name, tags }) => name.startsWith(prefix) && (!tag || tags.includes(tag)))
    .map(({ name, ignoresTimeout }) => ({
      name: source.strip_prefix ? name.slice(prefix.length) : name,
      module,
      exportName: name,
      timeout: ignoresTimeout ? null : tool_timeout,
    }));
}

export const toolDiscoveryStep: StepType<Own> = {
  traits: { family: 'outside', stores: { keyIn: 'output_memory_key', namespace } },
  blank: () => ({ step_config: { source: {} } }),
  schema,

  needs({ own }) {
    const { source, output_memory_key: key } = own.step_config;
    return {
      modules: source.module === null ? [] : [source.module],
      writes: key ? [{ action: 'write', namespace, key }] : [],
      waves: 'tool_discovery',
    };
  },

  check: ({
    own: {
      step_config: { source },
    },
  }) => (source.git_url === null ? [] : [finding('discovery-from-git', { url: source.git_url })]),

  async run(step, context) {
    const key = step.own.step_config.output_memory_key;
    const tools = await discover(step.own.step_config, context);
    const names = tools.map(({ name }) => name).toSorted(textOrder);
    const result = `Discovered ${names.length} tool(s): ${names.join(', ')}`;
    return {
      result,
      summary: message('did-discover', { count: names.length, names: names.join(', ') }),
      data: { tool_names: names },
      entry: historyEntry(step, 'en', { body: result }),
      changes: key ? [{ action: 'write', namespace, key, value: names }] : [],
      tools: tools.filter(({ name }) => !context.findTool(name)),
    };
  },
};
