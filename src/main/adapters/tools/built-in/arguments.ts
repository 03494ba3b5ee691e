import { isJsonObject, type Json, type JsonObject } from '../../../chain/json.ts';
import { parseJson } from '../../../chain/json-text.ts';
import { firstCharacters, pythonText, strip } from '../../../engine/python/text.ts';
import { RepriseError } from '../../../messages/errors/index.ts';

export function requiredText(args: JsonObject, name: string): string {
  const text = strip(pythonText(args[name] ?? ''));
  if (!text) throw new RepriseError('argument-empty', { name });
  return text;
}

/** An object or its JSON text. Anything else counts as not given. */
export function objectOf(value: Json | undefined): JsonObject | undefined {
  try {
    const parsed = typeof value === 'string' ? parseJson(value) : value;
    return isJsonObject(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

export function clip(text: string, length: number): string {
  const start = firstCharacters(text, length);
  return start.length < text.length ? `${start.trimEnd()}\n…[truncated]` : text;
}
