import { checkTextLength, damaged, type Extraction } from '../extraction.ts';
import { TextBuilder } from '../text-builder.ts';
import { formulaWarnings, isoDateText, maxColumns } from './cell-values.ts';
import { readNumberStyles, styledNumber, type NumberStyle } from './xlsx-styles.ts';
import { prefixed, relationshipsOf, walkXml, type Attributes, type Visitor } from './xml.ts';
import type { Zip } from './zip.ts';

interface Workbook {
  text: TextBuilder;
  strings: string[];
  styles: NumberStyle[];
  from1904: boolean;
  unsavedFormulas: number;
}

interface Cell {
  attributes: Attributes;
  /** Undefined if none was saved. */
  value?: string;
  formula?: string;
}

/** Excel writes a character that XML forbids as `_x000D_`. */
const unescaped = (text: string): string =>
  text.replace(/_x([\dA-F]{4})_/gi, (_escape, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );

async function readSharedStrings(zip: Zip, path: string): Promise<string[]> {
  const strings: string[] = [];
  let current = '';
  let length = 0;
  await walkXml(zip, path, {
    // `rPh` is a guide to pronunciation, not part of the text.
    open: (name) => (name === 'rPh' ? 'skip' : undefined),
    text(content, parent) {
      if (parent !== 't') return;
      checkTextLength((length += content.length));
      current += content;
    },
    close(name) {
      if (name !== 'si') return;
      strings.push(unescaped(current));
      current = '';
    },
  });
  return strings;
}

/** From 0, for an address such as `AB12`. */
function columnOf(address: string): number {
  const letters = /^[A-Z]+/i.exec(address)?.[0].toUpperCase() ?? '';
  const column = letters.split('').reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  if (column < 0 || column >= maxColumns) throw damaged();
  return column;
}

function cellText({ attributes, value, formula }: Cell, book: Workbook): string {
  const { t: type = 'n', s: style = '0' } = attributes;
  const isEmptyResult = type === 'str' && value !== undefined;
  if (formula !== undefined && !value && !isEmptyResult) {
    book.unsavedFormulas += 1;
    return `=${formula || '(the formula above, filled down)'}`;
  }
  if (!value) return '';
  if (type === 's') return book.strings[Number(value)] ?? '';
  if (type === 'b') return value === '0' || value === 'false' ? 'FALSE' : 'TRUE';
  if (type === 'd') return isoDateText(value);
  if (type !== 'n' || !Number.isFinite(Number(value))) return unescaped(value);
  return styledNumber(Number(value), book.styles[Number(style)] ?? 'number', book.from1904);
}

function sheetVisitor(book: Workbook): Visitor {
  let row: string[] = [];
  let column = -1;
  let cell: Cell = { attributes: {} };
  return {
    open(name, attributes) {
      if (name === 'rPh' || name === 'extLst') return 'skip';
      if (name === 'c') {
        cell = { attributes };
        column = attributes.r ? columnOf(attributes.r) : column + 1;
      } else if (name === 'v') cell.value = '';
      else if (name === 'f') cell.formula = '';
      return undefined;
    },
    text(content, parent) {
      if (parent === 'v' || parent === 't') cell.value = (cell.value ?? '') + content;
      else if (parent === 'f') cell.formula += content;
      checkTextLength((cell.value?.length ?? 0) + (cell.formula?.length ?? 0));
    },
    close(name) {
      if (name === 'c') {
        const text = cellText(cell, book);
        if (text) row[column] = text;
      } else if (name === 'row') {
        book.text.row(row);
        row = [];
        column = -1;
      }
    },
  };
}

export async function readXlsx(zip: Zip, main: string): Promise<Extraction> {
  const related = await relationshipsOf(zip, main);
  const [stringsPath] = related.ofType('sharedStrings');
  const [stylesPath] = related.ofType('styles');
  const book: Workbook = {
    text: new TextBuilder(),
    strings: stringsPath ? await readSharedStrings(zip, stringsPath) : [],
    styles: stylesPath ? await readNumberStyles(zip, stylesPath) : [],
    from1904: false,
    unsavedFormulas: 0,
  };
  const sheets: Attributes[] = [];
  await walkXml(zip, main, {
    open(name, attributes) {
      if (name === 'workbookPr') book.from1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
      else if (name === 'sheet') sheets.push(attributes);
    },
  });
  for (const sheet of sheets) {
    const id = prefixed(sheet, 'id');
    book.text.section(`sheet ${unescaped(sheet.name ?? '')}`);
    // A macro module is listed as a sheet with no part.
    if (id) await walkXml(zip, related.byId.get(id) ?? '', sheetVisitor(book));
  }
  return { kind: 'xlsx', ...book.text.finish(), warnings: formulaWarnings(book.unsavedFormulas) };
}
