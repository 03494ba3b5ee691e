import { isJsonObject, listOrEmpty, type Json, type JsonObject } from '../../chain/json.ts';

/** What both OpenAI and Anthropic can enforce. */
const keywords = new Set(
  '$defs $ref $schema additionalProperties anyOf const description enum items properties required title type'.split(
    ' ',
  ),
);

const valuesOf = (object: Json | undefined): Json[] => (isJsonObject(object) ? Object.values(object) : []);

function isClosed({ properties, required, additionalProperties }: JsonObject): boolean {
  if (!isJsonObject(properties) || additionalProperties !== false) return false;
  return Object.keys(properties).every((name) => listOrEmpty(required).includes(name));
}

function isStrict(part: Json): boolean {
  if (!isJsonObject(part) || !Object.keys(part).every((key) => keywords.has(key))) return false;
  const types = [part.type ?? []].flat();
  if (types.length === 0 && !part.$ref && !part.anyOf) return false;
  if ((types.includes('object') && !isClosed(part)) || (types.includes('array') && !part.items)) return false;
  const inner = [...valuesOf(part.properties), ...valuesOf(part.$defs), ...listOrEmpty(part.anyOf)];
  return inner.every(isStrict) && (part.items === undefined || isStrict(part.items));
}

/** Whether a server can be told to hold its reply to the schema as it stands. */
export const isStrictSchema = (schema: JsonObject): boolean =>
  schema.type === 'object' && !schema.anyOf && isStrict(schema);
