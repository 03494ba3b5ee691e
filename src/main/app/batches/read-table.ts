// Where a table's header is, and which of its columns holds the tasks. What is not plain is asked, never guessed.
import { RepriseError } from '../../messages/errors/index.ts';
import { verbatim } from '../../messages/index.ts';
import { foldText } from '../../text/fold.ts';

/** `number` is the row's in a spreadsheet. */
export type Row = { number: number; cells: string[] };

export interface Table {
  header: string[];
  rows: Row[];
}

export interface TableChoice {
  /** A heading, or a number from 1. */
  column?: string;
  /** False if the first row is already a task. */
  header?: boolean;
  /** Of a workbook. */
  sheet?: string;
}

/** In order of preference. */
export const taskHeadings =
  'task задача задание input question вопрос query запрос prompt промпт text текст tasks задачи questions вопросы'.split(
    ' ',
  );
const mostTitleRows = 20;

export const heading = (cell: string): string => foldText(cell).replace(/\s+/g, ' ').trim();
export const widthOf = ({ cells }: Row): number => cells.findLastIndex((cell) => cell.trim() !== '') + 1;
const filled = ({ cells }: Row): number => cells.filter((cell) => cell.trim() !== '').length;
const greatest = (numbers: readonly number[]): number => numbers.reduce((a, b) => Math.max(a, b), 0);

/** The commonest, and of two such the greater. */
export function usual(numbers: readonly number[]): number {
  const groups = [...Map.groupBy(numbers, (number) => number)];
  return groups.sort((a, b) => b[1].length - a[1].length || b[0] - a[0])[0]?.[0] ?? 0;
}

/** The index of the first of the wanted headings that the cells hold, or -1. */
export const columnAmong = (cells: readonly string[], wanted: readonly string[]): number =>
  wanted.map((name) => cells.map(heading).indexOf(heading(name))).find((index) => index >= 0) ?? -1;

const shapeOf = (cell = ''): string => cell.trim().replace(/\d+/g, '0');

/** As `AB-3` is above `AB-4`. */
const isShapedAs = (cells: readonly string[], below: readonly Row[]): boolean =>
  cells.some(
    (cell, index) =>
      /\d/.test(cell) && below.slice(0, 3).some((row) => shapeOf(row.cells[index]) === shapeOf(cell)),
  );

/** In a single column, only an empty row tells a title from a heading. */
function headerOfList(rows: readonly Row[], isWanted: (row: Row | undefined) => boolean): number {
  const afterGap = rows.slice(0, 4).findIndex(({ number }, index) => number > (rows[0]?.number ?? 0) + index);
  return !isWanted(rows[0]) && isWanted(rows[afterGap]) ? afterGap : 0;
}

/** The index of the first row that is as wide as the table. What stands above it is a title. */
function headerIndex(rows: readonly Row[], wanted: readonly string[]): number {
  const isWanted = (row: Row | undefined): boolean => columnAmong(row?.cells ?? [], wanted) >= 0;
  const several = rows.filter((row) => filled(row) > 1);
  if (several.length === 0) return headerOfList(rows, isWanted);
  const [width, count] = [usual(several.map(widthOf)), usual(several.map(filled))];
  // A column may have no heading, but a title with a date in its far corner is no header.
  const isWide = (row: Row): boolean =>
    widthOf(row) >= width && filled(row) >= Math.min(count - 1, count * 0.6);
  const at = Math.max(0, rows.slice(0, mostTitleRows).findIndex(isWide));
  const [above, row, below] = [rows[at - 1], rows[at], rows[at + 1]];
  if (!row) return at;
  // The last columns have no heading.
  const isData = isShapedAs(row.cells, rows.slice(at + 1, at + 4));
  if (above && filled(above) > 1 && (isData || (isWanted(above) && !isWanted(row)))) return at - 1;
  // The last columns are mostly empty, so a title such as `Period:,May` is as wide as most rows.
  const isTitle = !isWanted(row) && !isData && row.cells.some((cell) => /\d|:\s*$/.test(cell));
  return isTitle && below && filled(below) > filled(row) && !/\d/.test(below.cells.join()) ? at + 1 : at;
}

export function tableOf(rows: readonly Row[], wanted: readonly string[], hasHeader = true): Table {
  if (!hasHeader) {
    const header = Array.from({ length: greatest(rows.map(widthOf)) }, (_, index) => `column ${index + 1}`);
    return { header, rows: [...rows] };
  }
  const at = headerIndex(rows, wanted);
  const header = rows[at]?.cells.map((cell) => cell.trim()) ?? [];
  const isRepeat = ({ cells }: Row): boolean =>
    header.every((name, index) => name === (cells[index]?.trim() ?? ''));
  return { header, rows: rows.slice(at + 1).filter((row) => !isRepeat(row)) };
}

export function refuseSpiltRows({ header, rows }: Table): void {
  const spilt = rows.find((row) => widthOf(row) > header.length);
  if (spilt) throw new RepriseError('table-row-too-wide', { row: spilt.number, columns: header.length });
}

/** `AB-3,Task,Rotate keys` above `AB-4,Bug,…` is no header, though it holds “Task”. */
function looksLikeData({ header, rows }: Table, column: number): boolean {
  const name = heading(header[column] ?? '');
  return isShapedAs(header, rows) || rows.some(({ cells }) => heading(cells[column] ?? '') === name);
}

/** The index of the column that holds the tasks, unless the user must say which it is. */
export function taskColumn(table: Table, { column, header = true }: TableChoice): number | undefined {
  const { length } = table.header;
  const named = header ? columnAmong(table.header, column === undefined ? taskHeadings : [column]) : -1;
  if (column === undefined && !header) return length <= 1 ? 0 : undefined;
  if (column === undefined) return named < 0 || looksLikeData(table, named) ? undefined : named;
  const place = Number(column) - 1;
  if (named >= 0) return named;
  return Number.isInteger(place) && place >= 0 && place < length ? place : undefined;
}

/** Without a header, the columns go by what their first row holds. */
export function askForColumn(
  table: Table & { sheets?: string[] },
  { header = true }: TableChoice,
): RepriseError {
  const cells = header ? table.header : table.header.map((_, index) => table.rows[0]?.cells[index] ?? '');
  const names = cells.map((cell) => cell.trim().slice(0, 40));
  const columns = names.map((name, place) => `${place + 1} “${name}”`).join(', ');
  const code = header ? 'table-column-unknown' : 'table-column-needed';
  return new RepriseError({
    code,
    params: { columns, headings: names.map(verbatim), sheets: (table.sheets ?? []).map(verbatim) },
  });
}
