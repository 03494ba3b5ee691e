// The values that a chain asks for by name, beside its task. Its `runtime_input_schema` declares them.
import { CARE_METADATA_NAMESPACE, objectOrEmpty } from './care.ts';
import { isJsonObject, listOrEmpty, own, type Json, type JsonObject } from './json.ts';

const simpleKinds = ['number', 'integer', 'boolean'] as const;

export interface NamedInput {
  name: string;
  /** The schema's `title`, else the name. */
  title: string;
  description: string;
  /** A `list` is one of plain texts, and `json` is whatever has no simpler form. */
  kind: 'text' | 'date' | 'choice' | 'list' | 'json' | (typeof simpleKinds)[number];
  choices: Json[];
  required: boolean;
  default?: Json;
}

const schemaKey = 'runtime_input_schema';

/** Where the document has its schema, or else where it would go. */
export function inputSchemaPath(document: JsonObject): string[] {
  const metadata = objectOrEmpty(document.metadata);
  const inCare = ['metadata', CARE_METADATA_NAMESPACE, schemaKey];
  if (isJsonObject(objectOrEmpty(metadata[CARE_METADATA_NAMESPACE])[schemaKey])) return inCare;
  if (isJsonObject(metadata[schemaKey])) return ['metadata', schemaKey];
  return isJsonObject(document[schemaKey]) ? [schemaKey] : inCare;
}

const objectAt = (start: JsonObject, path: readonly string[]): JsonObject =>
  path.reduce((object, key) => objectOrEmpty(own(object, key)), start);

/** Empty if the chain declares none. */
export const inputSchemaOf = (document: JsonObject): JsonObject =>
  objectAt(document, inputSchemaPath(document));

/** Looks through what Pydantic wraps a field in: `anyOf` with null if it is optional, and `$ref` if it is an enum. */
function unwrapped(property: JsonObject, schema: JsonObject): JsonObject {
  const [only, another] = listOrEmpty(property.anyOf ?? property.oneOf ?? property.allOf)
    .map(objectOrEmpty)
    .filter(({ type }) => type !== 'null');
  const inner = { ...(!another && only), ...property };
  const { $ref } = inner;
  return typeof $ref === 'string' ? { ...objectAt(schema, $ref.split('/').slice(1)), ...inner } : inner;
}

function kindOf(property: JsonObject): NamedInput['kind'] {
  if (Array.isArray(property.enum)) return 'choice';
  const types = [property.type ?? 'string'].flat().filter((type) => type !== 'null');
  if (types.includes('string')) return property.format === 'date' ? 'date' : 'text';
  if (types.includes('array') && objectOrEmpty(property.items).type === 'string') return 'list';
  return simpleKinds.find((kind) => types.includes(kind)) ?? 'json';
}

const textOr = (value: Json | undefined, otherwise: string): string =>
  typeof value === 'string' && value.trim() ? value : otherwise;

/** In the schema's order. */
export function namedInputsOf(document: JsonObject): NamedInput[] {
  const schema = inputSchemaOf(document);
  const properties = objectOrEmpty(schema.properties);
  const required = listOrEmpty(schema.required).filter((name) => typeof name === 'string');
  return [...new Set([...Object.keys(properties), ...required])].map((name) => {
    const written = objectOrEmpty(own(properties, name));
    const property = unwrapped(written, schema);
    return {
      name,
      title: textOr(written.title, name),
      description: textOr(property.description, ''),
      kind: kindOf(property),
      choices: listOrEmpty(property.enum).filter((choice) => choice !== null),
      required: required.includes(name),
      default: property.default ?? undefined,
    };
  });
}

/** A value as a person would type it, so that typing it gives the value again. */
export function typedForm(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  if (typeof value === 'string') return value;
  const isLines =
    Array.isArray(value) && value.every((item) => typeof item === 'string' && !/[\n;]/.test(item));
  return isLines && value.length > 0 ? value.map(typedForm).join('\n') : JSON.stringify(value);
}
