// A table of tasks, as spreadsheets and people save it: any separator, and perhaps a title above the header.
import { CsvError, parse } from 'csv-parse/sync';
import { verbatim } from '../../messages/index.ts';
import { foldText } from '../../text/fold.ts';
import { RepriseError } from '../../messages/errors/index.ts';

export interface TaskTable {
  header: string[];
  /** The index of the column that holds the tasks. */
  column: number;
  /** `number` is the row's in a spreadsheet. */
  rows: { number: number; cells: string[] }[];
  separator: string;
}

export interface TableChoice {
  /** A heading, or a number from 1. */
  column?: string;
  /** False if the first row is already a task. */
  header?: boolean;
}

type Row = TaskTable['rows'][number];
type Reading = { separator: string; rows: Row[]; fault?: RepriseError };

const separators = [',', ';', '\t', '|'];
/** For a list of one task a line, where commas are just punctuation. */
const noSeparator = '\u001F';
/** In order of preference. */
const taskHeadings =
  'task задача задание input question вопрос query запрос prompt промпт text текст tasks задачи questions вопросы'.split(
    ' ',
  );
const mostTitleRows = 20;

const heading = (cell: string): string => foldText(cell).replace(/\s+/g, ' ').trim();
const widthOf = ({ cells }: Row): number => cells.findLastIndex((cell) => cell.trim() !== '') + 1;

function readWith(text: string, separator: string): Reading {
  const rows: Row[] = [];
  let number = 0;
  try {
    parse(text, {
      delimiter: separator,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      // A space after the separator would otherwise hide the quote that opens a cell.
      ltrim: true,
      on_record(cells: string[]) {
        const row = { number: ++number, cells };
        if (widthOf(row) > 0) rows.push(row);
        return null;
      },
    });
    return { separator, rows };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { separator, rows, fault: new RepriseError('table-quote-open', { row: number + 1 }) };
  }
}

/** The width that most rows have. */
function usualWidth(rows: readonly Row[]): { width: number; share: number } {
  const groups = [...Map.groupBy(rows, ({ cells }) => cells.length)];
  const [width = 0, alike = []] = groups.sort((a, b) => b[1].length - a[1].length || b[0] - a[0])[0] ?? [];
  return { width, share: alike.length / Math.max(1, rows.length) };
}

function readRows(source: string, isHeading: (cell: string) => boolean): Reading {
  const [declaration = '', declared] = /^"?sep=(.)"?\n/i.exec(source) ?? [];
  const text = source.slice(declaration.length);
  if (declared) return readWith(text, declared);
  const readings = separators.map((separator) => readWith(text, separator));
  const headerWidth = ({ rows }: Reading): number =>
    rows.slice(0, mostTitleRows).find(({ cells }) => cells.some(isHeading))?.cells.length ?? 0;
  const widest = readings.reduce((best, next) => (headerWidth(next) > headerWidth(best) ? next : best));
  if (headerWidth(widest) > 1) return widest;
  const evenness = ({ rows }: Reading): number => {
    const { width, share } = usualWidth(rows);
    return width > 1 ? share : 0;
  };
  const evenest = readings.reduce((best, next) => (evenness(next) > evenness(best) ? next : best));
  const isTable = headerWidth(widest) === 0 && evenness(evenest) > 0.5;
  return isTable ? evenest : readWith(text, noSeparator);
}

function findHeader(
  rows: readonly Row[],
  wanted: readonly string[],
): { at: number; column: number } | undefined {
  const columnIn = ({ cells }: Row): number =>
    wanted.map((name) => cells.map(heading).indexOf(name)).find((index) => index >= 0) ?? -1;
  const candidates = rows.slice(0, mostTitleRows).filter((row) => columnIn(row) >= 0);
  // A title such as "Tasks" may stand alone above the real header.
  const header = candidates.find((row) => widthOf(row) > 1) ?? candidates[0];
  return header && { at: rows.indexOf(header), column: columnIn(header) };
}

function withoutHeader({ rows, separator }: Reading, column: number): TaskTable {
  const width = rows.reduce((widest, row) => Math.max(widest, widthOf(row)), 0);
  return {
    header: Array.from({ length: width }, (_, index) => `column ${index + 1}`),
    column,
    rows,
    separator,
  };
}

function withHeader({ rows, separator }: Reading, at: number, column: number): TaskTable {
  const header = rows[at]?.cells.map((cell) => cell.trim()) ?? [];
  const isRepeat = ({ cells }: Row): boolean =>
    header.every((name, index) => name === (cells[index]?.trim() ?? ''));
  const body = rows.slice(at + 1).filter((row) => !isRepeat(row));
  const spilt = body.find((row) => widthOf(row) > header.length);
  if (spilt) throw new RepriseError('table-row-too-wide', { row: spilt.number, columns: header.length });
  return { header, column, rows: body, separator };
}

export function readTaskTable(source: string, { column, header = true }: TableChoice): TaskTable {
  // A table that was copied from a chat comes inside a Markdown fence.
  const text = source.replace(/\r\n?/g, '\n').replace(/^```\w*\n(.*\n)```\s*$/s, '$1');
  const wanted = column === undefined ? taskHeadings : [heading(column)];
  const reading = readRows(text, (cell) => header && wanted.includes(heading(cell)));
  const isList = !header && column === undefined;
  // With neither a header nor a column, only a spreadsheet's own separators mark cells: commas are in the tasks.
  const chosen = isList && reading.separator === ',' ? readWith(text, noSeparator) : reading;
  const { rows, fault } = chosen;
  if (fault) throw fault;

  const { width } = usualWidth(rows);
  const at = Math.max(
    0,
    rows.findIndex((row) => widthOf(row) >= width),
  );
  const index = isList && width <= 1 ? 0 : Number(column) - 1;
  const isPlace = Number.isInteger(index) && index >= 0 && index < width;
  // A column's number is looked for among the headings alone: below them, it may be a row's own number.
  const found = header ? findHeader(isPlace ? rows.slice(0, at + 1) : rows, wanted) : undefined;
  if (found) return withHeader(chosen, found.at, found.column);
  if (rows.length === 0) return withoutHeader(chosen, 0);
  if (isPlace) return header ? withHeader(chosen, at, index) : withoutHeader(chosen, index);
  const names = (rows[at]?.cells ?? []).map((cell) => cell.trim().slice(0, 40));
  const columns = names.map((name, place) => `${place + 1} “${name}”`).join(', ');
  throw new RepriseError({
    code: 'table-column-unknown',
    params: { columns, headings: names.map(verbatim) },
  });
}

/** What to separate an export's cells with, so that the spreadsheet which saved this table opens it. */
export const exportSeparator = ({ separator }: TaskTable): string => (separator === ';' ? ';' : ',');
