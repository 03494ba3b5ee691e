// Gathers glyphs into phrases, and phrases into rows, whatever order they were drawn in.
import { endOf, type Glyph } from './glyphs.ts';

/** Glyphs that were drawn one after another, side by side: a cell, or a line of one column. */
export interface Phrase {
  glyphs: Glyph[];
  left: number;
  right: number;
  /** The baseline and size of its largest glyph. */
  y: number;
  size: number;
  /** Its position in the order of drawing. */
  order: number;
}

/** From left to right. */
export type Row = Phrase[];

/** Bold type and shadows are imitated by printing a letter again, a hair aside. */
const isReprint = (one: Glyph, other: Glyph): boolean =>
  one.text === other.text &&
  Math.abs(one.x - other.x) < Math.min(0.15 * one.size, 0.5 * one.width) &&
  Math.abs(one.y - other.y) < 0.15 * one.size;

/** The tolerance lets a raised or lowered glyph stay in its line. */
const isLevel = (one: Glyph | Phrase, other: Glyph | Phrase): boolean =>
  Math.abs(one.y - other.y) <=
  Math.min(0.55 * Math.max(one.size, other.size), 0.9 * Math.min(one.size, other.size));

function continues(last: Glyph, glyph: Glyph): boolean {
  const gap = (glyph.x - endOf(last)) / Math.max(last.size, glyph.size);
  // A blank to be filled in ends a phrase, so that what is written on it comes before the next label.
  return gap > -0.3 && gap < 0.9 && isLevel(last, glyph) && (last.text !== '_' || glyph.text === '_');
}

/** Letters that are all set apart, as in a heading, are still one word. */
function closedUp(phrase: Phrase): Phrase {
  const { glyphs, size } = phrase;
  let tracking = Infinity;
  let pairs = 0;
  for (let at = 1; at < glyphs.length && tracking > 0.08 * size; at += 1) {
    const [last, glyph] = [glyphs[at - 1], glyphs[at]];
    if (!last || !glyph || glyph.isSpaced || !/^\p{L}{2}$/u.test(last.text + glyph.text)) continue;
    tracking = Math.min(tracking, glyph.x - endOf(last));
    pairs += 1;
  }
  if (pairs < 4 || tracking <= 0.08 * size) return phrase;
  // Kerning narrows some pairs.
  const widened = glyphs.map((glyph) => ({ ...glyph, width: glyph.width + tracking + 0.05 * size }));
  return { ...phrase, glyphs: widened };
}

export function phrasesOf(glyphs: Glyph[]): Phrase[] {
  const phrases: Phrase[] = [];
  for (const glyph of glyphs) {
    const phrase = phrases.at(-1);
    const last = phrase?.glyphs.at(-1);
    const { x, y, size } = glyph;
    if (last && isReprint(last, glyph)) continue;
    if (phrase && last && continues(last, glyph)) {
      phrase.glyphs.push(glyph);
      phrase.right = endOf(glyph);
      if (size > phrase.size) Object.assign(phrase, { y, size });
    } else phrases.push({ glyphs: [glyph], left: x, right: endOf(glyph), y, size, order: phrases.length });
  }
  return phrases.map(closedUp);
}

export function rowsOf(phrases: Phrase[]): Row[] {
  const rows: Row[] = [];
  let largest: Phrase | undefined;
  for (const phrase of phrases.toSorted((one, other) => one.y - other.y)) {
    if (largest && isLevel(largest, phrase)) {
      rows.at(-1)?.push(phrase);
      if (phrase.size > largest.size) largest = phrase;
    } else {
      rows.push([phrase]);
      largest = phrase;
    }
  }
  return rows.map((row) => row.sort((one, other) => one.left - other.left));
}

export function glyphsOf(row: Row): Glyph[] {
  const glyphs: Glyph[] = [];
  let right = -Infinity;
  for (const phrase of row) {
    for (const glyph of phrase.glyphs)
      if (glyph.x >= right || !glyphs.some((earlier) => isReprint(earlier, glyph))) glyphs.push(glyph);
    right = Math.max(right, phrase.right);
  }
  return glyphs;
}
