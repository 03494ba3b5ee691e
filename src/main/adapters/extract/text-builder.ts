import type { DocumentPlace, DocumentText, TextRange } from '../../reading/places.ts';
import { checkTextLength } from './extraction.ts';
import { isSameStyle, styledText, type RunStyle } from './run-style.ts';
import { withoutSymbolFont } from './symbol-fonts.ts';

type PlaceName = Omit<DocumentPlace, keyof TextRange>;

/** A hole is an empty cell. */
export type Cells = readonly (string | TextBuilder | undefined)[];

export const oneLine = (text = ''): string =>
  text
    .split(/[\r\n]+/)
    .map((part) => part.trim())
    .join(' ')
    .trim();

/** Lays out paragraphs, tables and footnotes the same way for every format, and keeps their places. */
export class TextBuilder {
  readonly #lines: string[] = [];
  readonly #places: Omit<DocumentPlace, 'end'>[] = [];
  readonly #tables: TextRange[] = [];
  readonly #footnotes: string[];
  /** Where the next line starts. */
  #offset = 0;
  #line = '';
  /** Held back, because editors split a word into runs at will and it must be marked once. */
  #run = '';
  #style: RunStyle = {};
  /** A list item's bullet or number. It is written only if the item has text. */
  marker = '';

  constructor(footnotes: string[] = []) {
    this.#footnotes = footnotes;
  }

  /** A builder for a cell or a note, whose footnotes are numbered with this one's. */
  nested(): TextBuilder {
    return new TextBuilder(this.#footnotes);
  }

  write(text: string, style: RunStyle = {}): void {
    if (!text) return;
    if (!isSameStyle(style, this.#style)) this.#endRun();
    this.#style = style;
    this.#run += withoutSymbolFont(text, style.font);
    checkTextLength(this.#offset + this.#line.length + this.#run.length);
  }

  #endRun(): void {
    this.#line += styledText(this.#run, this.#style);
    this.#run = '';
  }

  #push(line: string): void {
    this.#lines.push(line);
    this.#offset += line.length + 1;
    checkTextLength(this.#offset);
  }

  /** Blank lines are left out. A heading starts a section. */
  endLine(isHeading = false): void {
    this.#endRun();
    const line = this.#line.trimEnd();
    this.#line = '';
    if (!line) return;
    if (isHeading) this.#startPlace({ kind: 'section', label: oneLine(this.marker + line) });
    this.#push(this.marker + line);
    this.marker = '';
  }

  line(text: string): void {
    this.endLine();
    this.write(text);
    this.endLine();
  }

  /** Text that is not part of the body, such as a header or speaker notes. */
  aside(label: string, text: string): void {
    if (text.trim()) this.line(`${label}: ${text.trim()}`);
  }

  #startPlace(place: PlaceName): void {
    if (this.#places.length === 0 && this.#offset > 0) this.#places.push({ kind: 'section', start: 0 });
    this.#places.push({ ...place, start: this.#offset });
  }

  /** Starts a sheet, a slide or an attachment. */
  part(title: string, place: PlaceName, isHidden = false): void {
    this.endLine();
    if (this.#offset > 0) this.#push('');
    this.#startPlace(place);
    this.#push(`--- ${title} ---${isHidden ? ' (hidden)' : ''}`);
  }

  /** Adds a whole document, whose places become those of an attachment. */
  attach({ text, places, tables }: DocumentText, attachment: string): void {
    const offset = this.#offset;
    for (const place of places) {
      const path = place.attachment ? `${attachment}/${place.attachment}` : attachment;
      this.#places.push({ ...place, start: place.start + offset, attachment: path });
    }
    this.#append({ text, tables });
  }

  #append({ text, tables }: Omit<DocumentText, 'places'>): void {
    const offset = this.#offset;
    for (const { start, end } of tables) this.#tables.push({ start: start + offset, end: end + offset });
    if (text) this.#push(text);
  }

  /** Leaves the footnote's number in the text, and keeps the footnote itself for the end. */
  footnote(text: string): void {
    const label = `[${this.#footnotes.length + 1}]`;
    this.#footnotes.push(`${label} ${text.trim()}`);
    this.write(label);
  }

  /** A row with no text is left out. One that only frames another table, as in most mail, gives way to it. */
  table(rows: Iterable<Cells>): void {
    this.endLine();
    let start = this.#offset;
    const endTable = (): void => {
      if (this.#offset > start) this.#tables.push({ start, end: this.#offset - 1 });
    };
    for (const cells of rows) {
      const texts = Array.from(cells, (cell) => (typeof cell === 'object' ? cell.#asCell() : oneLine(cell)));
      const filled = cells.filter((_cell, at) => texts[at]);
      const [only] = filled;
      if (filled.length === 1 && typeof only === 'object' && only.#tables.length > 0) {
        endTable();
        this.#append({ text: only.text(), tables: only.#tables });
        start = this.#offset;
      } else if (only) this.#push(texts.join(' | ').trimEnd());
    }
    endTable();
  }

  /** On one line. The rows of a table within it are bracketed, so that its cells are not taken for the outer ones. */
  #asCell(): string {
    const text = this.text();
    let end = 0;
    const pieces = this.#tables.flatMap((table) => [
      text.slice(end, table.start),
      text
        .slice(table.start, (end = table.end))
        .replace(/^(.*) \|(.*)$/gm, (row) => `[${row.replaceAll(' |', ';')}]`),
    ]);
    return oneLine(pieces.join('') + text.slice(end));
  }

  /** The text so far, without its footnotes. */
  text(): string {
    this.endLine();
    return this.#lines.join('\n');
  }

  finish(): DocumentText {
    this.endLine();
    if (this.#footnotes.length > 0) {
      this.#push('');
      if (this.#places.length > 0) this.#startPlace({ kind: 'section' });
      for (const footnote of this.#footnotes) this.#push(footnote);
    }
    const text = this.text();
    const places = this.#places.map((place, at, all) => ({
      ...place,
      end: all[at + 1]?.start ?? text.length,
    }));
    return { text, places, tables: this.#tables };
  }
}
