// An answer as the headings, paragraphs, lists and tables that both Word and Excel are written from.

import type { Language } from '../../messages/wording.ts';

export interface Span {
  /** A line break is `\n`. */
  text: string;
  bold?: boolean;
  italics?: boolean;
  strike?: boolean;
  code?: boolean;
}

export interface Cell {
  spans: Span[];
  /** Of a JSON number or boolean, which needs no reading. */
  value?: number | boolean;
  /** Excel's, for `value`. */
  format?: string;
  /** It stays text, even if it reads as a number or a date. */
  isText?: boolean;
}

/** Items of one list share this object. */
export interface List {
  /** Absent for bullets. */
  firstNumber?: number;
}

export interface TableBlock {
  kind: 'table';
  /** Absent where each row is a name and its value. */
  header?: Cell[];
  rows: Cell[][];
}

export type Block =
  | { kind: 'heading'; level: number; spans: Span[] }
  | { kind: 'paragraph' | 'quote' | 'code'; depth: number; spans: Span[] }
  | { kind: 'item'; depth: number; list: List; spans: Span[] }
  | TableBlock;

export interface AnswerToSave {
  /** Markdown, JSON as text, or a JSON value. */
  answer: unknown;
  /** For Excel: a ready table, which comes before the answer. */
  table?: TableBlock;
  /** The document's title, and the name of a sheet that has no heading. */
  title: string;
  /** Names the chain, the date and the files. */
  closingLine: string;
  /** In Word, the keys and values of JSON are worded for a reader of this language. */
  language?: Language;
}

/** XML cannot hold control characters or half a surrogate pair, and Office refuses a file that has one. */
export const writable = (text: string): string =>
  text.toWellFormed().replace(/(?![\n\t])[\p{Cc}\ufffe\uffff]/gu, '');

export const textOf = ({ spans }: { spans: Span[] }): string =>
  writable(spans.map(({ text }) => text).join(''));

/** The length of each column's longest text. */
export function columnLengths({ header = [], rows }: TableBlock): number[] {
  const lengths: number[] = [];
  for (const row of [header, ...rows])
    for (const [column, cell] of row.entries())
      lengths[column] = Math.max(lengths[column] ?? 0, textOf(cell).length);
  return lengths;
}
