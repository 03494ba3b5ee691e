// Numbers as people write them in English and Russian, read as values.
import type { TextRange } from './places.ts';

export interface NumberReading {
  /** Without sign or word of scale. */
  value: number;
  decimals: number;
}

export interface Figure extends TextRange {
  /** The digits and their separators, as written. */
  numeral: string;
  numeralStart: number;
  /** The likeliest first: `8,417` near Russian words has two. */
  readings: NumberReading[];
  /** 1,000,000 for `million`, and 1 without such a word. */
  scale: number;
  percent: boolean;
  currency?: string;
}

const numerals = /[1-9]\d{0,2}(?:[ \u00a0\u202f\u2009'’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*/g;
const currencyBefore = /(?:[$€£¥₽₹]|USD|EUR|GBP|RUB)[ \u00a0]?\(?$/;
const percentAfter = /^\)?[ \u00a0]?(?:%|per ?cent(?:age points?)?\b|процент[а-я]*)/i;
const scalesAfter = (
  [
    [1e3, 'thousand|тыс(?:яч[а-я]*)?', 'k'],
    [1e6, 'million|mln|mn|млн|миллион[а-я]*', 'mm?'],
    [1e9, 'billion|bln|bn|млрд|миллиард[а-я]*', 'b'],
    [1e12, 'trillion|trn|трлн|триллион[а-я]*', 't'],
  ] as const
).map(([scale, words, letter]) => ({
  scale,
  word: new RegExp(`^\\)?\\*{0,2}\\s?(?:${words})s?(?![a-zа-я])`, 'i'),
  // Only after a currency: `3M` is a company, and `40m` a length.
  letter: new RegExp(`^${letter}(?![a-z])`, 'i'),
}));

export const hasRussian = (text: string): boolean => /[а-яё]/i.test(text);

function readingsOf(numeral: string, marksInDoubt: string): NumberReading[] {
  const compact = numeral.replace(/[^\d.,]/g, '');
  const whole = { value: Number(compact.replace(/\D/g, '')), decimals: 0 };
  const [, before, mark, after = ''] = /^(.*)([.,])(\d+)$/.exec(compact) ?? [];
  if (!before || !mark) return [whole];
  const fraction = { value: Number(`${before.replace(/\D/g, '')}.${after}`), decimals: after.length };
  if (before.includes(mark))
    return /^\d{1,3}(?:(?:,\d\d)*(?:,\d{3})+|(?:\.\d{3})+)$/.test(compact) ? [whole] : [];
  if (/\D/.test(before)) return /^\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}$/.test(before) ? [fraction] : [];
  if (!/^[1-9]\d{0,2}[.,]\d{3}$/.test(numeral)) return [fraction];
  if (marksInDoubt.includes(mark)) return [fraction, whole];
  return mark === ',' ? [whole] : [fraction];
}

/** The figure whose numeral is at `at`, with its currency, per cent sign or word of scale. */
export function figureAt(text: string, at: number, numeral: string, nearRussian: boolean): Figure {
  const end = at + numeral.length;
  const currency = currencyBefore.exec(text.slice(Math.max(0, at - 5), at))?.[0];
  const after = text.slice(end, end + 22);
  const percent = percentAfter.exec(after)?.[0];
  let [scale, suffix] = [1, percent ?? ''];
  for (const named of scalesAfter) {
    const found = named.word.exec(after) ?? (currency ? named.letter.exec(after) : null);
    if (found) [scale, suffix] = [named.scale, found[0]];
  }
  const marksInDoubt = (nearRussian || percent ? ',' : '') + (suffix || currency?.includes('$') ? '' : '.');
  const opens = currency?.endsWith('(') ?? false;
  const closes = suffix.startsWith(')');
  return {
    start: at - (currency?.length ?? (closes && text[at - 1] === '(' ? 1 : 0)),
    end: end + (suffix.length || (opens && after.startsWith(')') ? 1 : 0)),
    numeral,
    numeralStart: at,
    readings: readingsOf(numeral, marksInDoubt),
    scale,
    percent: percent !== undefined,
    currency: currency?.replace(/[\s(]/g, ''),
  };
}

/** In `5-7%` and `$5 to $7 million`, the first figure has the unit of the second. */
function withUnitOfRange(text: string, first: Figure, next: Figure | undefined): Figure {
  if (!next || first.percent || first.scale > 1 || (!next.percent && next.scale === 1)) return first;
  const rises = (first.readings[0]?.value ?? 0) < (next.readings[0]?.value ?? 0);
  const isRange = rises && /^(?:[-–—]| (?:to|до) )$/.test(text.slice(first.end, next.start));
  return isRange ? { ...first, scale: next.scale, percent: next.percent } : first;
}

/** Every figure of a text. Digits that end a word, as in `FY2022`, are none. */
export function findFigures(text: string, nearRussian = hasRussian(text)): Figure[] {
  const figures: Figure[] = [];
  for (const { 0: numeral, index } of text.matchAll(numerals)) {
    const figure = figureAt(text, index, numeral, nearRussian);
    if (figure.readings.length > 0 && (figure.currency || !/[a-zа-яё]/i.test(text[index - 1] ?? '')))
      figures.push(figure);
  }
  return figures.map((figure, index) => withUnitOfRange(text, figure, figures[index + 1]));
}

export interface NumberValue {
  /** With its sign and scale. `11.4%` is 11.4. */
  value: number;
  /** How many decimal places of `value` were written. */
  decimals: number;
  percent: boolean;
  currency?: string;
}

/**
 * The value of a text that is one number and nothing else, such as a table's cell. Codes (`00417`, `+7 495 123`, more
 * digits than a double holds) have none, and nor has `8,417` near Russian words, where it could mean two things.
 */
export function readNumber(written: string, nearRussian = false): NumberValue | undefined {
  const text = written.trim();
  const [figure, another] = findFigures(text, nearRussian || hasRussian(text));
  const reading = figure?.readings[0];
  if (!figure || !reading || another) return undefined;
  const { numeral, scale, percent } = figure;
  const isInDoubt = figure.readings.length > 1 && numeral.includes(',') && !percent;
  if (isInDoubt || /^0\d/.test(numeral) || numeral.replace(/\D/g, '').length > 15) return undefined;
  const [, frame, currencyAfter] =
    /^(.*?)\s?([$€£¥₽₹]|USD|EUR|RUB|руб\.?)?$/s.exec(
      `${text.slice(0, figure.start)}#${text.slice(figure.end)}`,
    ) ?? [];
  const isSigned = frame === '+#' && (percent || reading.decimals > 0 || reading.value < 1e6);
  const hasMinus = /^(?:[-−–]#\.?|\(#\))$/.test(frame ?? '');
  if (!/^#\.?$/.test(frame ?? '') && !hasMinus && !isSigned) return undefined;
  if (frame?.endsWith('.') && scale === 1) return undefined;
  const sign = hasMinus || text.includes('(') ? -1 : 1;
  return {
    value: sign * Number((reading.value * scale).toPrecision(15)),
    decimals: Math.max(0, reading.decimals - Math.log10(scale)),
    percent,
    currency: figure.currency ?? currencyAfter,
  };
}

const scaleHeadings = (
  [
    [1e3, 'thousand', "тыс|['’]000|\\$000|\\b000s"],
    [1e6, 'million', 'млн|миллионах|[$€£] ?mn?\\b'],
    [1e9, 'billion', 'млрд|миллиардах|[$€£] ?bn\\b'],
  ] as const
).map(([scale, word, others]) => ({
  scale,
  heading: new RegExp(
    `${word}s|(?<!\\d\\)?\\s?)(?:(?:\\bin |[($€£] ?|USD |EUR |RUB )${word}|${others})`,
    'i',
  ),
}));

/** The scales that headings such as `in thousands` or `млн руб.` give to the bare numbers near them. */
export const scalesNamedIn = (text: string): number[] =>
  scaleHeadings.filter(({ heading }) => heading.test(text)).map(({ scale }) => scale);
