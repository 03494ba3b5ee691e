import { parseStoredJson } from '../../chain/json-text.ts';
import { isJsonObject, type Json } from '../../chain/json.ts';
import { otherSpellings } from '../../chain/spellings.ts';
import { stepKeysWithRole } from '../../engine/registry.ts';
import { readTextBlob } from '../blobs.ts';
import { prepared, type Library } from '../library.ts';
import { foldText } from '../../text/fold.ts';
import { filesOf } from './files.ts';
import { chainRow, versionRow } from './rows.ts';
import { tagsOf } from './tags.ts';

const upsertEntry = prepared(({ sqlite }) =>
  sqlite.prepare(
    'insert or replace into chain_search (rowid, name, tags, about, files, steps) values (?, ?, ?, ?, ?, ?)',
  ),
);

const wordKeys = new Set<string>([
  ...otherSpellings.title,
  'title',
  ...stepKeysWithRole('prose'),
  ...stepKeysWithRole('tool-name'),
]);

/** A lone Latin word under any other key is a setting, such as `"step_type": "llm"`, and would match every chain. */
function collectTexts(value: Json | undefined, key: string, texts: Set<string>): Set<string> {
  if (typeof value === 'string' && (wordKeys.has(key) || /[^!-~]/.test(value))) texts.add(value);
  if (Array.isArray(value)) for (const item of value) collectTexts(item, key, texts);
  if (isJsonObject(value))
    for (const [inner, item] of Object.entries(value)) collectTexts(item, inner, texts);
  return texts;
}

/** Brings the search index in line with the chain. Pass its current document if it is at hand. */
export function indexChain(library: Library, chainId: string, known?: Json): void {
  const { serial, name, description, task, versionNumber } = chainRow(library, chainId);
  const document =
    known ?? parseStoredJson(readTextBlob(library, versionRow(library, chainId, versionNumber).textSha256));
  const columns = [
    [name],
    tagsOf(library, chainId),
    [description, task],
    filesOf(library, chainId).map((file) => file.name),
    [...collectTexts(isJsonObject(document) ? document.steps : undefined, 'steps', new Set())],
  ];
  upsertEntry(library).run(BigInt(serial), ...columns.map((texts) => foldText(texts.join('\n'))));
}
