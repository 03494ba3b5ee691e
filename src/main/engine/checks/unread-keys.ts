// The keys of a chain or a step that nothing acts on. The schemas that read a chain say which those are.
import { z } from 'zod';
import { careShape, objectOrEmpty } from '../../chain/care.ts';
import { chainSchema, commonStepSchema, type Chain, type Step } from '../../chain/chain.ts';
import { anyJson, idle } from '../../chain/fields.ts';
import {
  isJsonObject,
  jsonEqual,
  listOrEmpty,
  own,
  without,
  type Json,
  type JsonObject,
} from '../../chain/json.ts';
import { withProperSpellings } from '../../chain/spellings.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { jsonSchemaOf, type JsonSchema } from '../chain-schema.ts';
import { textKeys } from '../llm/fields.ts';
import { metricsSchema, stepGroupsSchema } from '../loose-schemas.ts';
import { findStepType } from '../registry.ts';

const shapeOf = (keys: readonly string[], schema: z.ZodType): Record<string, z.ZodType> =>
  Object.fromEntries(keys.map((key) => [key, schema]));

const idleFlag = idle(anyJson.default(false));

/** What the format has beside the keys that a run reads through `chainSchema`. */
const otherChainKeys = z.object({
  ...shapeOf(
    [
      'steps',
      'runtime_input_schema',
      'memory_schema',
      'carl_version',
      'version',
      'name',
      ...Object.keys(careShape),
    ],
    anyJson,
  ),
  enable_progress: idleFlag,
  step_groups: stepGroupsSchema,
});

/** A type that reads one of these overrules it. */
const otherStepKeys = z.object({
  ...shapeOf(['frozen', 'is_output_step', ...textKeys], idleFlag),
  metrics: metricsSchema,
});

/** A step inside a step is run by its holder, not by the scheduler. */
const innerStepKeys = z.object(
  shapeOf(['timeout', 'cache', 'metrics', 'triggered_by', 'loop_back_to', 'checkpoint'], idleFlag),
);

const described = new WeakMap<z.ZodType, JsonSchema['properties']>();

/** One object with the keys of them all. Of two that have a key, the later counts. */
function joined(schemas: readonly z.ZodType[]): JsonSchema {
  for (const schema of schemas)
    if (!described.has(schema)) described.set(schema, jsonSchemaOf(schema).properties);
  return {
    properties: Object.assign(
      {},
      ...schemas.map((schema) => described.get(schema)),
    ) as JsonSchema['properties'],
  };
}

const asSchema = (part: unknown): JsonSchema => (isJsonObject(part) ? part : {});

/** CARL pads what it saves with empty keys, which ask for nothing. */
const isEmpty = (value: Json): boolean =>
  value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);

function waysToRead(schema: JsonSchema, value: JsonObject | Json[]): JsonSchema[] {
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return options.flatMap((option) => waysToRead(option, value));
  const { type = 'object', properties } = schema;
  if (Array.isArray(value)) return [type].flat().includes('array') ? [schema] : [];
  const variant = asSchema(properties?.type).const;
  const isOtherVariant = variant !== undefined && variant !== (value.type ?? variant);
  return [type].flat().includes('object') && !isOtherVariant ? [schema] : [];
}

function unreadUnder(schema: JsonSchema, value: Json, path: readonly string[]): Finding[] {
  const { properties, items, additionalProperties: rest, olderKeys = [] } = schema;
  return Object.entries(value ?? {}).flatMap(([name, inner]: [string, Json]) => {
    if (isEmpty(inner) || (olderKeys as string[]).includes(name)) return [];
    const known = properties ? own(properties, name) : (items ?? rest ?? {});
    const key = [...path, name];
    if (known === undefined) return finding('key-unknown', { key: key.join('.') });
    const { isIdle, default: usual } = asSchema(known);
    if (isIdle) return jsonEqual(inner, usual) ? [] : finding('key-idle', { key: key.join('.') });
    return unreadIn(asSchema(known), inner, key);
  });
}

/** Where a value can be read in several ways, the one that leaves least unread counts. */
function unreadIn(schema: JsonSchema, value: Json, path: readonly string[]): Finding[] {
  if (typeof value !== 'object' || value === null || Object.keys(schema).length === 0) return [];
  const readings = waysToRead(schema, value).map((way) => unreadUnder(way, value, path));
  return readings.sort((left, right) => left.length - right.length)[0] ?? [];
}

export const checkChainKeys = ({ document }: Chain): Finding[] =>
  unreadUnder(joined([chainSchema, otherChainKeys]), document, []);

function withoutOlderKeys(json: JsonObject, olderKeys: Record<string, string> | undefined): JsonObject {
  if (!olderKeys) return json;
  const config = objectOrEmpty(json.step_config);
  const read = Object.entries(olderKeys).flatMap(([older, proper]) =>
    (config[proper] ?? null) === null ? [older] : [],
  );
  return { ...json, step_config: without(config, read) };
}

function unreadInStep(step: Step, json: JsonObject, format: number, path: readonly string[]): Finding[] {
  const type = findStepType(step.step_type);
  if (!type) return [];
  const { nests } = type.traits;
  const schema = joined([
    commonStepSchema,
    otherStepKeys,
    type.schemaFor?.(format) ?? type.schema,
    ...(path.length > 0 ? [innerStepKeys] : []),
  ]);
  const proper = withoutOlderKeys(json, type.olderKeys);
  return [
    ...unreadUnder(schema, without(proper, [...step.looseSpellings, ...(nests ? [nests] : [])]), path),
    ...(step.inner && nests ? unreadInStep(step.inner, step.inner.json, format, [nests]) : []),
  ];
}

/** A key that one of the step's `other` findings names is not named twice. */
export function checkStepKeys(step: Step, chain: Chain, other: readonly Finding[]): Finding[] {
  // As it was written, without what its group gives it.
  const written = listOrEmpty(chain.document.steps)[step.position];
  const json =
    written === undefined ? step.json : withProperSpellings(objectOrEmpty(written), step.position).json;
  return unreadInStep(step, json, chain.format_version, []).filter(
    ({ params: { key } }) =>
      typeof key !== 'string' || !other.some(({ params }) => params.key === key.split('.').at(-1)),
  );
}
