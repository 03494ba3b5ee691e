// Writes a page's glyphs as text that keeps their layout.
import type { TextRange } from '../../../reading/places.ts';
import { blocksOf } from './columns.ts';
import {
  endOf,
  rectangleOf,
  turned,
  type Glyph,
  type PageContent,
  type PageRectangle,
  type Rule,
} from './glyphs.ts';
import { glyphsOf, phrasesOf, rowsOf, type Row } from './rows.ts';

/** Where on the page a piece of its text stands. */
export interface TextBox extends TextRange, PageRectangle {}

export interface PageLayout {
  text: string;
  boxes: TextBox[];
}

type Stroke = { left: number; right: number; y: number };

/** A very wide page with very small type must not become mostly spaces. */
const mostColumns = 400;

function strokeOf(rule: Rule, angle: number): Stroke {
  const [from, to] = [turned(rule[0], -angle), turned(rule[1], -angle)];
  return { left: Math.min(from.x, to.x), right: Math.max(from.x, to.x), y: (from.y + to.y) / 2 };
}

function struckOf(glyphs: Glyph[], row: Row, strokes: Stroke[]): Set<Glyph> {
  const struck = new Set<Glyph>();
  for (const { left, right, y } of strokes) {
    const crosses = (text: { y: number; size: number }): boolean =>
      text.y - y > 0.15 * text.size && text.y - y < 0.55 * text.size;
    if (!row.some(crosses)) continue;
    const under = glyphs.filter(
      (glyph) => crosses(glyph) && glyph.x + glyph.width / 2 > left && glyph.x + glyph.width / 2 < right,
    );
    // A line that runs far past the text belongs to a table or a chart.
    const covered = under.reduce((sum, { width }) => sum + width, 0);
    if (covered > 0.6 * (right - left)) for (const glyph of under) struck.add(glyph);
  }
  return struck;
}

/** `^` for a raised glyph, and `_` for a lowered digit that would join a number. */
function shiftOf(glyph: Glyph, base: Glyph | undefined): string {
  if (!base || glyph.size > 1.05 * base.size) return '';
  const rise = (base.y - glyph.y) / base.size;
  const isSmall = glyph.size < 0.9 * base.size;
  if (rise > (isSmall ? 0.15 : 0.28)) return '^';
  return isSmall && rise < -0.08 && /^\d\d$/.test(base.text + glyph.text) ? '_' : '';
}

const rightToLeft = /[\u0590-\u08ff]/;

/** Hebrew and Arabic stand on the page in the reverse of their order, except for the numbers among them. */
function inReadingOrder(line: string): string {
  return line.replace(/[\u0590-\u08ff](?:(?:[^\p{L} ]| (?! )|[\u0590-\u08ff])*[\u0590-\u08ff])?/gu, (run) =>
    (run.match(/\p{N}+(?:[.,:/-]\p{N}+)*|./gu) ?? []).reverse().join(''),
  );
}

interface Grid {
  left: number;
  /** The width of one character of the text that is written. */
  unit: number;
}

type OnGlyph = (glyph: Glyph, offset: number) => void;

function lineOf(row: Row, grid: Grid, strokes: Stroke[], onGlyph?: OnGlyph): string {
  const glyphs = glyphsOf(row);
  const struck = struckOf(glyphs, row, strokes);
  const drawsSpaces = glyphs.some(({ isSpaced }) => isSpaced);
  let line = '';
  let last: Glyph | undefined;
  let base: Glyph | undefined;
  let lastShift = '';
  let wasStruck = false;
  for (const glyph of glyphs) {
    const gap = last ? (glyph.x - endOf(last)) / Math.max(glyph.size, last.size) : Infinity;
    // `1 200` beside `3 400` in a tight table. Within a number or a sentence, the space is drawn.
    const partsNumbers =
      drawsSpaces && gap > 0.2 && !glyph.isSpaced && /^\d\d$/.test(`${last?.text}${glyph.text}`);
    const isNewCell = gap >= 0.9 || partsNumbers;
    if (isNewCell) base = undefined;
    const shift = shiftOf(glyph, base);
    const isStruck = struck.has(glyph);
    if (wasStruck && (!isStruck || isNewCell)) line += '~~';
    if (isNewCell) {
      const column = Math.min(Math.round((glyph.x - grid.left) / grid.unit), mostColumns);
      line += ' '.repeat(Math.max(column - line.length, last ? 2 : 0));
    } else {
      // A footnote's own number comes first, with nothing before it to be raised above.
      const leavesMark = last && last.size < 0.9 * glyph.size && shiftOf(last, glyph) === '^';
      const leavesShift = lastShift && !shift && /[\p{L}\p{N}]/u.test(glyph.text);
      const isApart = gap > 0.15 || gap < -0.5 || (glyph.isSpaced && gap > 0.03);
      if (isApart || leavesShift || (leavesMark && /\d/.test(glyph.text))) line += ' ';
    }
    if (isStruck && (!wasStruck || isNewCell)) line += '~~';
    if (shift !== lastShift && !/[®™°*†]/.test(glyph.text)) line += shift;
    onGlyph?.(glyph, line.length);
    line += glyph.text;
    if (!shift) base = glyph;
    last = glyph;
    lastShift = shift;
    wasStruck = isStruck;
  }
  if (wasStruck) line += '~~';
  return rightToLeft.test(line) ? inReadingOrder(line) : line;
}

function gridOf(block: Row[]): Grid {
  let [left, width, characters] = [Infinity, 0, 0];
  for (const phrase of block.flat()) {
    left = Math.min(left, phrase.left);
    for (const { text, size } of phrase.glyphs) {
      width += 0.45 * size * text.length;
      characters += text.length;
    }
  }
  return { left, unit: width / characters };
}

function breakBefore([phrase]: Row, [above]: Row = []): string {
  return phrase && above && phrase.y - above.y < 1.9 * Math.min(phrase.size, above.size) ? '\n' : '\n\n';
}

function write({ glyphs, rules }: PageContent, onGlyph?: OnGlyph): string {
  let text = '';
  const directions = [...Map.groupBy(glyphs, ({ angle }) => angle)];
  for (const [angle, level] of directions.sort(([, one], [, other]) => other.length - one.length)) {
    const strokes = rules.map((rule) => strokeOf(rule, angle)).filter(({ left, right }) => right - left > 2);
    for (const block of blocksOf(rowsOf(phrasesOf(level)))) {
      const grid = gridOf(block);
      for (const [index, row] of block.entries()) {
        if (text) text += breakBefore(row, block[index - 1]);
        const start = text.length;
        text += lineOf(row, grid, strokes, onGlyph && ((glyph, offset) => onGlyph(glyph, start + offset)));
      }
    }
  }
  return text;
}

export const textOfPage = (page: PageContent): string => write(page);

export function layOut(page: PageContent): PageLayout {
  const boxes: TextBox[] = [];
  const text = write(page, (glyph, start) =>
    boxes.push({ start, end: start + glyph.text.length, ...rectangleOf(glyph, page) }),
  );
  return { text, boxes };
}
