// Looks for each claim of an answer in the files and the task. docs/reference/answers.md gives the rules.
import { indexAt } from '../bisect.ts';
import type { NamedDocument } from '../excerpts.ts';
import type { DocumentPlace, TextRange } from '../places.ts';
import { createTermReader } from '../terms.ts';
import { findClaims, type Claim } from './claims.ts';
import { stretchesOf, type Match } from './lines.ts';
import { dateFinder } from './match-dates.ts';
import { figureFinder } from './match-figures.ts';
import { quotationFinder } from './match-quotations.ts';
import { supportJudge } from './support.ts';

/** `start` and `end` are those of the match in the file's text. */
export interface Source extends TextRange {
  /** Null for the task. */
  file: string | null;
  page: number | null;
  place?: Omit<DocumentPlace, 'start' | 'end' | 'rows'> & { row?: number };
  /** The line or sentence around the match. */
  text: string;
}

/** `start` and `end` are those of `text` in the answer. */
export interface SourcedClaim extends TextRange {
  text: string;
  kind: Claim['kind'];
  /** `found` says that a file holds the value, and not that the sentence is right. */
  state: 'found' | 'elsewhere' | 'absent';
  /** Best first. */
  sources: Source[];
  /** Of a figure that is `absent` for want of its words: where the very number stands all the same. */
  lookalikes?: Source[];
}

const mostSources = 5;

function sourceOf({ line, start, end }: Match): Source {
  const { file, place } = line.stretch;
  const text = file.text.slice(
    line.start,
    Math.max(line.end, end) + (end > line.end ? restOfLine(file.text, end) : 0),
  );
  const source = { file: file.name, page: place?.page ?? null, text, start, end };
  if (!place) return source;
  const { start: placeStart, end: _end, rows, ...named } = place;
  const row = rows?.[file.text.slice(placeStart, start).trimStart().split('\n').length - 2];
  return { ...source, place: { ...named, ...(row && { row }) } };
}

const restOfLine = (text: string, at: number): number => text.slice(at, at + 200).search(/\n|$/);

/** A page can be cited by its position or by its printed number, and a quotation by either page that it is on. */
function isCited({ cited }: Claim, { line, end }: Match): boolean {
  const { file, place } = line.stretch;
  const pages = [place, file.places[indexAt(file.places, end - 1)]].flatMap((one) =>
    one?.page ? [one.page, Number(one.label)] : [],
  );
  return cited.some(([first, last]) => pages.some((page) => page >= first && page <= last));
}

/** A line counts once, by its first match. */
const bestOf = (ranked: readonly { match: Match }[]): Source[] =>
  Array.from(Map.groupBy(ranked, ({ match }) => match.line).values())
    .slice(0, mostSources)
    .flatMap(([best]) => (best ? sourceOf(best.match) : []));

/** Builds an index only if some claim needs it. */
function lazily<Value>(build: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= build());
}

export function findSources(answer: string, files: readonly NamedDocument[], task = ''): SourcedClaim[] {
  const claims = findClaims(answer);
  if (claims.length === 0) return [];
  const termsOf = createTermReader();
  const stretches = [...files, { name: null, text: task, places: [], tables: [] }].flatMap((file) =>
    stretchesOf(file, termsOf),
  );
  const hasPages = stretches.some(({ place }) => place?.page);
  const judge = supportJudge(stretches, termsOf);
  const figures = lazily(() => figureFinder(stretches));
  const dates = lazily(() => dateFinder(stretches));
  const quotations = lazily(() => quotationFinder(stretches));

  function matchesOf(claim: Claim): Match[] {
    if (claim.kind === 'figure') return figures()(claim.figure, `${claim.heading} ${claim.sentence}`);
    return claim.kind === 'date' ? dates()(claim.readings) : quotations()(claim.words);
  }

  return claims.map((claim) => {
    const supportAt = judge(claim);
    const ranked = matchesOf(claim)
      .map((match) => {
        const { share, least, focus } = supportAt(match.line);
        const isSupported = match.needs <= 0 || share >= Math.max(match.needs, least);
        return { match, isSupported, cited: isCited(claim, match), score: share + match.merit + 0.2 * focus };
      })
      .toSorted((a, b) => Number(b.cited) - Number(a.cited) || b.score - a.score);
    const supported = ranked.filter(({ isSupported }) => isSupported);
    const lookalikes = supported.length > 0 ? [] : bestOf(ranked.filter(({ match }) => match.isVerbatim));
    const stateIfHeld = hasPages && claim.cited.length > 0 && !supported[0]?.cited ? 'elsewhere' : 'found';
    return {
      text: answer.slice(claim.start, claim.end),
      start: claim.start,
      end: claim.end,
      kind: claim.kind,
      state: supported.length === 0 ? 'absent' : stateIfHeld,
      sources: bestOf(supported),
      ...(lookalikes.length > 0 && { lookalikes }),
    };
  });
}
