// Where the files hold a figure's value, in any spelling, scale or finer precision.
import { indexAt } from '../excerpts.ts';
import { figureAt, findFigures, hasRussian, scalesNamedIn, type Figure } from '../numbers.ts';
import type { Line, Match, Stretch } from './lines.ts';

interface Printed {
  figure: Figure;
  line: Line;
  value: number;
  /** What it was multiplied by. */
  scale: number;
  /** No heading or word says so. */
  isScaleGuessed: boolean;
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

function* printedIn(stretch: Stretch): Generator<Printed> {
  const text = stretch.file.text.slice(stretch.start, stretch.end);
  const nearRussian = hasRussian(text);
  const headed = scalesNamedIn(text);
  for (const whole of findFigures(text, nearRussian)) {
    const line = stretch.lines[indexAt(stretch.lines, stretch.start + whole.numeralStart)];
    if (!line) continue;
    const maySplit = whole.numeral.includes(' ') && line.isRow && !line.text.includes(' | ');
    for (const figure of maySplit ? [whole, ...cellsIn(text, whole, nearRussian)] : [whole]) {
      const isBare = figure.scale === 1 && !figure.percent;
      const guessed = isBare && line.isRow && headed.length === 0 ? [1e3, 1e6] : [];
      for (const scale of new Set([1, figure.scale, ...(isBare ? headed : []), ...guessed]))
        for (const { value } of figure.readings)
          yield { figure, line, value: value * scale, scale, isScaleGuessed: guessed.includes(scale) };
    }
  }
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
    merit: (isExact ? 0.15 : 0) - 0.1 * doubts,
  };
}

/** Gives the matches of a figure, which the answer may have put under a `heading` such as `$ millions`. */
export function figureFinder(stretches: readonly Stretch[]): (figure: Figure, heading: string) => Match[] {
  const printed = stretches.flatMap((stretch) => [...printedIn(stretch)]).sort((a, b) => a.value - b.value);
  const values = printed.map(({ value }) => ({ start: value, end: value }));
  return (figure, heading) => {
    const scales = figure.scale > 1 || figure.percent ? [figure.scale] : [1, ...scalesNamedIn(heading)];
    return figure.readings.flatMap(({ value, decimals }) => {
      const shown = value.toFixed(Math.min(decimals, 20)).replace('.', '').replace(/^0+/, '');
      const digits = (decimals > 0 ? shown : shown.replace(/0+$/, '')).length;
      // The zeros of `6,500,000` only hold places.
      const lastDigit =
        decimals === 0 && shown.endsWith('000') ? 10 ** (shown.length - digits) : 10 ** -decimals;
      return scales.flatMap((scale) => {
        const [wanted, noise] = [value * scale, value * scale * 1e-15 + 1e-12];
        const reach = (lastDigit * scale) / 2 + noise;
        return printed
          .slice(indexAt(values, wanted - reach), indexAt(values, wanted + reach))
          .flatMap((one) => matchOf(figure, digits, Math.abs(one.value - wanted) <= noise, one) ?? []);
      });
    });
  };
}
