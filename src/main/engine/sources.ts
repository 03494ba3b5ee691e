// What the steps that work on data share in reading their sources.
import { objectOrEmpty } from '../chain/care.ts';
import { strictFormat, type Chain } from '../chain/chain.ts';
import { readLoosely } from '../chain/json-text.ts';
import { isJsonObject, own, type Json } from '../chain/json.ts';
import { metadataPath, parseReference } from '../chain/reference.ts';
import { finding, type Finding } from '../messages/findings/index.ts';
import type { ToolInfo } from './ports/tools.ts';
import type { StepContext } from './step-context.ts';
import type { CheckContext, Needs } from './step-type.ts';

export const lastEntry = '$history[-1]';

/** The object or list that a tool's text wholly is, in a chain of a format that asks for that. */
export function structureIn(result: string, { format_version }: Chain): Json | undefined {
  const value = format_version >= strictFormat ? readLoosely(result) : undefined;
  return typeof value === 'object' && value !== null ? value : undefined;
}

export const mappedReferences = (mapping: Record<string, string>): NonNullable<Needs['references']> =>
  Object.entries(mapping).map(([name, source]) => ({ key: `step_config.input_mapping.${name}`, source }));

/** The source's value, where a bare word that names nothing stands for itself. */
export function valueOrWord(source: string, context: StepContext): Json {
  const value = context.resolveSource(source);
  return value === undefined ? source : value;
}

/** `uses` are the things that expect a bare result, which a history entry is not. One finding speaks for all. */
export function checkBareResult(source: string, uses: readonly string[], context: CheckContext): Finding[] {
  const [use] = uses;
  if (use === undefined || !['history-entry', 'history'].includes(parseReference(source).kind)) return [];
  const better = `$steps.${context.stepBehind(source) ?? 'N'}.result`;
  return [finding('history-entry-compared', { use, source, better })];
}

/** `mapped` are the names of the arguments that a step gives a tool. */
export function checkArguments(mapped: readonly string[], tool: string, { parameters }: ToolInfo): Finding[] {
  const { properties, required, additionalProperties } = parameters;
  const taken = isJsonObject(properties) && !additionalProperties ? Object.keys(properties) : undefined;
  const needed = Array.isArray(required) ? required.filter((name) => typeof name === 'string') : [];
  return [
    ...mapped
      .filter((name) => taken && !taken.includes(name))
      .map((name) => finding('tool-argument-unknown', { tool, name, names: taken?.join(', ') || '—' })),
    ...needed
      .filter((name) => !mapped.includes(name))
      .map((name) => finding('tool-argument-missing', { tool, name })),
  ];
}

/** A history entry or a `result` is text, which is never read as a list. */
export function checkListSource(key: string, source: string, context: CheckContext): Finding[] {
  const reference = parseReference(source);
  const [root, , field, ...rest] = metadataPath(reference) ?? [];
  const isText =
    ['history-entry', 'history'].includes(reference.kind) ||
    (root === 'step_results' && field === 'result' && rest.length === 0);
  const better = `$steps.${context.stepBehind(source) ?? 'N'}.result_data`;
  return isText ? [finding('list-source-is-text', { key, source, better })] : [];
}

const locatorName = /(^|[_-])(url|uri|href|link|address|endpoint|host|domain|path|filename|email|id)s?$/i;

/** An argument that names something, or has a fixed form, is spoilt by an entry's heading. Free text is not. */
export function checkArgumentSource(
  name: string,
  source: string,
  context: CheckContext,
  parameters: Json = {},
): Finding[] {
  const schema = objectOrEmpty(own(objectOrEmpty(objectOrEmpty(parameters).properties), name));
  const isExact =
    locatorName.test(name.replace(/([a-z])([A-Z])/g, '$1_$2')) ||
    ['format', 'pattern', 'enum'].some((key) => key in schema) ||
    ['number', 'integer', 'boolean'].some((type) => type === schema.type);
  return checkBareResult(source, isExact ? [name] : [], context);
}
