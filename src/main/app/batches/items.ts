// What a batch runs over: the files of a folder, some chosen files, or the rows of a table.
import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Note } from '../../messages/notes/index.ts';
import { readNamedFile, unreadablePath } from '../documents/from-path.ts';
import { decodeText } from '../documents/index.ts';
import type { GivenFile } from '../files/index.ts';
import { expandHome } from '../files/paths.ts';
import { exportSeparator, readTaskTable, type TableChoice } from './read-table.ts';

export type BatchSource = { folder: string } | { files: GivenFile[] } | ({ table: GivenFile } & TableChoice);

/** Libraries store this shape. */
export interface ItemFacts {
  task?: string;
  /** The item's row of the table. */
  cells?: string[];
  /** A file is read when its turn comes, and its run keeps the bytes. */
  path?: string;
}

export interface ListedItem extends ItemFacts {
  label: string;
  /** Of an uploaded file. */
  bytes?: Uint8Array;
}

export interface ItemList {
  source: string;
  items: ListedItem[];
  table?: { header: string[]; column: number; separator: string };
  warnings: Note[];
}

const mostItems = 10_000;
const labelLength = 120;
/** Hidden files, and what Office and Windows leave beside documents. */
const clutter = /^(\.|~\$)|^(thumbs\.db|desktop\.ini)$/i;

const fileItem = (file: GivenFile): ListedItem =>
  'path' in file
    ? { label: basename(file.path), path: resolve(file.path) }
    : { label: file.name, bytes: file.bytes };

async function filesIn(folder: string): Promise<GivenFile[]> {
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

async function listAll(given: BatchSource): Promise<ItemList> {
  if ('table' in given) return rowsIn(given.table, given);
  if ('files' in given) return { source: '', items: given.files.map(fileItem), warnings: [] };
  const source = resolve(expandHome(given.folder));
  return { source, items: (await filesIn(source)).map(fileItem), warnings: [] };
}

export async function listItems(given: BatchSource): Promise<ItemList> {
  const list = await listAll(given);
  const { length } = list.items;
  if (length === 0) throw new RepriseError('table' in given ? 'batch-no-rows' : 'batch-no-files');
  if (length > mostItems) throw new RepriseError('batch-too-large', { count: length, limit: mostItems });
  return list;
}
