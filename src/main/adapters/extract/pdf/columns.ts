// Tells columns of prose, which are read one after another, from the columns of a table, which are read across.
import { rowsOf, type Phrase, type Row } from './rows.ts';

const fewestLines = 3;

const textOf = ({ glyphs }: Phrase): string => glyphs.map(({ text }) => text).join('');
const isLong = ({ left, right, size }: Phrase): boolean => right - left > 8 * size;

/** Lines of prose are long. Many begin in the middle of a sentence, or they fill their column and sentences end inside them. */
function isProse(lines: Phrase[]): boolean {
  const long = lines.filter(isLong);
  if (long.length < Math.max(fewestLines, 0.5 * lines.length)) return false;
  const runningOn = long.filter((line) => /^[\p{Ll}\p{Lo}]\P{N}{3}/u.test(textOf(line)));
  if (runningOn.length >= 0.4 * long.length) return true;
  const margin = Math.max(...long.map(({ right }) => right));
  const full = long.filter(({ left, right }) => right - left > 0.8 * (margin - left));
  const withStop = long.filter((line) => /\p{Ll}{4}[.?!]\p{Lu}/u.test(textOf(line)));
  return full.length >= 0.7 * long.length && withStop.length >= Math.max(2, 0.15 * long.length);
}

/** A justified line in a narrow column has gaps as wide as a table's, but it is drawn in one go, with its spaces. */
function wholeLines(row: Row): Row {
  const lines: Row = [];
  for (const [index, phrase] of row.entries()) {
    const line = lines.at(-1);
    if (line && phrase.order - 1 === row[index - 1]?.order && phrase.glyphs[0]?.isSpaced)
      lines[lines.length - 1] = { ...line, glyphs: [...line.glyphs, ...phrase.glyphs], right: phrase.right };
    else lines.push(phrase);
  }
  return lines;
}

/** Just left of each edge at which several long lines begin. */
function possibleGutters(rows: Row[]): number[] {
  const edges = rows
    .flatMap((row) => row.filter(isLong).map(({ left }) => left))
    .sort((one, other) => one - other);
  const shared = edges.filter((edge, index) => (edges[index + fewestLines - 1] ?? Infinity) - edge < 2);
  return [...new Set(shared.map((edge) => Math.floor(edge) - 1))];
}

/** Whether a row runs over the gutter, or is one of a table above or below the columns, drawn cell after cell. */
function crosses(gutter: number, row: Row): boolean {
  const index = row.findIndex(({ right }) => right > gutter);
  const [before, after] = [row[index - 1], row[index]];
  if (!after) return false;
  if (after.left < gutter) return true;
  const isCell = after.left - gutter > 3 * after.size || !/\p{L}/u.test(textOf(after));
  return isCell && before?.order === after.order - 1;
}

/** The first run of rows that has prose on both sides of the gutter, and nothing across it. */
function bandAlong(gutter: number, rows: Row[]): [start: number, end: number] | undefined {
  let start = 0;
  for (let end = 0; end <= rows.length; end += 1) {
    const row = rows[end];
    if (row && !crosses(gutter, row)) continue;
    const band = rows.slice(start, end);
    const before = band.flatMap((row) => row.findLast(({ left }) => left < gutter) ?? []);
    const after = band.flatMap((row) => row.find(({ left }) => left >= gutter) ?? []);
    if (isProse(before) && isProse(after)) return [start, end];
    start = end + 1;
  }
  return undefined;
}

function sidesOf(band: Row[], gutter: number): Phrase[][] {
  const phrases = band.flat().sort((one, other) => one.order - other.order);
  const isLeft = ({ left }: Phrase): boolean => left < gutter;
  const turns: Phrase[][] = [];
  for (const phrase of phrases) {
    const turn = turns.at(-1);
    if (turn?.[0] && isLeft(turn[0]) === isLeft(phrase)) turn.push(phrase);
    else turns.push([phrase]);
  }
  // A table of paragraphs, such as a contract in two languages, is drawn cell by cell, and is best read so.
  if (turns.length > 3 && turns.length <= band.length) return turns;
  return [phrases.filter(isLeft), phrases.filter((phrase) => !isLeft(phrase))];
}

function cutAtGutter(rows: Row[]): Row[][] | undefined {
  for (const gutter of possibleGutters(rows)) {
    const band = bandAlong(gutter, rows);
    if (!band) continue;
    const [start, end] = band;
    return [rows.slice(0, start), ...sidesOf(rows.slice(start, end), gutter).map(rowsOf), rows.slice(end)];
  }
  return undefined;
}

/** The parts of a page in the order of reading. Each is read row by row. */
export function blocksOf(rows: Row[]): Row[][] {
  const parts = cutAtGutter(rows) ?? cutAtGutter(rows.map(wholeLines));
  return parts?.flatMap(blocksOf) ?? (rows.length > 0 ? [rows] : []);
}
