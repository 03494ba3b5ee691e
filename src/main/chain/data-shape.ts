// What a step's JSON Schema tells, before a run, of the value at a path into its data.
import { objectOrEmpty } from './care.ts';
import { isJsonObject, jsonEqual, listOrEmpty, own, type Json, type JsonObject } from './json.ts';

export interface DataShape {
  /** All that the value can be, if it is a yes or no, or one of a list. */
  values?: (string | number | boolean)[];
  /** The part of the path that the schema has no place for, and the fields that it has there. */
  lacks?: { field: string; fields: string[] };
}

const mostLinks = 20;
const widening = ['additionalProperties', 'patternProperties', 'allOf', 'anyOf', 'oneOf', 'if', '$ref'];

const isNull = (schema: Json): boolean => objectOrEmpty(schema).type === 'null';
const typesOf = ({ type }: JsonObject): Json[] => [type ?? []].flat().filter((name) => name !== 'null');

/** Follows a local `$ref`, and takes "this or null" for this. Both are how Pydantic writes a field. */
function settled(root: Json, written: Json | undefined): JsonObject {
  let schema = objectOrEmpty(written);
  for (let links = 0; links < mostLinks && !schema.properties; links++) {
    const { $ref, anyOf, oneOf, allOf } = schema;
    const [only, ...others] = listOrEmpty(anyOf ?? oneOf ?? allOf).filter((one) => !isNull(one));
    const target = typeof $ref === 'string' && $ref.startsWith('#/') ? $ref.split('/').slice(1) : undefined;
    const next = target?.reduce<Json | undefined>((at, key) => own(objectOrEmpty(at), key), root) ?? only;
    if (!isJsonObject(next) || others.length > 0) break;
    schema = next;
  }
  return schema;
}

function valuesOf(schema: JsonObject): DataShape['values'] {
  const listed = schema.const === undefined ? schema.enum : [schema.const];
  if (!Array.isArray(listed)) return jsonEqual(typesOf(schema), ['boolean']) ? [true, false] : undefined;
  const plain = listed.filter((value) => typeof value !== 'object');
  return listed.some((value) => value !== null && typeof value === 'object') ? undefined : plain;
}

/** Empty where the schema leaves the value open. */
export function shapeAt(root: Json, path: readonly string[]): DataShape {
  let schema = settled(root, root);
  for (const field of path) {
    const types = typesOf(schema);
    const properties = objectOrEmpty(schema.properties);
    const fields = Object.keys(properties);
    const isItem = /^\d+$/.test(field) && types.includes('array');
    if (isItem && schema.prefixItems) return {};
    const inner = isItem ? (schema.items ?? {}) : own(properties, field);
    if (inner === undefined) {
      const isClosed = fields.length > 0 || (types.length > 0 && !types.includes('object'));
      return isClosed && !widening.some((key) => schema[key]) ? { lacks: { field, fields } } : {};
    }
    schema = settled(root, inner);
  }
  return { values: valuesOf(schema) };
}

/** A value as a branch's test spells it, which is as Python does. */
export function spelledInTests(value: string | number | boolean): string {
  if (typeof value !== 'boolean') return String(value);
  return value ? 'True' : 'False';
}
