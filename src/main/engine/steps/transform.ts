import { z } from 'zod';
import { code, fields, optional, reference, template } from '../../chain/fields.ts';
import type { Json } from '../../chain/json.ts';
import { blankSource } from '../../chain/step-traits.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { historyEntry } from '../history-entry.ts';
import { checkFormat, checkPattern } from '../python/findings.ts';
import { fillTemplate } from '../python/format.ts';
import { translatePattern } from '../python/pattern.ts';
import { pythonText, resultText } from '../python/text.ts';
import { lastEntry } from '../sources.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';

const configSchema = fields(
  {
    transform_type: z.enum(['extract', 'filter', 'format', 'map', 'aggregate']),
    input_key: reference.default(lastEntry),
    expression: optional(code),
    output_format: optional(template),
    map_template: optional(template),
  },
  [
    'input_key',
    'transform_type',
    { key: 'expression', when: { transform_type: ['extract', 'filter'] } },
    { key: 'output_format', when: { transform_type: ['format'] } },
    { key: 'map_template', when: { transform_type: ['map'] } },
  ],
);

type Config = z.output<typeof configSchema>;

const unchanged = '{input}';

const labels = { en: 'TRANSFORM', ru: 'ТРАНСФОРМАЦИЯ' };

/** As Python's `findall`: each is the match, its only group, or the list of its groups. */
async function extract(input: Json, pattern: string, { ports, signal }: StepContext): Promise<Json> {
  const matches = await ports.patterns.findAll(translatePattern(pattern), pythonText(input), signal);
  return matches.map((match) => (match.length > 2 ? match.slice(1) : (match.at(-1) ?? '')));
}

async function filter(input: Json, pattern: string, { ports, signal }: StepContext): Promise<Json> {
  const items = typeof input === 'string' ? input.split('\n') : input;
  if (!Array.isArray(items) || items.length === 0) return items;
  const kept = await ports.patterns.test(translatePattern(pattern), items.map(pythonText), signal);
  return items.filter((_item, index) => kept[index]);
}

function transform(input: Json, config: Config, context: StepContext): Json | Promise<Json> {
  const { expression, output_format, map_template } = config;
  switch (config.transform_type) {
    case 'extract':
      return expression ? extract(input, expression, context) : input;
    case 'filter':
      return expression ? filter(input, expression, context) : input;
    case 'format':
      return output_format ? fillTemplate(output_format, { input }) : pythonText(input);
    case 'map':
      return map_template && Array.isArray(input)
        ? input.map((item) => fillTemplate(map_template, { item }))
        : input;
    case 'aggregate':
      return Array.isArray(input) ? input.map(pythonText).join('\n') : pythonText(input);
  }
}

const keyUsedBy = {
  extract: 'expression',
  filter: 'expression',
  format: 'output_format',
  map: 'map_template',
  aggregate: undefined,
} as const;

/** The template that a new step starts with changes nothing, so it is not missed. */
function checkIgnoredKeys(config: Config): Finding[] {
  const type = config.transform_type;
  return (['expression', 'output_format', 'map_template'] as const)
    .filter(
      (key) => key !== keyUsedBy[type] && config[key] && (key === 'expression' || config[key] !== unchanged),
    )
    .map((key) => finding('transform-key-ignored', { key, type, used: keyUsedBy[type] ?? 'input_key' }));
}

function checkUsedKey({ transform_type: type, expression, output_format, map_template }: Config): Finding[] {
  if (type === 'format') return checkFormat('output_format', output_format ?? '', 'input');
  if (type === 'map') return checkFormat('map_template', map_template ?? '', 'item');
  return type === 'aggregate' ? [] : checkPattern(expression ?? '');
}

export const transformStep: StepType<{ step_config: Config }> = {
  traits: { family: 'flow', everyday: true },
  blank: () => ({
    step_config: { transform_type: 'format', input_key: blankSource.reference, output_format: unchanged },
  }),
  schema: fields({ step_config: configSchema }),

  needs: (step) => ({
    references: [{ key: 'step_config.input_key', source: step.own.step_config.input_key }],
  }),

  check: ({ own: { step_config: config } }) => [...checkUsedKey(config), ...checkIgnoredKeys(config)],

  async run(step, context) {
    const config = step.own.step_config;
    const { language } = context.inputs;
    const data = await transform(context.resolve(config.input_key) ?? '', config, context);
    const result = resultText(data);
    const label = `${labels[language]}: ${config.transform_type}`;
    return { result, data, entry: historyEntry(step, language, { label, body: result }) };
  },
};
