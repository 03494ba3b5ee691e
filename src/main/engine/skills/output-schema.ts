// CARL checks an agent's answer against five keywords only, so a full validator would fail answers that pass there.
import { isJsonObject, jsonEqual, own, type Json, type JsonObject } from '../../chain/json.ts';
import { parseJson } from '../../chain/json-text.ts';
import { causeOf } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { jsonText, strip } from '../python/text.ts';

const typeTests: Record<string, (value: Json) => boolean> = {
  null: (value) => value === null,
  boolean: (value) => typeof value === 'boolean',
  string: (value) => typeof value === 'string',
  number: (value) => typeof value === 'number',
  integer: Number.isInteger,
  array: Array.isArray,
  object: isJsonObject,
};

const hasType = (value: Json, type: Json): boolean =>
  typeof type !== 'string' || (own(typeTests, type)?.(value) ?? true);

function mismatch(
  code: `mismatch-${'type' | 'choice' | 'missing'}`,
  path: string,
  rule: string,
  value: Json,
): Message {
  const wanted = jsonText(value);
  return message(code, { path, wanted, words: `${path} ${rule} ${wanted}` });
}

function* faultsOf(value: Json, schema: Json | undefined, path: string): Generator<Message, undefined> {
  if (!isJsonObject(schema)) return;
  const { type = null, enum: choices, required, properties, items } = schema;
  if (![type].flat().some((each) => hasType(value, each)))
    yield mismatch('mismatch-type', path, 'must be of type', type);
  if (Array.isArray(choices) && !choices.some((choice) => jsonEqual(choice, value)))
    yield mismatch('mismatch-choice', path, 'must be one of', choices);
  if (Array.isArray(value))
    for (const [index, item] of value.entries()) yield* faultsOf(item, items, `${path}[${index}]`);
  if (!isJsonObject(value)) return;
  for (const key of Array.isArray(required) ? required : [])
    if (typeof key === 'string' && !Object.hasOwn(value, key))
      yield mismatch('mismatch-missing', path, 'lacks the key', key);
  if (isJsonObject(properties))
    for (const [key, item] of Object.entries(value))
      yield* faultsOf(item, own(properties, key), `${path}.${key}`);
}

export const firstMismatch = (value: Json, schema: JsonObject): Message | undefined =>
  faultsOf(value, schema, '$').next().value;

export function readAnswer(answer: string, schema: JsonObject): { value: Json } | { fault: Message } {
  const text = strip(answer);
  let value: Json;
  try {
    value = parseJson(/^```(?:json|JSON)?[^\S\n]*\n(.*)\n[^\S\n]*```$/s.exec(text)?.[1] ?? text);
  } catch (error) {
    return { fault: message('skill-answer-not-json', causeOf(error)) };
  }
  const fault = firstMismatch(value, schema);
  return fault ? { fault: message('skill-answer-unfit', { fault }) } : { value };
}
