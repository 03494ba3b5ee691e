import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { readNamedFile } from '../app/documents/from-path.ts';
import { decodeJsonFile } from '../app/chains/importable.ts';
import * as care from '../chain/care.ts';
import { parseJson, rewriteJson } from '../chain/json-text.ts';
import { jsonEqual, type JsonObject } from '../chain/json.ts';
import { parseChain } from '../engine/registry.ts';

export interface Chain {
  /** The chain's JSON, with every key that it came with. */
  readonly document: JsonObject;
  /** The file that it was loaded from. The relative paths of its attachments start in that file's folder. */
  readonly source?: { readonly path: string; readonly text: string };
}

/** Throws a `RepriseError` that lists every fault of an invalid chain. */
export function createChain(document: JsonObject): Chain {
  return { document: parseChain(document).document };
}

export async function loadChain(path: string): Promise<Chain> {
  const { text } = await decodeJsonFile(await readNamedFile(path));
  return { document: parseChain(parseJson(text)).document, source: { path: resolve(path), text } };
}

/** The text that the chain was loaded from, unless it has been changed. */
export function chainText({ document, source }: Chain): string {
  return source && jsonEqual(parseJson(source.text), document)
    ? source.text
    : rewriteJson(source?.text ?? '{}', document);
}

export async function saveChain(chain: Chain, path: string): Promise<void> {
  parseChain(chain.document);
  await writeFile(path, chainText(chain));
}

/** All seven fields of `metadata.care`, or null if the chain has no such block. */
export function getCareMetadata(chain: Chain): care.CareMetadata | null {
  return care.getCareMetadata(chain.document);
}

/** A copy of the chain whose block is replaced, either by `meta` or by the single fields. Giving both is an error. */
export function setCareMetadata(
  chain: Chain,
  fields?: care.CareFields & { meta?: care.CareFields | null },
): Chain {
  return { ...chain, document: care.setCareMetadata(chain.document, fields) };
}
