import { cellSpans } from '../cell-spans.ts';
import { tick, type RunStyle } from '../run-style.ts';
import type { TextBuilder } from '../text-builder.ts';
import { property, textReader, type DocRun, type Properties } from './binary.ts';

/** What the stories of one document share. */
export interface DocContext {
  data: Buffer;
  fonts: string[];
  markerOf: (paragraph: Properties) => string;
  warnings: Set<'tracked-changes' | 'document-partly-read'>;
}

const mark = {
  formData: '\x01',
  cell: '\x07',
  field: '\x13',
  result: '\x14',
  fieldEnd: '\x15',
};
const signs: Record<string, string> = { '\t': '\t', '\v': '\n', '\x1e': '-' };

const isOn = (properties: Properties, code: number): boolean => Boolean((properties.get(code)?.[0] ?? 0) & 1);

/** The state of a tick box or a list. A text field's value is its result. */
function formValue(data: Buffer, offset: number): string {
  const form = data.subarray(offset + data.readUInt16LE(offset + 4));
  const [type, state] = [form.readUInt16LE(4) & 3, (form.readUInt16LE(4) >> 2) & 31];
  if (type === 0) return '';
  const afterName = 14 + form.readUInt16LE(10) * 2;
  const chosen = state === 25 ? form.readUInt16LE(afterName) : state;
  if (type === 1) return tick(chosen === 1);
  const next = textReader(form, afterName + 2);
  // A format, two help texts and two macros, and then the head of the list.
  for (const skip of [2, 2, 2, 2, 8]) next(skip);
  return Array.from({ length: chosen + 1 }, () => next()).at(-1) ?? '';
}

function cellEdges(row: Properties): number[] {
  const cells = row.get(property.cells);
  return cells ? Array.from({ length: cells.readUInt8(2) }, (_, at) => cells.readInt16LE(5 + at * 2)) : [];
}

/** Writes one stretch of a document's text: its body, a note, a header. */
export class StoryWriter {
  readonly #page: TextBuilder;
  readonly #context: DocContext;
  readonly #fields: { code: string; inResult: boolean }[] = [];
  readonly #rows: { cells: string[]; edges: number[] }[] = [];
  #cells: string[] = [];
  #cell: TextBuilder;

  constructor(page: TextBuilder, context: DocContext) {
    this.#page = page;
    this.#cell = page.nested();
    this.#context = context;
  }

  /** `notes` are those that the run refers to. */
  write({ text, character: own, paragraph }: DocRun, notes: string[]): void {
    const character = new Map([...paragraph, ...own]);
    if (isOn(character, property.deleted) || isOn(character, property.inserted))
      this.#context.warnings.add('tracked-changes');
    if (isOn(character, property.object)) this.#context.warnings.add('document-partly-read');
    const inTable = isOn(paragraph, property.inTable);
    if (!inTable) this.endTable();
    if (!isOn(character, property.deleted))
      for (const content of notes) (inTable ? this.#cell : this.#page).footnote(content);
    for (const [piece] of text.matchAll(/[ -\uffff]+|./gs)) {
      const target = inTable ? this.#cell : this.#page;
      const field = this.#fields.at(-1);
      const formOffset = isOn(character, property.formData) ? character.get(property.dataOffset) : undefined;
      if (piece === mark.field) this.#fields.push({ code: '', inResult: false });
      else if (piece === mark.fieldEnd) this.#fields.pop();
      else if (field && piece === mark.result) field.inResult = true;
      else if (piece === mark.formData && formOffset && field?.code.includes('FORM'))
        target.write(formValue(this.#context.data, formOffset.readUInt32LE()));
      else if (field && this.#fields.some(({ inResult }) => !inResult)) field.code += piece;
      else if (piece === mark.cell) this.#endCell(paragraph);
      else if (isOn(character, property.deleted)) continue;
      else if (piece === '\r' || piece === '\f') this.#endParagraph(target, paragraph);
      else this.#writeText(target, piece < ' ' ? (signs[piece] ?? '') : piece, character);
    }
  }

  #writeText(target: TextBuilder, text: string, character: Properties): void {
    const symbol = character.get(property.symbol);
    const script = character.get(property.script)?.[0];
    const style: RunStyle = {
      superscript: script === 1 || (character.get(property.raise)?.readInt16LE() ?? 0) >= 5,
      subscript: script === 2,
      strikethrough: [property.struck, property.doubleStruck, property.hidden].some((code) =>
        isOn(character, code),
      ),
      font: this.#context.fonts[(symbol ?? character.get(property.font))?.readUInt16LE() ?? -1],
      link: /HYPERLINK\s+"([^"]+)"/.exec(this.#fields.at(-1)?.code ?? '')?.[1],
    };
    target.write(symbol ? symbol.toString('utf16le', 2).repeat(text.length) : text, style);
  }

  #endParagraph(target: TextBuilder, paragraph: Properties): void {
    // The first nine styles after the normal one are always the headings.
    const style = paragraph.get(property.style)?.readUInt16LE() ?? 0;
    target.marker = this.#context.markerOf(paragraph);
    target.endLine(style >= 1 && style <= 9);
    target.marker = '';
  }

  #endCell(paragraph: Properties): void {
    if (isOn(paragraph, property.endsRow)) {
      this.#rows.push({ cells: this.#cells, edges: cellEdges(paragraph) });
      this.#cells = [];
    } else {
      this.#endParagraph(this.#cell, paragraph);
      this.#cells.push(this.#cell.text());
    }
    this.#cell = this.#page.nested();
  }

  endTable(): void {
    if (this.#rows.length === 0) return;
    const spans = cellSpans(this.#rows.map(({ edges }) => edges));
    const padded = (cells: string[], row: number): string[] =>
      cells.flatMap((cell, at) => [cell, ...Array<string>((spans[row]?.[at] ?? 1) - 1).fill('')]);
    this.#page.table(this.#rows.splice(0).map(({ cells }, row) => padded(cells, row)));
  }
}
