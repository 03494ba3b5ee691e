import pLimit from 'p-limit';
import { z } from 'zod';
import { refusedAs } from '../../chain/faults.ts';
import {
  code,
  dictionary,
  fields,
  integer,
  notBlank,
  number,
  optional,
  pythonIdentifier,
  seconds,
  toolName,
} from '../../chain/fields.ts';
import type { Json, JsonObject } from '../../chain/json.ts';
import { blankSource } from '../../chain/step-traits.ts';
import type { MemoryChange } from '../../log/outcome.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { finding } from '../../messages/findings/index.ts';
import { message, unworded } from '../../messages/index.ts';
import { StepFailure } from '../errors.ts';
import { historyEntry } from '../history-entry.ts';
import { shortened } from '../python/findings.ts';
import { jsonText, sortedJson } from '../python/text.ts';
import { checkArguments, checkListSource, mappedReferences } from '../sources.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';

const source = z
  .string()
  .regex(
    /^\$(outer_context$|(outer_context|memory|steps|metadata|event)\.)/,
    refusedAs('fault-not-data-source'),
  )
  .meta({ role: 'reference' });

const shape = fields(
  {
    items_source: source,
    tool_name: toolName.regex(/\S/, refusedAs('fault-empty')).meta({ role: 'tool-name' }),
    item_parameter: code.default('item'),
    index_parameter: optional(code),
    input_mapping: dictionary(source).default({}),
    max_items: integer(1).default(1000),
    max_concurrency: number(z.int().min(1).max(256)).default(8),
    item_timeout_seconds: seconds.default(30),
    output_memory_key: optional(notBlank),
    output_namespace: notBlank.default('map'),
  },
  ['items_source', 'tool_name', 'item_parameter', 'input_mapping'],
);

type Config = z.output<typeof shape>;

function argumentNames(config: Config): { name: string; path: string[] }[] {
  return [
    { name: config.item_parameter, path: ['item_parameter'] },
    ...(config.index_parameter === null ? [] : [{ name: config.index_parameter, path: ['index_parameter'] }]),
    ...Object.keys(config.input_mapping).map((name) => ({ name, path: ['input_mapping', name] })),
  ];
}

const configSchema = shape.superRefine((config, { issues }) => {
  const taken = new Set<string>();
  for (const { name, path } of argumentNames(config)) {
    const isName = pythonIdentifier.safeParse(name).success;
    if (!isName || taken.has(name))
      issues.push({
        code: 'custom',
        input: name,
        path,
        ...refusedAs(isName ? 'fault-argument-twice' : 'fault-not-name'),
      });
    taken.add(name);
  }
});

type ItemEnd = Awaited<ReturnType<StepContext['tryTool']>>;

function itemsOf({ items_source, max_items: limit }: Config, context: StepContext): Json[] {
  const items = context.resolve(items_source);
  if (!Array.isArray(items))
    throw new RepriseError('map-needs-list', { source: items_source, found: shortened(jsonText(items)) });
  if (items.length > limit) throw new RepriseError('map-too-many', { count: items.length, limit });
  return items;
}

function callForEach(items: Json[], config: Config, context: StepContext): Promise<ItemEnd[]> {
  const shared = Object.entries(config.input_mapping).map(
    ([name, from]) => [name, context.resolve(from)] as const,
  );
  return pLimit(config.max_concurrency).map(items, (item, index) => {
    const place = config.index_parameter === null ? [] : [[config.index_parameter, index] as const];
    const args = Object.fromEntries([...shared, [config.item_parameter, item] as const, ...place]);
    return context.tryTool(config.tool_name, args, config.item_timeout_seconds, String(index));
  });
}

function itemData({ value = null, error, seconds: time = 0 }: ItemEnd, index: number): JsonObject {
  const failure = error?.kind === 'timeout' ? 'timed_out' : 'failed';
  return {
    index,
    status: error ? failure : 'completed',
    success: !error,
    output: value,
    error_type: error?.className ?? null,
    error_message: error?.message ?? null,
    execution_time: time,
  };
}

function resultData(ends: ItemEnd[], { max_concurrency }: Config): JsonObject {
  const items = ends.map(itemData);
  const count = (status: string): number => items.filter((item) => item.status === status).length;
  return {
    items,
    total_items: items.length,
    completed_items: count('completed'),
    failed_items: count('failed'),
    timed_out_items: count('timed_out'),
    // A cancel skips the whole step.
    cancelled_items: 0,
    max_concurrency,
    enforcement_gaps: [],
  };
}

const writesOf = ({
  output_namespace: namespace,
  output_memory_key: key,
}: Config): { action: 'write'; namespace: string; key: string }[] =>
  key === null ? [] : [{ action: 'write', namespace, key }];

export const mapStep: StepType<{ step_config: Config }> = {
  traits: {
    family: 'outside',
    format: 8,
    dataKeys: ['items'],
    requiresTools: true,
    stores: { keyIn: 'output_memory_key', namespaceIn: 'output_namespace' },
  },
  blank: () => ({ step_config: { items_source: blankSource.data, tool_name: '' } }),
  schema: fields({ step_config: configSchema }),

  needs: ({ own: { step_config: config } }) => ({
    references: [
      { key: 'step_config.items_source', source: config.items_source },
      ...mappedReferences(config.input_mapping),
    ],
    tools: [{ name: config.tool_name, calls: { least: 0, most: config.max_items } }],
    writes: writesOf(config),
  }),

  check({ own: { step_config: config } }, context) {
    const { tool_name: tool, max_items: count } = config;
    const info = context.findTool(tool);
    const names = argumentNames(config).map(({ name }) => name);
    return [
      ...checkListSource('items_source', config.items_source, context),
      ...(info ? checkArguments(names, tool, info) : []),
      finding('map-most-calls', { tool, count }),
    ];
  },

  async run(step, context) {
    const config = step.own.step_config;
    const items = itemsOf(config, context);
    if (!context.findTool(config.tool_name))
      throw new RepriseError(finding('tool-unknown', { tool: config.tool_name }));

    const ends = await callForEach(items, config, context);
    const data = resultData(ends, config);
    const result = sortedJson(data);
    const changes = writesOf(config).map((write): MemoryChange => ({ ...write, value: data }));
    const errors = ends.flatMap(({ error }, index) =>
      error ? { item: index + 1, cause: unworded(error) } : [],
    );
    if (errors[0]) {
      const reason = message('map-items-failed', { count: errors.length, total: ends.length, ...errors[0] });
      throw new StepFailure(reason, { result, data, changes });
    }
    return {
      result,
      summary: message('did-map', { count: ends.length }),
      data,
      entry: historyEntry(step, context.inputs.language, { label: 'MAP', body: result }),
      changes,
    };
  },
};
