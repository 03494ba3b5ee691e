// Tells columns of prose, which are read one after another, from the columns of a table, which are read across.
import { rowsOf, type Phrase, type Row } from './rows.ts';

const fewestLines = 3;

const textOf = ({ glyphs }: Phrase): string => glyphs.map(({ text }) => text).join('');
const isLong = ({ left, right, size }: Phrase): boolean => right - left > 8 * size;

/** Lines of prose are long, and many begin in the middle of a sentence. */
function isProse(lines: Phrase[]): boolean {
  const long = lines.filter(isLong);
  const runningOn = long.filter((line) => /^[\p{Ll}\p{Lo}]\P{N}{3}/u.test(textOf(line)));
  return long.length >= Math.max(fewestLines, 0.5 * lines.length) && runningOn.length >= 0.4 * long.length;
}

/** Just left of each edge at which several long lines begin. */
function possibleGutters(rows: Row[]): number[] {
  const edges = rows
    .flatMap((row) => row.filter(isLong).map(({ left }) => left))
    .sort((one, other) => one - other);
  const shared = edges.filter((edge, index) => (edges[index + fewestLines - 1] ?? Infinity) - edge < 2);
  return [...new Set(shared.map((edge) => Math.floor(edge) - 1))];
}

/** The first run of rows that has prose on both sides of the gutter, and nothing across it. */
function bandAlong(gutter: number, rows: Row[]): [start: number, end: number] | undefined {
  let start = 0;
  for (let end = 0; end <= rows.length; end += 1) {
    if (rows[end]?.every(({ left, right }) => right <= gutter || left >= gutter)) continue;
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

/** The parts of a page in the order of reading. Each is read row by row. */
export function blocksOf(rows: Row[]): Row[][] {
  for (const gutter of possibleGutters(rows)) {
    const band = bandAlong(gutter, rows);
    if (!band) continue;
    const [start, end] = band;
    const sides = sidesOf(rows.slice(start, end), gutter).map(rowsOf);
    return [rows.slice(0, start), ...sides, rows.slice(end)].flatMap(blocksOf);
  }
  return rows.length > 0 ? [rows] : [];
}
