// Where the files hold a quotation. Only letters and digits are compared, since real ones cross lines and pages.
import { firstIndex, indexAt } from '../bisect.ts';
import type { Line, Match, Stretch } from './lines.ts';

/** A mark between digits stays, so that `1.5` does not pass for `15`. */
const lettersOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-zа-я\d\u00df-\u02af\u0370-\u1fff\u3040-\ud7ff.,]+|(?<!\d)[.,]|[.,](?!\d)/g, '')
    .replaceAll('ё', 'е');

/** The most letters that an ellipsis may stand for. */
const longestOmission = 600;

/** The length of the shortest start of a text that holds this many letters. */
function lengthHolding(text: string, letters: number): number {
  return firstIndex(text.length, (length) => lettersOf(text.slice(0, length)).length >= letters);
}

function finderIn(lines: readonly Line[]): (pieces: readonly string[]) => Match[] {
  let letters = '';
  const spans = lines.map((line) => ({
    line,
    start: letters.length,
    end: (letters += lettersOf(line.text)).length,
  }));
  return ([first = '', ...others]) => {
    const matches: Match[] = [];
    for (
      let start = letters.indexOf(first);
      start >= 0;
      start = letters.indexOf(first, start + first.length)
    ) {
      const end = others.reduce((at, piece) => {
        const gap = letters.slice(at, at + longestOmission + piece.length).indexOf(piece);
        return gap < 0 ? Infinity : at + gap + piece.length;
      }, start + first.length);
      const [from, to] = [spans[indexAt(spans, start)], spans[indexAt(spans, end - 1)]];
      if (!from || !to) continue;
      matches.push({
        line: from.line,
        start: from.line.start + lengthHolding(from.line.text, start - from.start + 1) - 1,
        end: to.line.start + lengthHolding(to.line.text, end - to.start),
        needs: 0,
        merit: 0,
      });
    }
    return matches;
  };
}

export function quotationFinder(stretches: readonly Stretch[]): (quotation: string) => Match[] {
  const finders = Array.from(Map.groupBy(stretches, ({ file }) => file).values(), (ofFile) =>
    finderIn(ofFile.flatMap(({ lines }) => lines)),
  );
  return (quotation) => {
    const pieces = quotation
      .split(/…|\. ?\. ?\./)
      .map(lettersOf)
      .filter(Boolean);
    return pieces.length > 0 ? finders.flatMap((find) => find(pieces)) : [];
  };
}
