import { RepriseError } from '../../messages/errors/index.ts';
import { parseJson, rewriteJson } from '../json-text.ts';
import { isJsonObject, jsonEqual, type JsonObject } from '../json.ts';

/** A chain as it is being edited. Its text is written only when it is needed, because that takes the longest. */
export interface Content {
  /** While `source` is not a JSON object, this is the last one that it was. */
  document: JsonObject;
  /** The text that was last opened or typed. */
  source: string;
  /** What `source` holds. Null if it cannot be read. */
  parsed: JsonObject | null;
}

function tryToParse(text: string): JsonObject | null {
  try {
    const parsed = parseJson(text);
    return isJsonObject(parsed) ? parsed : null;
  } catch (error) {
    if (error instanceof RepriseError) return null;
    throw error;
  }
}

export function contentOf(source: string, before: JsonObject = {}): Content {
  const parsed = tryToParse(source);
  return { document: parsed ?? before, source, parsed };
}

/** The very text that was opened or typed, unless an edit has changed the document since. */
export function textOf({ document, source, parsed }: Content): string {
  return parsed === null || jsonEqual(document, parsed) ? source : rewriteJson(source, document);
}
