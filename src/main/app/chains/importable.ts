// Tells the kinds of importable JSON apart, by content alone.
import { megabyte } from '../../adapters/extract/extraction.ts';
import { decodeText, type DecodedText } from '../../adapters/extract/text.ts';
import { objectOrEmpty } from '../../chain/care.ts';
import { parseJson, rewriteJson, stringifyJson } from '../../chain/json-text.ts';
import { isJsonObject, type Json, type JsonObject } from '../../chain/json.ts';
import { RepriseError } from '../../messages/errors/index.ts';

export interface ChainItem {
  kind: 'chain';
  /** The chain alone. That of a bare chain is the file's own text. */
  text: string;
  document: Json;
  /** What came beside the chain, under the names of the care fields. */
  envelope: JsonObject;
  isSessionLine?: true;
}

export type ImportableItem =
  | ChainItem
  | { kind: 'record' | 'result' | 'run-line'; json: JsonObject; text: string }
  /** A line of a CARE session that is not a chain. */
  | { kind: 'other-session-line' };

const filled = (value: Json | undefined): string | undefined =>
  typeof value === 'string' && value.trim() ? value : undefined;

const textsOf = (value: Json | undefined): string[] =>
  Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];

function given(fields: Record<string, Json | undefined>): JsonObject {
  const isGiven = (entry: [string, Json | undefined]): entry is [string, Json] =>
    entry[1] !== undefined && entry[1] !== null;
  return Object.fromEntries(Object.entries(fields).filter(isGiven));
}

/** The text of a part of a document. Whole numbers too long for JavaScript keep their digits. */
export function textOfPart(whole: string, part: Json): string {
  return /(?<![.\d])\d{16}/.test(whole) ? rewriteJson(whole, part) : `${stringifyJson(part, 2)}\n`;
}

function wrapperEnvelope(wrapper: JsonObject): JsonObject {
  const { context_files, mage_metadata, when_to_use, author, channel } = wrapper;
  const domain = filled(wrapper.domain);
  return given({
    display_name: wrapper.name,
    task_description: wrapper.query,
    tags: [...(domain ? [`domain:${domain.trim()}`] : []), ...textsOf(wrapper.tags)],
    entity_id: filled(wrapper.entity_id),
    context_files,
    mage_metadata,
    when_to_use,
    author,
    channel,
  });
}

function entityEnvelope(entity: JsonObject): JsonObject {
  const meta = objectOrEmpty(entity.meta);
  return given({
    display_name: filled(entity.display_name) ?? meta.name,
    description: entity.description,
    tags: textsOf(meta.tags),
    favourite: entity.favourite,
    entity_id: filled(entity.entity_id),
  });
}

function sessionEnvelope(line: JsonObject): JsonObject {
  const origin = objectOrEmpty(line.origin);
  return given({
    display_name: line.title,
    description: line.summary,
    task_description: filled(origin.user_query) ?? origin.task,
    tags: textsOf(line.tags),
    entity_id: filled(line.memory_entity_id),
  });
}

/** Undefined for JSON of no known kind. Throws if the text is not JSON. */
export function readItem(text: string): ImportableItem | undefined {
  const json = parseJson(text);
  if (!isJsonObject(json)) return undefined;
  const inner = (document: Json = null, envelope: JsonObject): ChainItem => ({
    kind: 'chain',
    text: textOfPart(text, document),
    document,
    envelope,
  });
  if ('steps' in json) return { kind: 'chain', text, document: json, envelope: {} };
  if (isJsonObject(json.chain)) return inner(json.chain, wrapperEnvelope(json));
  if (json.entity_type === 'chain') return inner(json.content, entityEnvelope(json));
  if (json.kind === 'chain') return { ...inner(json.payload, sessionEnvelope(json)), isSessionLine: true };
  if (typeof json.kind === 'string' && 'payload' in json) return { kind: 'other-session-line' };
  if (isJsonObject(json.result)) return { kind: 'record', json, text };
  if ('step_results' in json) return { kind: 'result', json, text };
  const isRunLine = 'replay_path' in json || ('run_id' in json && ('status' in json || 'started_at' in json));
  return isRunLine ? { kind: 'run-line', json, text } : undefined;
}

/** The first item of a text that holds one JSON document on each line, or undefined if it is no such text. */
export function firstLineItem(lines: readonly string[]): ImportableItem | undefined {
  for (const line of lines.filter((text) => text.startsWith('{')).slice(0, 100)) {
    try {
      const item = readItem(line);
      if (item) return item;
    } catch {
      // One bad line says nothing of the rest.
    }
  }
  return undefined;
}

const maxJsonMegabytes = 256;

export function checkJsonSize(size: number): void {
  if (size > maxJsonMegabytes * megabyte)
    throw new RepriseError('import-too-large', { megabytes: maxJsonMegabytes });
}

export function decodeJsonFile(bytes: Uint8Array): Promise<DecodedText> {
  checkJsonSize(bytes.length);
  return decodeText(bytes);
}
