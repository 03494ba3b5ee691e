import type { DocumentText } from '../../reading/places.ts';
import { checkTextLength } from './extraction.ts';

interface Flow {
  lines: string[];
  /** A list item's bullet or number. It is written only if the item has text. */
  marker: string;
  line: string;
  /** Text boxes that wait for the end of the paragraph in which they are anchored. */
  asides: string[];
}

const emptyFlow = (): Flow => ({ lines: [], marker: '', line: '', asides: [] });

const cellSeparator = ' | ';

/** Lays out paragraphs, tables, text boxes and footnotes the same way for every format, under the limit on length. */
export class TextBuilder {
  #flow = emptyFlow();
  readonly #outerFlows: Flow[] = [];
  readonly #rows: string[][] = [];
  readonly #footnotes: string[] = [];
  #written = 0;
  /** Where the last collapsed space ended. Looking at the line itself would flatten it each time, which is quadratic. */
  #spaceAt = -1;

  /** How many characters have been written so far, at any depth. */
  get written(): number {
    return this.#written;
  }

  #count(characters: number): void {
    this.#written += characters;
    checkTextLength(this.#written);
  }

  write(text: string): void {
    this.#count(text.length);
    this.#flow.line += text;
  }

  /** Writes markup's text, in which a run of white space is one space and a line starts with none. */
  writeCollapsed(text: string): void {
    const collapsed = text.replace(/[ \t\r\n\f]+/g, ' ');
    const followsSpace =
      collapsed.startsWith(' ') && (this.#flow.line === '' || this.#spaceAt === this.#written);
    this.write(followsSpace ? collapsed.slice(1) : collapsed);
    this.#spaceAt = collapsed.endsWith(' ') ? this.#written : -1;
  }

  mark(marker: string): void {
    this.#count(marker.length);
    this.#flow.marker = marker;
  }

  /** Blank lines are left out. */
  endLine(): void {
    const flow = this.#flow;
    const line = flow.line.trimEnd();
    if (line) {
      flow.lines.push(flow.marker + line);
      flow.marker = '';
    }
    for (const aside of flow.asides.splice(0)) flow.lines.push(aside);
    flow.line = '';
  }

  /** Ends the line and hands back its text instead of keeping it. */
  takeLine(): string {
    const { line, asides } = this.#flow;
    this.#flow.line = '';
    return [line, ...asides.splice(0)].join('\n');
  }

  line(text: string): void {
    this.endLine();
    this.write(text);
    this.endLine();
  }

  /** Starts a sheet or a slide. */
  section(title: string): void {
    this.line(`${this.#flow.lines.length > 0 ? '\n' : ''}--- ${title} ---`);
  }

  /** Collects what follows apart from the text around it, until `release` or one of the `end` methods. */
  capture(): void {
    this.#outerFlows.push(this.#flow);
    this.#flow = emptyFlow();
  }

  release(): string {
    this.endLine();
    const text = this.#flow.lines.join('\n');
    this.#flow = this.#outerFlows.pop() ?? emptyFlow();
    return text;
  }

  endTextBox(): void {
    const text = this.release();
    if (text) this.#flow.asides.push(text);
  }

  endSpeakerNotes(): void {
    const text = this.release();
    if (text) this.line(`Speaker notes: ${text}`);
  }

  /** Leaves the footnote's number in the text, and keeps the footnote itself for the end. */
  footnote(text: string): void {
    const label = `[${this.#footnotes.length + 1}]`;
    this.#footnotes.push(`${label} ${text.trim()}`);
    this.write(label);
  }

  startRow(): void {
    this.endLine();
    this.#rows.push([]);
  }

  endCell(repeats = 1): void {
    const text = this.release();
    const row = this.#rows.at(-1);
    if (!row) return this.line(text);
    this.#count((text.length + cellSeparator.length) * (repeats - 1));
    for (let copy = 0; copy < repeats; copy += 1) row.push(text);
  }

  endRow(): void {
    const cells = this.#rows.pop() ?? [];
    // The cells were counted as they were written.
    this.#written -= cells.reduce((sum, cell) => sum + cell.length, 0);
    this.row(cells);
  }

  /** A row with no text is left out. A hole in the list is an empty cell. */
  row(cells: readonly (string | undefined)[], repeats = 1): void {
    if (!cells.some((cell) => cell?.trim())) return;
    const length = cells.reduce(
      (sum, cell) => sum + (cell?.length ?? 0),
      cells.length * cellSeparator.length,
    );
    this.#count(length * repeats);
    const oneLine = (cell = ''): string =>
      cell
        .split(/[\r\n]+/)
        .map((part) => part.trim())
        .join(' ')
        .trim();
    const text = Array.from(cells, (cell) => oneLine(cell))
      .join(cellSeparator)
      .trimEnd();
    this.endLine();
    this.#flow.lines.push(text + `\n${text}`.repeat(repeats - 1));
  }

  finish(): DocumentText {
    const text = [this.release(), this.#footnotes.join('\n')].filter(Boolean).join('\n\n');
    return { text, places: [], tables: [] };
  }
}
