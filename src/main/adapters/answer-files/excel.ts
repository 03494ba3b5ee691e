import writeXlsxFile, { type CellObject } from 'write-excel-file/node';
import { readDate } from '../../reading/dates.ts';
import { hasRussian, readNumber } from '../../reading/numbers.ts';
import {
  columnLengths,
  textOf,
  writable,
  type AnswerToSave,
  type Block,
  type Cell,
  type List,
  type TableBlock,
} from './blocks.ts';
import { readAnswer } from './read-answer.ts';

const longestName = 31;
const longestText = 32_767;
const tallestRow = 409;
const widestColumn = 45;
const ruled = { alignVertical: 'top', borderStyle: 'thin', borderColor: '#BFC5CE' } as const;

/** Its type is given, so nothing is ever a formula, and its format keeps it text when the cell is edited. */
const textCell = (value: string): CellObject => ({ value, type: String, format: '@', wrap: true });

function valueCell(cell: Cell, nearRussian: boolean, amongCodes: boolean): CellObject {
  if (cell.value !== undefined) return { value: cell.value, format: cell.format };
  const text = textOf(cell);
  if (cell.isText) return text ? textCell(text) : {};
  const date = readDate(text);
  // Programs disagree about the days before March 1900.
  if (date && date >= '1900-03') return { value: new Date(date), type: Date, format: 'yyyy-mm-dd' };
  const number = amongCodes && /^\d+$/.test(text) ? undefined : readNumber(text, nearRussian);
  if (!number) return text ? textCell(text) : {};
  const { value, decimals, percent, currency } = number;
  // A year or an order's number stays without separators.
  const digits = (/^\d+$/.test(text) ? '0' : '#,##0') + (decimals > 0 ? `.${'0'.repeat(decimals)}` : '');
  if (percent) return { value: Number((value / 100).toPrecision(15)), format: `${digits}%` };
  if (!currency) return { value, format: digits };
  return { value, format: /^[$£¥€]$/.test(currency) ? `"${currency}"${digits}` : `${digits}" ${currency}"` };
}

type Row = CellObject[];

interface Sheet {
  heading?: string;
  data: Row[];
  columns: { width: number }[];
  stickyRowsCount?: number;
}

function sheetOfTable(table: TableBlock): Sheet {
  const { header, rows } = table;
  const nearRussian = [header ?? [], ...rows].flat().some((cell) => hasRussian(textOf(cell)));
  const lengths = columnLengths(table);
  // Beside `00417`, `10417` is a code too.
  const holdsCodes = lengths.map((_, column) =>
    rows.some((row) => row[column] && /^0\d+$/.test(textOf(row[column]))),
  );
  const body = rows.map((row) =>
    row.map((cell, column): CellObject => ({
      ...valueCell(cell, nearRussian, Boolean(header && holdsCodes[column])),
      ...ruled,
      ...(cell.spans[0]?.bold && { fontWeight: 'bold' }),
    })),
  );
  const top = header?.map((cell, column): CellObject => ({
    ...textCell(textOf(cell)),
    fontWeight: 'bold',
    ...ruled,
    backgroundColor: '#EEF1F5',
    align:
      typeof (body.find((row) => row[column]?.value !== undefined)?.[column]?.value ?? '') === 'string'
        ? 'left'
        : 'right',
  }));
  // `$1.2 billion` is wider as a number, and a number that does not fit shows as `###`.
  const widthOfNumbers = (column: number): number =>
    body.reduce((most, row) => {
      const { value, format = '' } = row[column] ?? {};
      return typeof value === 'number' ? Math.max(most, value.toFixed(0).length + format.length) : most;
    }, 10);
  return {
    data: top ? [top, ...body] : body,
    columns: lengths.map((length, column) => ({
      width: Math.min(widestColumn, Math.max(length, widthOfNumbers(column)) + 3),
    })),
    stickyRowsCount: top && 1,
  };
}

/** What is in no table, a paragraph to a row. */
function sheetOfText(blocks: readonly Block[], closingLine: string): Sheet {
  const counts = new Map<List, number>();
  function markerOf(list: List): string {
    const before = counts.get(list) ?? 0;
    counts.set(list, before + 1);
    return list.firstNumber === undefined ? '• ' : `${list.firstNumber + before}. `;
  }
  const data = blocks.flatMap((block, index): Row[] => {
    if (block.kind === 'table') return [];
    if (block.kind === 'heading')
      return blocks[index + 1]?.kind === 'table'
        ? []
        : [[{ ...textCell(textOf(block)), fontWeight: 'bold' }]];
    return [
      [
        {
          ...textCell((block.kind === 'item' ? markerOf(block.list) : '') + textOf(block)),
          align: 'left',
          indent: block.depth,
        },
      ],
    ];
  });
  const closing = { ...textCell(writable(closingLine)), textColor: '#5B6472' };
  return { data: [...data, ...(data.length > 0 ? [[]] : []), [closing]], columns: [{ width: 80 }] };
}

const textIn = ({ value }: CellObject): string => (typeof value === 'string' ? value : '');

/** A text that is too long for a cell goes on in the rows below. */
function withinLimit(row: Row): Row[] {
  if (row.every((cell) => textIn(cell).length <= longestText)) return [row];
  const first = row.map((cell) =>
    textIn(cell) ? { ...cell, value: writable(textIn(cell).slice(0, longestText)) } : cell,
  );
  return [first, ...withinLimit(row.map((cell) => textCell(writable(textIn(cell).slice(longestText)))))];
}

/** LibreOffice does not make a row taller for wrapped text by itself. */
function withHeights(row: Row, columns: Sheet['columns']): Row {
  return row.map((cell, column) => {
    const perLine = (columns[column]?.width ?? widestColumn) * 0.95;
    const lines = textIn(cell)
      .split('\n')
      .reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / perLine)), 0);
    return lines > 1 ? { ...cell, height: Math.min(tallestRow, 15 * lines) } : cell;
  });
}

/** Excel wants a sheet's name short, unique whatever its case, and without certain marks. */
function freeName(wanted: string, taken: Set<string>): string {
  const clean = wanted.replace(/[[\]/\\:*?'\s]+/g, ' ').trim();
  for (let copy = 1; ; copy += 1) {
    const suffix = copy > 1 || !clean ? ` ${copy}` : '';
    const name = writable(clean.slice(0, longestName - suffix.length).trimEnd() + suffix).trim();
    if (taken.has(name.toLowerCase())) continue;
    taken.add(name.toLowerCase());
    return name;
  }
}

/** A sheet for each table, and a last one for the rest of the answer and the closing line. */
export function writeExcel({ answer, table, title, closingLine }: AnswerToSave): Promise<Uint8Array> {
  const blocks = [...(table ? [table] : []), ...readAnswer(answer)];
  const sheets: Sheet[] = [];
  let heading: string | undefined;
  for (const block of blocks) {
    if (block.kind === 'heading') heading = textOf(block);
    if (block.kind === 'table') sheets.push({ ...sheetOfTable(block), heading });
  }
  sheets.push(sheetOfText(blocks, closingLine));
  // Excel keeps this name for itself.
  const taken = new Set(['history']);
  return writeXlsxFile(
    sheets.map(({ heading: name = title, data, ...layout }) => ({
      ...layout,
      data: data.flatMap(withinLimit).map((row) => withHeights(row, layout.columns)),
      sheet: freeName(name, taken),
    })),
    { fontFamily: 'Calibri', fontSize: 11 },
  ).toBuffer();
}
