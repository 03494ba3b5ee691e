// Files cut into parts that each fit a request. Every character of every file is in exactly one part.
import { firstIndex } from './bisect.ts';
import {
  excerptOf,
  placesOf,
  portionOf,
  showExcerpts,
  type Excerpt,
  type NamedDocument,
  type Portion,
  type TokenCounter,
} from './excerpts.ts';

/** Paragraphs, rows or lines, sentences, words. */
const separators = [/\n\s*\n/g, /\n/g, /[.!?;]\s+/g, /\s+/g];

/** The offsets inside an excerpt at which it can be cut: a list for each kind of cut, the best kind first. */
function* cutsIn(excerpt: Excerpt): Generator<number[]> {
  const { file, start, end } = excerpt;
  const isInside = (offset: number): boolean => offset > start && offset < end;
  yield placesOf(excerpt)
    .map((place) => place.start)
    .filter(isInside);
  const text = file.text.slice(start, end);
  for (const separator of separators)
    yield Array.from(text.matchAll(separator), (match) => start + match.index + match[0].length).filter(
      isInside,
    );
}

/** Moves an offset out of a surrogate pair. */
const atCharacter = (text: string, offset: number): number =>
  (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;

/** The last offset that `fits`. The search doubles its reach, so that it never counts much more than a part. */
function furthest(start: number, limit: number, fits: (end: number) => boolean): number {
  let [low, high] = [start, Math.min(limit, start + 4096)];
  while (fits(high)) {
    if (high === limit) return limit;
    [low, high] = [high, Math.min(limit, 2 * high - start)];
  }
  return low + firstIndex(high - low - 1, (index) => !fits(low + index + 1));
}

type Fits = (...excerpts: Excerpt[]) => boolean;

/** A table's first row is left out where it would take the room of the rows themselves. */
function excerptWithin(fits: Fits, file: NamedDocument, start: number, end: number): Excerpt {
  const excerpt = excerptOf(file, start, end);
  const crowds =
    excerpt.tableHeading && !fits({ ...excerpt, end: start, tableHeading: excerpt.tableHeading.repeat(2) });
  return crowds ? { file, start, end } : excerpt;
}

function nextExcerpt(file: NamedDocument, start: number, fits: Fits): Excerpt | undefined {
  const rest = excerptWithin(fits, file, start, file.text.length);
  const fitsUpTo = (end: number): boolean => fits({ ...rest, end });
  const reach = atCharacter(file.text, furthest(start, rest.end, fitsUpTo));
  if (reach === rest.end) return rest;
  if (reach <= start) return undefined;
  const horizon = Math.min(rest.end, reach + 2 * (reach - start));
  for (const cuts of cutsIn({ file, start, end: horizon })) {
    const end = cuts.findLast((cut) => cut <= reach && fitsUpTo(cut));
    if (end === undefined) continue;
    // An early cut is worth a short part only if it keeps what follows whole.
    const following = excerptWithin(fits, file, end, cuts.find((cut) => cut > end) ?? horizon);
    if (end - start >= reach - end || fits(following)) return { ...rest, end };
  }
  return { ...rest, end: reach };
}

/** Parts whose `text` is at most `tokens` long, or nothing if that is too little for a file's name and one character. */
export function cutIntoParts(
  files: readonly NamedDocument[],
  tokens: number,
  count: TokenCounter,
): Portion[] | undefined {
  const fits: Fits = (...excerpts) => count(showExcerpts(excerpts)) <= tokens;
  const parts: Excerpt[][] = [];
  for (const file of files) {
    for (let start = 0; start < file.text.length;) {
      const excerpt = nextExcerpt(file, start, fits);
      if (!excerpt) return undefined;
      const last = parts.at(-1);
      if (start === 0 && last && fits(...last, excerpt)) last.push(excerpt);
      else parts.push([excerpt]);
      start = excerpt.end;
    }
  }
  return parts.map(portionOf);
}

/** Two parts that together hold this one, cut at the best place near its middle. Nothing if it is one character. */
export function halvePart({ excerpts }: Portion): [Portion, Portion] | undefined {
  const length = excerpts.reduce((sum, { start, end }) => sum + end - start, 0);
  let toMiddle = Math.floor(length / 2);
  for (const [index, excerpt] of excerpts.entries()) {
    const { file, start, end } = excerpt;
    const middle = start + toMiddle;
    toMiddle -= end - start;
    if (toMiddle >= 0) continue;
    const distance = (cut: number): number => Math.abs(cut - middle);
    const near = [[start, end], ...cutsIn(excerpt)].flatMap((cuts) =>
      cuts.filter((cut) => distance(cut) <= length / 4).toSorted((a, b) => distance(a) - distance(b)),
    );
    const cut = near[0] ?? atCharacter(file.text, middle);
    const first = [...excerpts.slice(0, index), ...(cut > start ? [{ ...excerpt, end: cut }] : [])];
    const second = [...(cut < end ? [excerptOf(file, cut, end)] : []), ...excerpts.slice(index + 1)];
    return first.length > 0 && second.length > 0 ? [portionOf(first), portionOf(second)] : undefined;
  }
  return undefined;
}
