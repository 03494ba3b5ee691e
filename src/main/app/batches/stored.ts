// A batch's settings and its items' inputs. Libraries store these shapes, so they may gain optional keys and nothing else.
import { resolve } from 'node:path';
import { parseStoredJson, stringifyJson } from '../../chain/json-text.ts';
import type { Json } from '../../chain/json.ts';
import { readBlob } from '../../library/blobs.ts';
import type { BatchRow, ItemRow, NewItem } from '../../library/runs/batches.ts';
import type { Finding } from '../../messages/findings/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { App } from '../app.ts';
import type { PastModel } from '../models/index.ts';
import type { RunChoices } from '../preflight/request.ts';

/** All that resuming a batch needs. */
export interface BatchSettings {
  /** A chain that is edited meanwhile does not change the batch. */
  version: number;
  /** The text of an unsaved edit, which runs in place of that version's. */
  draft?: string;
  options: RunChoices;
  standsFor?: string;
  concurrency: number;
  /** `column` is the index of the tasks' one, or -1 where rows give only named inputs. */
  table?: { header: string[]; column: number; separator: string; sheet?: string };
  /** `source` is only the name of a folder that a browser uploaded. */
  isUpload?: true;
  lastModel?: PastModel;
}

/** An item's task, its own options and its files are each optional, and go together. */
export interface ItemFacts {
  task?: string;
  /** Laid over the batch's. */
  options?: Omit<RunChoices, 'files'>;
  /** The item's row of the table. */
  cells?: string[];
  /** A file is read when its turn comes, and its run keeps the bytes. */
  path?: string;
  /** Files that are among the library's blobs already. The item keeps them there. */
  files?: { name: string; sha256: string; standsFor?: string; encoding?: string }[];
  /** For whoever made the item, such as an example's expected answer. */
  about?: Json;
}

export interface ListedItem extends ItemFacts {
  label: string;
  /** Of an uploaded file. */
  bytes?: Uint8Array;
}

/** Why an item could not start. `message` is in English. */
export type ItemRefusal = { message: string } & ({ findings: Finding[] } | { error: Message });

export const settingsOf = (row: BatchRow): BatchSettings =>
  parseStoredJson(row.options) as unknown as BatchSettings;
export const factsOf = (item: Pick<ItemRow, 'given'>): ItemFacts => parseStoredJson(item.given) as ItemFacts;
export const refusalOf = ({ refusal }: ItemRow): ItemRefusal | null =>
  refusal === null ? null : (JSON.parse(refusal) as ItemRefusal);

/** Paths are made whole, for a resume from another folder. Answers may be secrets, and a server may change. */
export function storedSettings(settings: BatchSettings): string {
  const { answers: _answers, baseUrl: _url, endpoint: _endpoint, ...kept } = settings.options;
  const options: RunChoices = {
    ...kept,
    toolFiles: kept.toolFiles?.map((path) => resolve(path)),
    files: kept.files?.flatMap((file) => ('path' in file ? { ...file, path: resolve(file.path) } : [])),
  };
  return stringifyJson({ ...settings, options });
}

export const storedItem = ({ label, bytes, ...facts }: ListedItem): NewItem => ({
  label,
  bytes,
  given: stringifyJson(facts),
  blobs: facts.files?.map(({ sha256 }) => sha256),
});

export const listedItem = ({ library }: App, item: ItemRow): ListedItem => ({
  ...factsOf(item),
  label: item.label,
  bytes: item.sha256 === null ? undefined : readBlob(library, item.sha256),
});
