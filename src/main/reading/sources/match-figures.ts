// Where the files hold a figure's value, in any spelling, scale or finer precision.
import { firstIndex, indexAt } from '../bisect.ts';
import {
  figureAt,
  findFigures,
  hasRussian,
  scalesNamedIn,
  type Figure,
  type NumberReading,
} from '../numbers.ts';
import type { Line, Match, Stretch } from './lines.ts';

interface Printed {
  figure: Figure;
  line: Line;
  value: number;
  /** What it was multiplied by. */
  scale: number;
  /** No heading or word says so. */
  isScaleGuessed: boolean;
  /** It is likelier to be several cells, so no figure is taken for a rounding of it. */
  looksLikeCells: boolean;
}

/** In a row, `125 300` may be two cells, and `8 417 906` too. */
function cellsIn(text: string, { numeral, numeralStart }: Figure, nearRussian: boolean): Figure[] {
  const groups = numeral.split(' ');
  const cells: Figure[] = [];
  for (let [first, at] = [0, numeralStart]; first < groups.length; at += (groups[first++]?.length ?? 0) + 1) {
    for (let last = first + 1; last <= Math.min(groups.length, first + (nearRussian ? 4 : 1)); last += 1) {
      const cell = groups.slice(first, last).join(' ');
      if (cell !== numeral && !/^0\d/.test(cell)) cells.push(figureAt(text, at, cell, nearRussian));
    }
  }
  return cells;
}

function isPageNumber({ text, index, stretch: { place, lines } }: Line): boolean {
  const isAtEdge = index === 0 || index === lines.length - 1;
  return isAtEdge && lines.length > 1 && Math.abs(Number(text) - (place?.page ?? Infinity)) <= 20;
}

function printedIn(stretch: Stretch): Printed[] {
  const printed: Printed[] = [];
  const text = stretch.file.text.slice(stretch.start, stretch.end);
  const nearRussian = hasRussian(text);
  const headed = scalesNamedIn(text);
  for (const whole of findFigures(text, nearRussian)) {
    const line = stretch.lines[indexAt(stretch.lines, stretch.start + whole.numeralStart)];
    if (!line || isPageNumber(line)) continue;
    const maySplit = whole.numeral.includes(' ') && line.isRow && !line.text.includes(' | ');
    for (const figure of maySplit ? [whole, ...cellsIn(text, whole, nearRussian)] : [whole]) {
      const looksLikeCells = maySplit && figure === whole && !nearRussian && headed.length > 0;
      const isBare = figure.scale === 1 && !figure.percent;
      const guessed = isBare && line.isRow && headed.length === 0 ? [1e3, 1e6] : [];
      for (const scale of new Set([1, figure.scale, ...(isBare ? headed : []), ...guessed]))
        for (const { value } of figure.readings)
          printed.push({
            figure,
            line,
            value: value * scale,
            scale,
            isScaleGuessed: guessed.includes(scale),
            looksLikeCells,
          });
    }
  }
  return printed;
}

/** The share of its words that a figure needs near a match, by its significant digits. Fewer are found by chance. */
const needsWhenExact = [0.45, 0.45, 0.3, 0.12];
const needsWhenRounded = [0.7, 0.7, 0.45, 0.3];

function matchOf(claimed: Figure, digits: number, isExact: boolean, printed: Printed): Match | undefined {
  const { figure, line, scale, isScaleGuessed } = printed;
  // A table prints `%` in its first row or its heading only, and JSON not at all.
  const unitsDiffer = claimed.percent !== figure.percent;
  if (
    unitsDiffer &&
    (claimed.percent ? !line.isRow || figure.currency || scale > 1 : claimed.currency || claimed.scale > 1)
  )
    return undefined;
  if (printed.looksLikeCells && !isExact) return undefined;
  const dropsScale = scale < figure.scale;
  if (dropsScale && (claimed.scale > 1 || !isExact)) return undefined;
  // A double cannot tell two account numbers apart.
  if (/^\d{16}/.test(claimed.numeral) && claimed.numeral !== figure.numeral.replace(/\s/g, ''))
    return undefined;
  const doubts = [unitsDiffer, dropsScale, isScaleGuessed].filter(Boolean).length;
  const needs = isExact ? (needsWhenExact[digits] ?? 0) : (needsWhenRounded[digits] ?? 0.15);
  const { start } = line.stretch;
  return {
    line,
    start: start + figure.start,
    end: start + figure.end,
    needs: needs && needs + 0.1 * doubts,
    isVerbatim: isExact && doubts === 0,
    merit: (isExact ? 0.15 : 0) - 0.1 * doubts,
  };
}

/** How many digits are significant, and what the last of them is worth. */
function precisionOf({ value, decimals }: NumberReading, scale: number): { digits: number; step: number } {
  const shown = value.toFixed(Math.min(decimals, 20)).replace('.', '').replace(/^0+/, '');
  const zeros = decimals > 0 ? 0 : shown.length - shown.replace(/0+$/, '').length;
  // The zeros of `6,500,000` only hold places. Those of `1,940` and `7,500 million` were measured.
  const areMeasured = zeros < 2 || (zeros === 2 && scale > 1 && shown.length > 3);
  return { digits: shown.length - (areMeasured ? 0 : zeros), step: 10 ** (zeros > 2 ? zeros : -decimals) };
}

/** Gives the matches of a figure, which the answer may have put under a `heading` such as `$ millions`. */
export function figureFinder(stretches: readonly Stretch[]): (figure: Figure, heading: string) => Match[] {
  const printed = stretches.flatMap(printedIn).toSorted((a, b) => a.value - b.value);
  const firstAbove = (value: number): number =>
    firstIndex(printed.length, (index) => (printed[index]?.value ?? 0) > value);
  const within = (reach: number, value: number): Printed[] =>
    printed.slice(firstAbove(value - reach), firstAbove(value + reach));

  return (figure, heading) => {
    const scales = figure.scale > 1 || figure.percent ? [figure.scale] : [1, ...scalesNamedIn(heading)];
    return figure.readings.flatMap((reading) =>
      scales.flatMap((scale) => {
        const { digits, step } = precisionOf(reading, scale);
        const wanted = reading.value * scale;
        const noise = wanted * 1e-15 + 1e-12;
        // Where the files hold few values of this size, a match is seldom chance, and fewer words will do.
        const crowding = Math.min(1, 0.5 + within(wanted / 2, wanted).length / 200);
        // A printed half may itself be rounded, and so can go either way; but 5.5 is never given as 5.
        return within((step * scale) / 2 + noise, digits > 1 ? wanted : wanted - 2 * noise).flatMap((one) => {
          const match = matchOf(figure, digits, Math.abs(one.value - wanted) <= noise, one);
          return match ? { ...match, needs: match.needs * crowding } : [];
        });
      }),
    );
  };
}
