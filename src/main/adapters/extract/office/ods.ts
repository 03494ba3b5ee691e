import { damaged } from '../extraction.ts';
import type { TextBuilder } from '../text-builder.ts';
import { clockText, isoDateText, maxColumns, numberText, percentText } from './cell-values.ts';
import type { Attributes, Visitor } from './xml.ts';

export const isCell = (name: string): boolean => name === 'table-cell' || name === 'covered-table-cell';

/** OpenDocument stores equal neighbours once, with a count. */
export const repeatsOf = (count: string | undefined): number => Math.max(1, Math.trunc(Number(count)) || 1);

function durationText(written: string): string {
  const match = /^(-)?P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/.exec(written);
  if (!match) return written;
  const [, minus, days = 0, hours = 0, minutes = 0, seconds = 0] = match;
  const total = ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds);
  return clockText(minus ? -total : total);
}

/** Undefined if the cell's text is all there is. */
function typedValue(cell: Attributes): string | undefined {
  const type = cell['office:value-type'];
  const [date, time, truth] = [
    cell['office:date-value'],
    cell['office:time-value'],
    cell['office:boolean-value'],
  ];
  const number = Number.parseFloat(cell['office:value'] ?? '');
  if (cell['calcext:value-type'] === 'error' || type === 'string') return undefined;
  if (date) return isoDateText(date);
  if (time) return durationText(time);
  if (truth) return /^(true|1)$/i.test(truth) ? 'TRUE' : 'FALSE';
  if (!Number.isFinite(number)) return undefined;
  return type === 'percentage' ? percentText(number) : numberText(number);
}

/** `of:=SUM([.B2:.B3])` as a spreadsheet shows it. */
function formulaText(written: string): string {
  const plainReference = (_brackets: string, reference: string): string =>
    reference.replace(/(^|:)\./g, '$1');
  return written.replace(/^(?:\w+:(?==))?=?/, '=').replace(/\[([^[\]]*)\]/g, plainReference);
}

/** Reads sheets, rows and cells, and leaves the text inside a cell to `prose`. */
export function sheetVisitor(
  text: TextBuilder,
  prose: Required<Visitor>,
): Required<Visitor> & { unsavedFormulas(): number } {
  let row: string[] = [];
  let rowRepeats = 1;
  let column = 0;
  let cell: Attributes | undefined;
  let unsavedFormulas = 0;

  function valueOf(attributes: Attributes, shown: string): string {
    const value = typedValue(attributes) ?? (shown || attributes['office:string-value']);
    const formula = attributes['table:formula'];
    if (value !== undefined || !formula || attributes['office:value-type'] === 'string') return value ?? '';
    unsavedFormulas += 1;
    return formulaText(formula);
  }

  function endCell(attributes: Attributes): void {
    const value = valueOf(attributes, text.release());
    const end = column + repeatsOf(attributes['table:number-columns-repeated']);
    if (value && end > maxColumns) throw damaged();
    for (; value && column < end; column += 1) row[column] = value;
    column = end;
    cell = undefined;
  }

  return {
    unsavedFormulas: () => unsavedFormulas,
    open(name, attributes, ancestors) {
      // Drawings, help texts and the copies of linked sheets are not cells.
      if (['frame', 'shapes', 'content-validations', 'dde-links'].includes(name)) return 'skip';
      if (cell) return prose.open(name, attributes, ancestors);
      if (name === 'table') text.section(`sheet ${attributes['table:name'] ?? ''}`);
      else if (name === 'table-row') rowRepeats = repeatsOf(attributes['table:number-rows-repeated']);
      else if (isCell(name)) {
        cell = attributes;
        text.capture();
      }
      return undefined;
    },
    text(content, parent) {
      if (cell) prose.text(content, parent);
    },
    close(name) {
      if (cell && isCell(name)) endCell(cell);
      else if (cell) prose.close(name);
      else if (name === 'table-row') {
        text.row(row, rowRepeats);
        row = [];
        column = 0;
      }
    },
  };
}
