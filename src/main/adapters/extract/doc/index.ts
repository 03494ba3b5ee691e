// Word 97-2003. The libraries for it give no formatting, so that 10⁵ would read as 105 and struck words as standing.
import { RepriseError } from '../../../messages/errors/index.ts';
import { note, type Note } from '../../../messages/notes/index.ts';
import { cellSpans } from '../cell-spans.ts';
import { damaged, type Extraction } from '../extraction.ts';
import { tick, type RunStyle } from '../run-style.ts';
import { TextBuilder } from '../text-builder.ts';
import {
  property,
  readFontNames,
  readRuns,
  textReader,
  type DocRun,
  type DocStreams,
  type Properties,
} from './binary.ts';
import { listMarkers } from './lists.ts';

/** These follow the body in this order. The header holds the length of each. */
const stories = [
  'Body',
  'Footnotes',
  'Headers and footers',
  'Macros',
  'Comments',
  'Endnotes',
  'Text boxes',
  'Text boxes in headers',
];

const mark = {
  formData: '\x01',
  note: '\x02',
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

class StoryWriter {
  readonly page = new TextBuilder();
  readonly warnings = new Set<'tracked-changes' | 'document-partly-read'>();
  readonly #data: Buffer;
  readonly #fonts: string[];
  readonly #markerOf: (paragraph: Properties) => string;
  readonly #fields: { code: string; inResult: boolean }[] = [];
  readonly #rows: { cells: string[]; edges: number[] }[] = [];
  #cells: string[] = [];
  #cell = this.page.nested();
  #notes = 0;

  constructor(streams: DocStreams, markerOf: (paragraph: Properties) => string) {
    this.#data = streams.data;
    this.#fonts = readFontNames(streams);
    this.#markerOf = markerOf;
  }

  write({ text, character, paragraph }: DocRun): void {
    if (isOn(character, property.deleted) || isOn(character, property.inserted))
      this.warnings.add('tracked-changes');
    if (isOn(character, property.object)) this.warnings.add('document-partly-read');
    const inTable = isOn(paragraph, property.inTable);
    if (!inTable) this.endTable();
    for (const [piece] of text.matchAll(/[^\0-\x1f]+|./gs)) {
      const target = inTable ? this.#cell : this.page;
      const field = this.#fields.at(-1);
      const formOffset = isOn(character, property.formData) ? character.get(property.dataOffset) : undefined;
      if (piece === mark.field) this.#fields.push({ code: '', inResult: false });
      else if (piece === mark.fieldEnd) this.#fields.pop();
      else if (field && piece === mark.result) field.inResult = true;
      else if (piece === mark.formData && formOffset && field?.code.includes('FORM'))
        target.write(formValue(this.#data, formOffset.readUInt32LE()));
      else if (field && this.#fields.some(({ inResult }) => !inResult)) field.code += piece;
      else if (piece === mark.cell) this.#endCell(paragraph);
      else if (isOn(character, property.deleted)) continue;
      else if (piece === '\r' || piece === '\f') this.#endParagraph(target, paragraph);
      else if (piece === mark.note) target.write(`[${(this.#notes += 1)}]`);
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
      font: this.#fonts[(symbol ?? character.get(property.font))?.readUInt16LE() ?? -1],
      link: /HYPERLINK\s+"([^"]+)"/.exec(this.#fields.at(-1)?.code ?? '')?.[1],
    };
    target.write(symbol ? symbol.toString('utf16le', 2).repeat(text.length) : text, style);
  }

  #endParagraph(target: TextBuilder, paragraph: Properties): void {
    // The first nine styles after the normal one are always the headings.
    const style = paragraph.get(property.style)?.readUInt16LE() ?? 0;
    target.marker = this.#markerOf(paragraph);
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
    this.#cell = this.page.nested();
  }

  endTable(): void {
    if (this.#rows.length === 0) return;
    const spans = cellSpans(this.#rows.map(({ edges }) => edges));
    const padded = (cells: string[], row: number): string[] =>
      cells.flatMap((cell, at) => [cell, ...Array<string>((spans[row]?.[at] ?? 1) - 1).fill('')]);
    this.page.table(this.#rows.splice(0).map(({ cells }, row) => padded(cells, row)));
  }
}

function openStreams(stream: (name: string) => Buffer | undefined): DocStreams {
  const main = stream('WordDocument');
  if (!main) throw damaged();
  if (main.readUInt16LE(2) < 0xc0)
    throw new RepriseError('document-old-format', { format: 'Word 95', extension: '.docx' });
  const flags = main.readUInt16LE(0x0a);
  if (flags & 0x100) throw new RepriseError('document-locked');
  const table = stream(flags & 0x200 ? '1Table' : '0Table');
  if (!table) throw damaged();
  return { main, table, data: stream('Data') ?? Buffer.alloc(0) };
}

export function readDoc(stream: (name: string) => Buffer | undefined): Extraction {
  const streams = openStreams(stream);
  const markerOf = listMarkers(streams);
  let total = 0;
  const parts = stories.map((label, at) => ({
    label,
    start: total,
    end: (total += streams.main.readUInt32LE(0x4c + at * 4)),
    writer: new StoryWriter(streams, markerOf),
  }));
  for (const run of readRuns(streams)) {
    for (const { start, end, writer } of parts) {
      const text = run.text.slice(Math.max(0, start - run.position), Math.max(0, end - run.position));
      if (text) writer.write({ ...run, text });
    }
  }
  for (const { writer } of parts) writer.endTable();
  const [body, ...others] = parts;
  if (!body) throw damaged();
  for (const { label, writer } of others) body.writer.page.aside(label, writer.page.text());
  const codes = new Set(parts.flatMap(({ writer }) => [...writer.warnings]));
  return { kind: 'doc', ...body.writer.page.finish(), warnings: [...codes].map((code): Note => note(code)) };
}
