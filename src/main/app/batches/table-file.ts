// A table from a CSV file or a sheet of a workbook.
import { basename, resolve } from 'node:path';
import { formatOf } from '../../adapters/extract/format.ts';
import { extract, readSheets } from '../../adapters/extract/index.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { verbatim } from '../../messages/index.ts';
import type { Note } from '../../messages/notes/index.ts';
import { readNamedFile } from '../documents/from-path.ts';
import { decodeText } from '../documents/index.ts';
import type { GivenFile } from '../files/index.ts';
import { expandHome } from '../files/paths.ts';
import { csvRows } from './csv-rows.ts';
import {
  columnAmong,
  heading,
  refuseSpiltRows,
  tableOf,
  type Row,
  type Table,
  type TableChoice,
} from './read-table.ts';

export interface TableFile extends Table {
  /** Its path, or the name of an upload. */
  source: string;
  /** What to separate an export's cells with, so that the spreadsheet which saved this table opens it. */
  separator: string;
  sheet?: string;
  /** Those of a workbook that could be chosen. */
  sheets?: string[];
  warnings: Note[];
}

type Reading = Omit<TableFile, 'source'>;

async function fromText(
  file: { bytes: Uint8Array; encoding?: string },
  { column, header = true }: TableChoice,
  wanted: readonly string[],
): Promise<Reading> {
  const { text, warnings } = await decodeText(file.bytes, { encoding: file.encoding });
  function namesColumns(rows: Row[]): boolean {
    const cells = tableOf(rows, wanted).header;
    return header && cells.length > 1 && columnAmong(cells, wanted) >= 0;
  }
  const { rows, separator } = csvRows(text, {
    namesColumns,
    hasHeader: header,
    hasColumns: Number(column) > 1,
  });
  const table = tableOf(rows, wanted, header);
  refuseSpiltRows(table);
  return { ...table, separator: separator === ';' ? ';' : ',', warnings };
}

async function fromWorkbook(
  file: { name: string; bytes: Uint8Array },
  { sheet, header = true }: TableChoice,
  wanted: readonly string[],
): Promise<Reading> {
  const { kind, warnings } = await extract(file);
  if (kind !== 'xlsx' && kind !== 'ods' && kind !== 'xls')
    throw new RepriseError('table-not-csv', { name: file.name });
  const tables = (await readSheets(file.bytes, kind)).map(({ name, isHidden, rows }) => {
    const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
    // A table need not begin in column A.
    const left = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), width);
    const padded = rows.map(({ row, cells }) => ({
      number: row,
      cells: Array.from({ length: width - left }, (_, index) => cells[left + index] ?? ''),
    }));
    return { ...tableOf(padded, wanted, header), sheet: name, isOffered: !isHidden && rows.length > 0 };
  });
  const offered = tables.filter(({ isOffered }) => isOffered);
  const sheets = offered.map((table) => table.sheet);
  const fitting =
    sheet === undefined
      ? offered.filter((table) => offered.length === 1 || columnAmong(table.header, wanted) >= 0)
      : tables.filter((table) => heading(table.sheet) === heading(sheet));
  const [chosen, another] = fitting;
  if (offered.length === 0) throw new RepriseError('batch-no-rows');
  if (!chosen || another) {
    const params = { list: sheets.map((name) => `“${name}”`).join(', '), sheets: sheets.map(verbatim) };
    throw new RepriseError({ code: 'table-sheet-unknown', params });
  }
  return { header: chosen.header, rows: chosen.rows, sheet: chosen.sheet, sheets, separator: ',', warnings };
}

/** The `wanted` headings help to find the separator and the sheet. They never make a data row the header. */
export async function readTable(
  file: GivenFile,
  choice: TableChoice,
  wanted: readonly string[],
): Promise<TableFile> {
  const source = 'path' in file ? resolve(expandHome(file.path)) : file.name;
  const bytes = 'path' in file ? await readNamedFile(source) : file.bytes;
  const content = { name: basename(source), bytes, encoding: file.encoding };
  const format = formatOf(content);
  if (format === 'zip' || format === 'compound')
    return { source, ...(await fromWorkbook(content, choice, wanted)) };
  if (['pdf', 'tiff', 'image', 'archive', 'rtf'].includes(format))
    throw new RepriseError('table-not-csv', { name: content.name });
  if (choice.sheet !== undefined) throw new RepriseError('table-has-no-sheets', { name: content.name });
  return { source, ...(await fromText(content, choice, wanted)) };
}
