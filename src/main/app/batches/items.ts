// What a batch runs over: the files of a folder, some chosen files, or the rows of a table.
import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { JsonObject } from '../../chain/json.ts';
import { namedInputsOf } from '../../chain/named-inputs.ts';
import { findBatchRow, itemsOf, type BatchRow } from '../../library/runs/batches.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Note } from '../../messages/notes/index.ts';
import type { App } from '../app.ts';
import { unreadablePath } from '../documents/from-path.ts';
import type { GivenFile } from '../files/index.ts';
import { expandHome } from '../files/paths.ts';
import { inputColumns, valuesInRow } from '../preflight/named-inputs.ts';
import { askForColumn, taskColumn, taskHeadings, type TableChoice } from './read-table.ts';
import { listedItem, settingsOf, type BatchSettings, type ListedItem } from './stored.ts';
import { readTable } from './table-file.ts';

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
  /** Of a workbook. */
  sheets?: string[];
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

/** What a chain asks for by name, and the values that are given for all rows. */
interface NamedWants {
  document: JsonObject;
  given?: JsonObject;
}

async function rowsIn(file: GivenFile, choice: TableChoice, named: NamedWants): Promise<ItemList> {
  const wanted = [
    ...(choice.column === undefined ? taskHeadings : [choice.column]),
    ...namedInputsOf(named.document).flatMap(({ name, title }) => [name, title]),
  ];
  const table = await readTable(file, choice, wanted);
  const { source, header, separator, sheet, sheets, warnings } = table;
  if (header.length === 0) throw new RepriseError('batch-no-rows');
  const inputs = inputColumns(named.document, header, named.given);
  const hasInputs = Object.keys(inputs).length > 0;
  // Rows of named inputs need no task of their own.
  const column = taskColumn(table, choice) ?? (hasInputs && choice.column === undefined ? -1 : undefined);
  if (column === undefined) throw askForColumn(table, choice);
  const items = table.rows.map(({ number, cells }): ListedItem => {
    const task = cells[column]?.trim() ?? '';
    const runtimeInput = valuesInRow(inputs, cells);
    const text = task || Object.values(runtimeInput).join(', ');
    const label = text.slice(0, labelLength).replace(/\s+/g, ' ').toWellFormed() || `#${number}`;
    return hasInputs
      ? { label, cells, task: task || undefined, options: { runtimeInput } }
      : { label, cells, task };
  });
  return { source, items, table: { header, column, separator, sheet }, sheets, warnings };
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

async function listAll(
  app: App,
  given: BatchSource,
  named: NamedWants = { document: {} },
): Promise<ItemList> {
  if ('table' in given) return rowsIn(given.table, given, named);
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

export async function listItems(app: App, given: BatchSource, named?: NamedWants): Promise<ItemList> {
  const list = await listAll(app, given, named);
  const { length } = list.items;
  if (length === 0) throw new RepriseError('table' in given ? 'batch-no-rows' : 'batch-no-files');
  if (length > mostItems) throw new RepriseError('batch-too-large', { count: length, limit: mostItems });
  return list;
}
