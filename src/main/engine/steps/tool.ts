import { z } from 'zod';
import { strictFormat, type Chain } from '../../chain/chain.ts';
import {
  idle,
  anyJson,
  dictionary,
  fields,
  boolean,
  integer,
  number,
  optional,
  reference,
  toolName,
} from '../../chain/fields.ts';
import { readLoosely } from '../../chain/json-text.ts';
import { own, type Json, type JsonObject } from '../../chain/json.ts';
import { parseReference } from '../../chain/reference.ts';
import { reasonOf, RepriseError } from '../../messages/errors/index.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { TimedOut } from '../errors.ts';
import { historyEntry } from '../history-entry.ts';
import { UnusableValue, type ToolInfo } from '../ports/tools.ts';
import { checkCalculation } from '../python/findings.ts';
import { readFloat, readInt } from '../python/numbers.ts';
import { isTruthy, resultText } from '../python/text.ts';
import {
  checkArguments,
  checkArgumentSource,
  checkBareResult,
  structureIn,
  valueOrWord,
} from '../sources.ts';
import type { StepContext } from '../step-context.ts';
import type { CheckContext, StepType } from '../step-type.ts';
import { sleep } from '../timing.ts';

const parameter = fields({
  name: z.string(),
  type: z.string().default('string'),
  description: z.string().default(''),
  required: boolean.default(true),
  default: optional(anyJson),
});

export const toolFields = {
  tool_name: toolName,
  input_mapping: dictionary(reference).default({}),
  parameters: z.array(parameter).default([]),
  timeout: number().default(30),
  error_recovery: optional(
    fields({
      retry_max: integer(0).default(0),
      retry_delay: number(z.number().min(0)).default(0),
      on_timeout: optional(toolName),
      on_exception: optional(toolName),
    }),
  ),
  allowed_tool_tags: optional(z.array(z.string())),
  tool_description: z.string().default(''),
  output_key: idle(z.string().default('result')),
  retry_on_error: idle(boolean.default(true)),
};

const toolConfigSchema = fields(toolFields, ['tool_name', 'input_mapping']);

type Config = z.output<typeof toolConfigSchema>;

const labels = { en: 'TOOL', ru: 'ИНСТРУМЕНТ' };

const parsedIfJson = (value: Json): Json => (typeof value === 'string' ? readLoosely(value) : value);

function toInt(value: Json): Json {
  if (typeof value === 'object') return value;
  if (typeof value !== 'string') return Math.trunc(Number(value)) + 0;
  // A longer number would lose digits, so it stays text.
  const whole = Number(readInt(value));
  return Number.isSafeInteger(whole) ? whole : value;
}

function toFloat(value: Json): Json {
  if (typeof value === 'object') return value;
  return typeof value === 'string' ? (readFloat(value) ?? value) : Number(value);
}

/** By a parameter's `type`. What cannot be converted stays as it is. */
const conversions: Record<string, (value: Json) => Json> = {
  int: toInt,
  float: toFloat,
  bool: (value) =>
    typeof value === 'string' ? ['true', '1', 'yes'].includes(value.toLowerCase()) : isTruthy(value),
  list: parsedIfJson,
  dict: parsedIfJson,
};

const typeOf = ({ parameters }: Config, name: string): string =>
  parameters.findLast((candidate) => candidate.name === name)?.type ?? 'string';

const isStrict = ({ format_version }: Chain): boolean => format_version >= strictFormat;

function argumentsOf(config: Config, context: StepContext): JsonObject {
  const argument = (name: string, source: string): Json => {
    const value = source ? valueOrWord(source, context) : null;
    const isRequired = config.parameters.findLast((declared) => declared.name === name)?.required;
    if (value === null && isRequired && isStrict(context.chain))
      throw new RepriseError('argument-is-null', { name, source: source || '""' });
    const convert = own(conversions, typeOf(config, name));
    return convert ? convert(value) : value;
  };
  return Object.fromEntries(
    Object.entries(config.input_mapping).map(([name, source]) => [name, argument(name, source)]),
  );
}

function isAllowed({ tags }: ToolInfo, { allowed_tool_tags: allowed }: Config): boolean {
  return !allowed?.length || allowed.some((tag) => tags.includes(tag));
}

const allowedTags = (config: Config): string => config.allowed_tool_tags?.join(', ') ?? '';

function fallbacksOf({ error_recovery: recovery }: Config): string[] {
  return [...new Set([recovery?.on_timeout, recovery?.on_exception].flatMap((name) => name || []))];
}

async function callWithRetries(config: Config, args: JsonObject, context: StepContext): Promise<Json> {
  const { retry_max = 0, retry_delay = 0 } = config.error_recovery ?? {};
  for (let retries = 0; ; retries++) {
    try {
      return await context.callTool(config.tool_name, args, config.timeout);
    } catch (error) {
      if (retries === retry_max || error instanceof TimedOut || error instanceof UnusableValue) throw error;
      await sleep(retry_delay, context.signal);
    }
  }
}

async function callFallback(
  tool: string,
  args: JsonObject,
  config: Config,
  context: StepContext,
): Promise<Json> {
  const info = context.findTool(tool);
  if (info && isStrict(context.chain) && !isAllowed(info, config))
    throw new RepriseError(finding('fallback-tags-refused', { tool, tags: allowedTags(config) }));
  return context.callTool(tool, args, config.timeout);
}

async function callWithFallback(
  config: Config,
  context: StepContext,
): Promise<{ tool: string; value: Json }> {
  const args = argumentsOf(config, context);
  try {
    return { tool: config.tool_name, value: await callWithRetries(config, args, context) };
  } catch (error) {
    context.signal.throwIfAborted();
    const tool = config.error_recovery?.[error instanceof TimedOut ? 'on_timeout' : 'on_exception'];
    if (!tool || error instanceof UnusableValue) throw error;
    const value = await callFallback(tool, args, config, context).catch((second: unknown) => {
      context.signal.throwIfAborted();
      throw new RepriseError('fallback-failed', { cause: reasonOf(error), tool, second: reasonOf(second) });
    });
    return { tool, value };
  }
}

function checkTool(config: Config, tool: string, context: CheckContext): Finding[] {
  const info = context.findTool(tool);
  if (!info) return [];
  const asFallback = isStrict(context.chain) ? 'fallback-tags-refused' : 'fallback-tags-unchecked';
  const refusal = tool === config.tool_name ? 'tool-tags-refused' : asFallback;
  return [
    ...(isAllowed(info, config) ? [] : [finding(refusal, { tool, tags: allowedTags(config) })]),
    ...checkArguments(Object.keys(config.input_mapping), tool, info),
  ];
}

function checkSources(config: Config, context: CheckContext): Finding[] {
  return Object.entries(config.input_mapping).flatMap(([name, source]) => {
    const type = typeOf(config, name);
    return own(conversions, type)
      ? checkBareResult(source, [`${name}: ${type}`], context)
      : checkArgumentSource(name, source, context, context.findTool(config.tool_name)?.parameters);
  });
}

/** A tool file may replace the built-in calculator, which is then told by its tags. */
function checkCalculator(
  { tool_name, input_mapping: { expression } }: Config,
  context: CheckContext,
): Finding[] {
  const tool = context.findTool(tool_name);
  if (tool?.name !== 'calculator' || !tool.tags.includes('compute') || !expression) return [];
  const source = parseReference(expression, context.chain.format_version);
  if (source.kind === 'literal') return checkCalculation(source.text);
  return source.kind === 'word' && !/^(\$|step_-?\d+$)/.test(expression)
    ? checkCalculation(expression)
    : checkBareResult(expression, ['expression'], context);
}

export const toolStep: StepType<{ step_config: Config }> = {
  traits: { family: 'outside', usual: true, requiresTools: true },
  blank: () => ({ step_config: { tool_name: '' } }),
  schema: fields({ step_config: toolConfigSchema }),

  needs: ({ own: { step_config: config } }) => ({
    references: Object.entries(config.input_mapping).map(([name, source]) => ({
      key: `step_config.input_mapping.${name}`,
      source,
      wordIsText: true,
    })),
    tools: [{ name: config.tool_name }, ...fallbacksOf(config).map((name) => ({ name, fallback: true }))],
  }),

  check: ({ own: { step_config: config } }, context) => [
    ...[...new Set([config.tool_name, ...fallbacksOf(config)])].flatMap((tool) =>
      checkTool(config, tool, context),
    ),
    ...config.parameters
      .filter((declared) => declared.default !== null && !Object.hasOwn(config.input_mapping, declared.name))
      .map(({ name }) => finding('parameter-default-unused', { name })),
    ...checkSources(config, context),
    ...checkCalculator(config, context),
  ],

  async run(step, context) {
    const config = step.own.step_config;
    const info = context.findTool(config.tool_name);
    if (!info) throw new RepriseError(finding('tool-unknown', { tool: config.tool_name }));
    if (!isAllowed(info, config))
      throw new RepriseError(
        finding('tool-tags-refused', { tool: config.tool_name, tags: allowedTags(config) }),
      );

    const { tool, value } = await callWithFallback(config, context);
    const { language } = context.inputs;
    const result = resultText(value);
    return {
      result,
      data: (typeof value === 'string' && structureIn(value, context.chain)) || value,
      toolName: isStrict(context.chain) ? tool : undefined,
      entry: historyEntry(step, language, { label: `${labels[language]}: ${tool}`, body: result }),
    };
  },
};
