import { dirname } from 'node:path';
import { objectOrEmpty } from '../../chain/care.ts';
import type { Chain } from '../../chain/chain.ts';
import { parseStoredJson, stringifyJson } from '../../chain/json-text.ts';
import { isJsonObject, type Json, type JsonObject } from '../../chain/json.ts';
import { parseChain } from '../../engine/registry.ts';
import { readTextBlob, sha256Of } from '../../library/blobs.ts';
import { chainRow, versionRow } from '../../library/chains/rows.ts';
import { tagsOf } from '../../library/chains/tags.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { groupOf } from '../../messages/index.ts';
import type { App } from '../app.ts';

/** One version of a chain's document, with the details that the chain has today. */
export interface SavedChain {
  id: string;
  name: string;
  description: string;
  task: string;
  tags: string[];
  isFavourite: boolean;
  /** The folder of the file that it was imported from. */
  folder: string | null;
  /** What came beside the document in an import. */
  envelope: JsonObject;
  versionId: string;
  versionNumber: number;
  /** Exactly as it came. */
  text: string;
  document: JsonObject;
  /** Parsed on first use. */
  readonly chain: Chain;
}

/** The newest version, unless another is asked for. */
export function getChain(app: App, id: string, versionNumber?: number): SavedChain {
  const { library } = app;
  const row = chainRow(library, id);
  const version = versionRow(library, id, versionNumber ?? row.versionNumber);
  const text = readTextBlob(library, version.textSha256);
  const document = objectOrEmpty(parseStoredJson(text));
  let chain: Chain | undefined;
  return {
    id,
    name: row.name,
    description: row.description,
    task: row.task,
    tags: tagsOf(library, id),
    isFavourite: row.isFavourite,
    folder: row.sourcePath && dirname(row.sourcePath),
    envelope: objectOrEmpty(parseStoredJson(row.envelope)),
    versionId: version.id,
    versionNumber: version.number,
    text,
    document,
    get chain() {
      return (chain ??= parseChain(document));
    },
  };
}

/** The chain that a run used, as it is today. Undefined if it has been deleted. */
export function chainToday(app: App, chainId: string | null): SavedChain | undefined {
  try {
    return chainId === null ? undefined : getChain(app, chainId);
  } catch (error) {
    if (error instanceof RepriseError && groupOf(error.code) === 'chain') return undefined;
    throw error;
  }
}

function withSortedKeys(value: Json): Json {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).sort(([left], [right]) => (left < right ? -1 : 1));
  return Object.fromEntries(entries.map(([key, item]) => [key, withSortedKeys(item)]));
}

/** Equal for documents whose parsed JSON is equal. */
export function fingerprintOf(document: Json): string {
  return sha256Of(stringifyJson(withSortedKeys(document)));
}

/** The text to store for a document that may have come without one. */
export function documentText(source: { text: string } | { document: Json }): string {
  return 'text' in source ? source.text.replace(/^\uFEFF/, '') : `${stringifyJson(source.document, 2)}\n`;
}
