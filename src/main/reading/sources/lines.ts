// A file as the lines in which sources are looked for.
import { indexAt } from '../bisect.ts';
import type { DocumentPlace, DocumentText, TextRange } from '../places.ts';
import type { TermReader } from '../terms.ts';

/** A line, or a sentence of a long one. */
export interface Line extends TextRange {
  text: string;
  /** Its words, without numbers. */
  terms: string[];
  /** It is a row of a table, or looks like one. */
  isRow: boolean;
  /** The first row of its table, where tables are known. */
  firstRow?: Line;
  /** Its position in `stretch.lines`. */
  index: number;
  stretch: Stretch;
}

/** A place, or the whole of a file that has none. */
export interface Stretch extends TextRange {
  file: SearchedFile;
  place?: DocumentPlace;
  lines: Line[];
}

export interface SearchedFile extends DocumentText {
  /** Null for the task. */
  name: string | null;
}

/** A value or a quotation, found. */
export interface Match extends TextRange {
  line: Line;
  /** The share of the claim's words that must be near for this to count. */
  needs: number;
  /** Added to that share in ranking: an exact match comes before a rounded one. */
  merit: number;
  /** Of a figure: it is neither rounded nor in other units. */
  isVerbatim?: boolean;
}

const longLine = 300;
const sentences = /\S.{40,400}?(?:[.!?;](?=\s+\P{Ll})|$)|\S.{0,400}(?=\s\p{L}|$)|\S+/gu;
const endsInFigures = /\d[)%]*(?:\s+[-—–$%]+)*\s*$/;

export const wordTerms = (terms: string[]): string[] => terms.filter((term) => term >= 'a');

export function stretchesOf(file: SearchedFile, termsOf: TermReader): Stretch[] {
  return (file.places.length > 0 ? file.places : [undefined]).map((place) => {
    const { start, end } = place ?? { start: 0, end: file.text.length };
    const stretch: Stretch = { file, place, start, end, lines: [] };
    const whole = file.text.slice(start, end);
    // The reader's own heading is not the file's: `--- page 47 ---` is no source of 47.
    if (place && place.kind !== 'section') stretch.start += /^\s*--- .* ---/.exec(whole)?.[0].length ?? 0;
    for (const { 0: line, index } of file.text.slice(stretch.start, end).matchAll(/\S[^\r\n]*/g)) {
      const hasCells = line.includes(' | ') || line.includes('\t');
      const pieces = line.length > longLine && !hasCells ? line.matchAll(sentences) : [{ 0: line, index: 0 }];
      for (const { 0: text, index: within } of pieces) {
        const at = stretch.start + index + within;
        const terms = wordTerms(termsOf(text));
        const isRow = hasCells || (terms.length < 11 && endsInFigures.test(text.slice(-24)));
        stretch.lines.push({
          start: at,
          end: at + text.length,
          text,
          terms,
          isRow,
          index: stretch.lines.length,
          stretch,
        });
      }
    }
    for (const line of stretch.lines) {
      const table = file.tables[indexAt(file.tables, line.start)];
      if (table && table.start <= line.start)
        line.firstRow = stretch.lines[indexAt(stretch.lines, table.start)];
    }
    return stretch;
  });
}
