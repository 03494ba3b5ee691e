import { read, utils, type CellObject, type WorkBook } from '@e965/xlsx';
import { note, type Note } from '../../../messages/notes/index.ts';
import type { Extraction } from '../extraction.ts';
import { repack, unpack, type Parts } from '../office/zip.ts';
import { styledText } from '../run-style.ts';
import { oneLine, TextBuilder } from '../text-builder.ts';
import { numberSpeller } from './cell-values.ts';
import { saysSomething, withFonts, type WorkbookExtras } from './extras.ts';
import { odsExtras } from './ods.ts';
import { xlsExtras } from './xls.ts';
import { xlsxExtras } from './xlsx.ts';

export type WorkbookKind = 'xlsx' | 'ods' | 'xls';

/** `row` counts from 1. Empty rows are left out, and a hole in `cells` is an empty cell. */
export interface Sheet {
  name: string;
  isHidden: boolean;
  rows: { row: number; cells: string[] }[];
  notes: { row: number; text: string }[];
}

/** The sheets of a workbook as rows of cell texts. */
function sheetsOf(book: WorkBook, extras: WorkbookExtras): { sheets: Sheet[]; warnings: Note[] } {
  const {
    WBProps,
    Sheets: states,
    CalcPr,
  } = (book.Workbook ?? {}) as NonNullable<WorkBook['Workbook']> & { CalcPr?: { fullCalcOnLoad?: string } };
  const awaitsCalculation = /^(?:1|true)$/.test(CalcPr?.fullCalcOnLoad ?? '');
  const spellers = new Map<string, (value: number) => string>();
  let unsaved = 0;

  function cellText({ t: type, v: value, f: formula, z = 'General', w: shown }: CellObject): string {
    const isMissing = type === 'z' || value === undefined || Number.isNaN(value);
    if (formula !== undefined && (isMissing || (awaitsCalculation && value === 0))) {
      unsaved += 1;
      return `=${formula}`;
    }
    if (type === 'e') return shown ?? '#N/A';
    if (isMissing) return '';
    if (typeof value !== 'number') return type === 'b' ? String(value).toUpperCase() : String(value);
    const format = String(z);
    const spell = spellers.get(format) ?? numberSpeller(format, WBProps?.date1904 === true);
    spellers.set(format, spell);
    return spell(value);
  }

  const sheets = book.SheetNames.map((name, index) => {
    const { fonts, isHidden = Boolean(states?.[index]?.Hidden) } = extras.sheets[index] ?? {};
    const sheet: Sheet = { name, isHidden, rows: [], notes: [] };
    // `forEach` passes over the holes that empty rows and cells leave.
    book.Sheets[name]?.['!data']?.forEach((stored, r) => {
      const cells: string[] = [];
      stored?.forEach((cell, c) => {
        if (!cell) return;
        const runs = fonts?.size ? fonts.get(utils.encode_cell({ r, c })) : undefined;
        const value = cellText(cell);
        const text = styledText(runs ? withFonts(value, runs) : value, { link: cell.l?.Target });
        if (text.trim()) cells[c] = text;
        for (const { t: remark } of cell.c ?? [])
          sheet.notes.push({
            row: r + 1,
            text: `Note on ${utils.encode_cell({ r, c })}: ${oneLine(remark)}`,
          });
      });
      if (cells.length > 0) sheet.rows.push({ row: r + 1, cells });
    });
    return sheet;
  });
  return { sheets, warnings: unsaved > 0 ? [note('formulas-without-value', { count: unsaved })] : [] };
}

// A formula with no value is a stub, but in OpenDocument so is each of a billion repeated empty cells.
const open = (bytes: Uint8Array, kind: WorkbookKind): WorkBook =>
  read(bytes, { dense: true, cellNF: true, cellHTML: false, UTC: true, sheetStubs: kind === 'xlsx' });

function workbookExtraction(book: WorkBook, kind: WorkbookKind, extras: WorkbookExtras): Extraction {
  const { sheets, warnings } = sheetsOf(book, extras);
  const text = new TextBuilder();
  for (const [index, { name, isHidden, rows, notes }] of sheets.entries()) {
    text.part(
      `sheet ${oneLine(name)}`,
      { kind: 'sheet', label: name, rows: [...rows, ...notes].map(({ row }) => row) },
      isHidden,
    );
    text.table(rows.map(({ cells }) => cells));
    const asides = (extras.sheets[index]?.asides ?? [])
      .filter(([, content]) => saysSomething(content))
      .map(([label, content]) => `${label}: ${oneLine(content)}`);
    for (const line of [...notes.map((remark) => remark.text), ...new Set(asides)]) text.line(line);
  }
  if (extras.losesMarks) warnings.push(note('cell-marks-not-read'));
  if (extras.hasControls) warnings.push(note('document-partly-read'));
  return { kind, ...text.finish(), warnings };
}

export function readZippedWorkbook(parts: Parts, kind: 'xlsx' | 'ods'): Extraction {
  const extras = kind === 'xlsx' ? xlsxExtras(parts) : odsExtras(parts);
  return workbookExtraction(open(repack(parts), kind), kind, extras);
}

/** `stream` is the workbook's own within the file. */
export const readXls = (bytes: Uint8Array, stream: Buffer): Extraction =>
  workbookExtraction(open(bytes, 'xls'), 'xls', xlsExtras(stream));

/** Of a workbook that has been read once without a refusal. */
export async function readSheets(bytes: Uint8Array, kind: WorkbookKind): Promise<Sheet[]> {
  if (kind === 'xls') return sheetsOf(open(bytes, kind), { sheets: [], hasControls: false }).sheets;
  const parts = await unpack(bytes);
  return sheetsOf(open(repack(parts), kind), kind === 'xlsx' ? xlsxExtras(parts) : odsExtras(parts)).sheets;
}
