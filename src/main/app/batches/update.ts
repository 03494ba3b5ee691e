// Keeps a batch current with its folder: only what is new or has changed is run.
import { putBlob, sha256Of } from '../../library/blobs.ts';
import {
  addItems,
  findBatchRow,
  itemInputs,
  updateItem,
  type ItemRow,
  type StoredItem,
} from '../../library/runs/batches.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { storeAhead, type GivenFile } from '../files/index.ts';
import { tryStreaming } from '../files/read.ts';
import { refreshStatuses } from '../live/statuses.ts';
import { fileItem, filesIn, folderOf, mostItems } from './items.ts';
import { settledItems } from './outcome.ts';
import { resumeBatch, type BatchChanges, type StartedBatch } from './start.ts';
import { factsOf, settingsOf, storedItem, type ListedItem } from './stored.ts';
import type { BatchHost } from './work.ts';

/** In place of the batch's folder. With `isWhole` they are all that it holds now, as a browser uploads it. */
interface GivenFiles {
  files: GivenFile[];
  isWhole?: boolean;
}

interface FolderChanges {
  id: string;
  added: ListedItem[];
  changed: { item: ItemRow; now: ListedItem }[];
  /** Those that have gone, and those that were gone and are back. */
  gone: ItemRow[];
  back: ItemRow[];
}

const placeOf = ({ path, label }: Pick<ListedItem, 'path' | 'label'>): string => (path ?? label).normalize();

async function hashOf({ path = '', bytes }: ListedItem): Promise<string | undefined> {
  if (bytes) return sha256Of(bytes);
  const content = await tryStreaming(path);
  return typeof content === 'string' ? undefined : content.sha256;
}

/** An item that has had no turn will read its file as it is then. */
async function hasChanged({ item, run }: StoredItem, now: ListedItem): Promise<boolean> {
  if (!run && item.refusal === null && item.sha256 === null) return false;
  const hash = await hashOf(now);
  return hash !== undefined && hash !== (item.sha256 ?? item.readHash);
}

export async function findChanges(
  app: App,
  idOrPrefix: string,
  given?: GivenFiles,
  signal?: AbortSignal,
): Promise<FolderChanges> {
  refreshStatuses(app);
  const row = findBatchRow(app.library, idOrPrefix);
  const { id } = row;
  const folder = folderOf(row);
  const found = given ?? (folder === undefined ? undefined : { files: await filesIn(folder), isWhole: true });
  if (!found || settingsOf(row).table) throw new RepriseError('batch-no-folder', { batch: id });
  const unknown = new Map(found.files.map(fileItem).map((file) => [placeOf(file), file]));
  const changes: FolderChanges = { id, added: [], changed: [], gone: [], back: [] };
  const entries = await settledItems(app, id);
  for (const entry of entries) {
    signal?.throwIfAborted();
    const { item } = entry;
    const place = placeOf({ ...factsOf(item), label: item.label });
    const now = unknown.get(place);
    unknown.delete(place);
    if (!now) changes.gone.push(...(found.isWhole && !item.gone ? [item] : []));
    else if (await hasChanged(entry, now)) changes.changed.push({ item, now });
    else if (item.gone) changes.back.push(item);
  }
  changes.added = [...unknown.values()];
  const count = entries.length + unknown.size;
  if (count > mostItems) throw new RepriseError('batch-too-large', { count, limit: mostItems });
  return changes;
}

export function namesOfChanges({
  added,
  changed,
  gone,
  back,
}: FolderChanges): Record<'added' | 'changed' | 'gone' | 'back', string[]> {
  const names = (items: { label: string }[]): string[] => items.map(({ label }) => label);
  return {
    added: names(added),
    changed: names(changed.map(({ item }) => item)),
    gone: names(gone),
    back: names(back),
  };
}

/** Runs the new and the changed files, and marks those that are gone. A changed file's corrections await review. */
export async function updateBatchFiles(
  app: App,
  { id, added, changed, gone, back }: FolderChanges,
  choices: BatchChanges = {},
  host: BatchHost = {},
): Promise<StartedBatch> {
  const { library } = app;
  const uploads = [...added, ...changed.map(({ now }) => now)].flatMap(({ bytes }) =>
    bytes ? { bytes } : [],
  );
  await storeAhead(app, uploads);
  function apply(): number[] {
    for (const item of gone) updateItem(library, item, { gone: true });
    for (const item of back) updateItem(library, item, { gone: false });
    const afresh = {
      runId: null,
      refusal: null,
      outcome: null,
      outcomeOf: null,
      answer: null,
      readHash: null,
      gone: false,
    };
    for (const { item, now } of changed)
      updateItem(library, item, { ...afresh, sha256: now.bytes && putBlob(library, now.bytes) });
    // Another process may have added the same files since they were found.
    const known = new Set(
      itemInputs(library, id).map((item) => placeOf({ ...factsOf(item), label: item.label })),
    );
    const fresh = added.filter((file) => !known.has(placeOf(file)));
    return [...changed.map(({ item }) => item.position), ...addItems(library, id, fresh.map(storedItem))];
  }
  return library.whenFree(() => resumeBatch(app, id, choices, host, apply));
}
