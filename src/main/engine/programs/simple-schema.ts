// The small part of JSON Schema that a `code` step may use.
import type { z } from 'zod';
import { refusedAs } from '../../chain/faults.ts';
import { jsonSchema } from '../../chain/fields.ts';
import { isJsonObject, listOrEmpty, type Json, type JsonObject } from '../../chain/json.ts';

const typeNames: Json[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

export const typesOf = ({ type = [] }: JsonObject): Json[] => (Array.isArray(type) ? type : [type]);

const isSet = (list: Json[]): boolean => new Set(list).size === list.length;

function isSound(keyword: string, value: Json, schema: JsonObject): boolean {
  const types = typesOf(schema);
  const isDeclared = (name: Json): boolean =>
    typeof name === 'string' && isJsonObject(schema.properties) && Object.hasOwn(schema.properties, name);
  switch (keyword) {
    case 'type':
      return types.length > 0 && isSet(types) && types.every((name) => typeNames.includes(name));
    case 'enum':
      return listOrEmpty(value).length > 0;
    case 'items':
      return types.includes('array');
    case 'properties':
      return types.includes('object') && isJsonObject(value);
    case 'required':
      return types.includes('object') && Array.isArray(value) && isSet(value) && value.every(isDeclared);
    case 'additionalProperties':
      return types.includes('object') && typeof value === 'boolean';
    default:
      return false;
  }
}

/** The paths of the keywords that are missing, foreign or misused. */
function* faultsIn(schema: Json, path: string): Generator<string> {
  if (!isJsonObject(schema) || schema.type === undefined) return yield `${path}type`;
  for (const [keyword, value] of Object.entries(schema))
    if (!isSound(keyword, value, schema)) yield path + keyword;
  if (schema.items !== undefined) yield* faultsIn(schema.items, `${path}items.`);
  if (isJsonObject(schema.properties))
    for (const [name, inner] of Object.entries(schema.properties))
      yield* faultsIn(inner, `${path}properties.${name}.`);
}

export const simpleSchema: z.ZodType<JsonObject> = jsonSchema
  .superRefine((schema, context) => {
    const [keyword] = faultsIn(schema, '');
    if (keyword) context.addIssue({ code: 'custom', ...refusedAs('fault-not-simple-schema', { keyword }) });
  })
  .meta({ role: 'json-schema' });
