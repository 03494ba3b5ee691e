// What a batch runs over: the files of a folder, some chosen files, or the rows of a table.
import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { findBatchRow, itemsOf, type BatchRow } from '../../library/runs/batches.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Note } from '../../messages/notes/index.ts';
import type { App } from '../app.ts';
import { readNamedFile, unreadablePath } from '../documents/from-path.ts';
import { decodeText } from '../documents/index.ts';
import type { GivenFile } from '../files/index.ts';
import { expandHome } from '../files/paths.ts';
import { exportSeparator, readTaskTable, type TableChoice } from './read-table.ts';
import { listedItem, settingsOf, type BatchSettings, type ListedItem } from './stored.ts';

export type BatchSource =
  | { folder: string }
  /** A browser can only upload a folder's files, and give its name. */
  | { files: GivenFile[]; folderName?: string }
  | ({ table: GivenFile } & TableChoice)
  | { items: ListedItem[] }
  /** What that batch ran over: its folder as it is today, or else the rows or files that it keeps. */
  | { again: string };

export interface ItemList extends Pick<BatchSettings, 'table' | 'isUpload'> {
  source: string;
  items: ListedItem[];
  warnings: Note[];
}

export const mostItems = 10_000;
const labelLength = 120;
/** Hidden files, and what Office and Windows leave beside documents. */
const clutter = /^(\.|~\$)|^(thumbs\.db|desktop\.ini)$/i;

export const fileItem = (file: GivenFile): ListedItem =>
  'path' in file
    ? { label: basename(file.path), path: resolve(file.path) }
    : { label: file.name, bytes: file.bytes };

export async function filesIn(folder: string): Promise<GivenFile[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR')
      throw new RepriseError('batch-not-a-folder', { folder });
    throw unreadablePath(error, folder);
  });
  const inOrder = names
    .filter((name) => !clutter.test(name))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  const paths = inOrder.map((name) => join(folder, name));
  // A broken link stays in the list, so that the batch says what became of it.
  const isFile = await Promise.all(
    paths.map((path) =>
      stat(path).then(
        (found) => found.isFile(),
        () => true,
      ),
    ),
  );
  return paths.filter((_, index) => isFile[index]).map((path) => ({ path }));
}

async function rowsIn(file: GivenFile, choice: TableChoice): Promise<ItemList> {
  const bytes = 'path' in file ? await readNamedFile(expandHome(file.path)) : file.bytes;
  const source = 'path' in file ? resolve(expandHome(file.path)) : file.name;
  if (/\.(xlsx?|ods|numbers)$/i.test(source))
    throw new RepriseError('table-not-csv', { name: basename(source) });
  const { text, warnings } = await decodeText(bytes, { encoding: file.encoding });
  const table = readTaskTable(text, choice);
  const items = table.rows.map(({ number, cells }): ListedItem => {
    const task = cells[table.column]?.trim() ?? '';
    const start = task.slice(0, labelLength).replace(/\s+/g, ' ').toWellFormed();
    return { label: start || `#${number}`, task, cells };
  });
  const { header, column } = table;
  return { source, items, table: { header, column, separator: exportSeparator(table) }, warnings };
}

/** The folder on this computer that a batch was made from. */
export function folderOf(row: BatchRow): string | undefined {
  const { table, isUpload } = settingsOf(row);
  return table || isUpload ? undefined : row.source || undefined;
}

async function listAgain(app: App, batch: string): Promise<ItemList> {
  const row = findBatchRow(app.library, batch);
  const folder = folderOf(row);
  if (folder !== undefined) return listAll(app, { folder });
  const { table, isUpload } = settingsOf(row);
  const items = itemsOf(app.library, row.id).flatMap(({ item }) => (item.gone ? [] : listedItem(app, item)));
  return { source: row.source, items, table, isUpload, warnings: [] };
}

async function listAll(app: App, given: BatchSource): Promise<ItemList> {
  if ('table' in given) return rowsIn(given.table, given);
  if ('again' in given) return listAgain(app, given.again);
  if ('items' in given) return { source: '', items: given.items, warnings: [] };
  if ('files' in given) {
    const { files, folderName = '' } = given;
    return {
      source: folderName,
      isUpload: folderName ? true : undefined,
      items: files.map(fileItem),
      warnings: [],
    };
  }
  const source = resolve(expandHome(given.folder));
  return { source, items: (await filesIn(source)).map(fileItem), warnings: [] };
}

export async function listItems(app: App, given: BatchSource): Promise<ItemList> {
  const list = await listAll(app, given);
  const { length } = list.items;
  if (length === 0) throw new RepriseError('table' in given ? 'batch-no-rows' : 'batch-no-files');
  if (length > mostItems) throw new RepriseError('batch-too-large', { count: length, limit: mostItems });
  return list;
}
