// The figures, dates and quotations that an answer states, each with the words that say what it is.
import { getNodePath, type Node } from 'jsonc-parser';
import { treeOf } from '../../text/structured.ts';
import { findDates, type DateReading } from '../dates.ts';
import { findFigures, hasRussian, type Figure } from '../numbers.ts';
import type { TextRange } from '../places.ts';

type Stated =
  | { kind: 'figure'; figure: Figure }
  | { kind: 'date'; readings: DateReading[] }
  | { kind: 'quotation'; words: string };

export type Claim = TextRange &
  Stated & {
    /** Its sentence, its row or its key. */
    sentence: string;
    /** Its own part of a sentence that states several things. */
    clause?: string;
    /** What stands over it: a heading, the line that leads into its list, a table's first row. */
    heading: string;
    /** The first and last page of each range that its sentence cites. */
    cited: [number, number][];
  };

const pageReferences =
  /(?<![\p{L}.])(?:pp?\.|pg\.?|pages?|slides?|стр\.?|с\.|страниц\p{L}*|слайд\p{L}*):?\s?(\d{1,4}(?:(?:\s?[-–—]\s?|,\s|,(?!\d{3})|\s(?:and|и|to)\s)\d{1,4}(?![.,]?\d|\s?(?:%|(?!and|и\s|of)\p{L})))*)(?!\d)/giu;
const notClaims = [
  pageReferences,
  // List numbers, numbered headings, and a table's column of row numbers.
  /^[\s>#*_+-]*\d{1,3}(?:\.\d{1,2})*[.)](?=[\s*_])|^#+[ *]+\d{1,2}(?:\.\d+)*\s|^\|\s*\d{1,2}\.?\s*(?=\|\s*\**\p{L})/gu,
  /(?<!\p{L})(?:steps?|sections?|notes?|items?|parts?|clauses?|articles?|tables?|figure|chapters?|шаг\p{L}{0,2}|этап\p{L}?|раздел\p{L}{0,2}|пункт\p{L}{0,2}|пп?\.|ст\.|стать\p{L}{1,2}|таблиц\p{L}|глав[аеыу]|примечани\p{L})\s\d{1,3}(?:\.\d+)*(?:(?:\s(?:and|и)\s|[-–])\d\d?)?(?![\d%]|,\d)/giu,
  // Addresses, footnotes, enumerations, entities, times, ranges of years, ordinals, and names such as `10-K`.
  /https?:\/\/[^\s)]+|\]\([^\s)]*\)|\[\^?\d+\]|\(\d\)(?=\s\p{L})|&#\d+;|(?:T|\b)\d\d?:\d\d(?::[\d.]+)?|\b(?:19|20)\d\d[-–/]\d\d\b/gu,
  /\d+(?:st|nd|rd|th|s|-(?:\p{Lu}+|[а-я]{1,2}))(?!\p{L})|(?<=\p{Lu})-\d{1,3}\b|\bFY \d\d\b/gu,
  // A clause's number at the start of a line, and a telephone number.
  /^[\s>*_+-]*\d\d?(?:\.\d\d?)+(?=\** \p{Lu}\p{Ll})|(?<!\d)\+\d{1,3}(?:[ (-]+\d{2,4}\)?){3,5}(?<=\d{4}|-\d\d|\b\d\d \d\d)(?![.,]?\d)/gu,
  // The first day of `1–3 March 2027`, whose date is blanked out by now.
  /\b\d\d?(?:[-–]| по )(?=·)/g,
];
const quotations =
  /"([^"\n]+)"|“([^“”]+)”|«((?:[^«»]|«[^«»]*»)+)»|„([^„“”]+)[“”]|(?<![\p{L}\d])['‘]((?:[^'‘’\n]|(?<=\p{L})['’](?=\p{L}))+)['’](?![\p{L}\d])/gu;
// A citation in brackets after the full stop belongs to the sentence before it.
const sentenceEnds =
  /(?<!(?:^|[\s(.])(?:\p{L}|pp|pg|vs|Inc|Ltd|Co|Corp|No|Mrs?|стр|см|См|тыс))[.!?…][*_"”»)]*\s+(?=[*_"“«]*[\p{Lu}\d])/gu;

const clauseEnds = /[,;]\s|\s(?:and|but|while|whereas|и|а|но)\s/g;

const blank = (text: string, { start, end }: TextRange): string =>
  text.slice(0, start) + '·'.repeat(end - start) + text.slice(end);

function citedPages(sentence: string): [number, number][] {
  return Array.from(sentence.matchAll(pageReferences))
    .flatMap(([, list = '']) => [...list.matchAll(/(\d+)(?:\s?(?:[-–—]|to)\s?(\d+))?/g)])
    .map(([, first, last = first]) => [Number(first), Number(last)]);
}

function isYearOrName(text: string, { numeral, start, end }: Figure): boolean {
  if (end - start > numeral.length) return false;
  const after = text.slice(end, end + 16);
  if (/^\p{Lu}/u.test(after)) return true;
  if (!/^[12]\d{3}$/.test(numeral)) return false;
  if (/^(?:(?:[-–—]| и | по )\d{2,4})?\s?(?:год|гг?(?!\p{L}))/u.test(after)) return true;
  if (
    /^\s(?:[а-яё]{4}|руб|км|кг|шт|[€₽]|(?:employees|people|units|tonnes|tons|dollars|euros|pounds)\b)/.test(
      after,
    )
  )
    return false;
  return /^(?:19|20)/.test(numeral) || /\b(?:in|since|year) $/i.test(text.slice(0, start).slice(-7));
}

/** What one line states. Each kind is blanked out before the next is looked for, so claims never overlap. */
function statedIn(line: string, nearRussian: boolean): { stated: (TextRange & Stated)[]; rest: string } {
  const stated: (TextRange & Stated)[] = [];
  let rest = line;
  for (const match of line.matchAll(quotations)) {
    const words = match[0].slice(1, -1);
    if (words.split(/\s+/).filter((word) => /[\p{L}\d]/u.test(word)).length < 4) continue;
    stated.push({ kind: 'quotation', words, start: match.index + 1, end: match.index + 1 + words.length });
  }
  rest = stated.reduce(blank, rest);
  for (const date of findDates(rest)) stated.push({ kind: 'date', ...date });
  rest = stated.reduce(blank, rest);
  const bare = notClaims.reduce(
    (text, pattern) => text.replace(pattern, (found) => '·'.repeat(found.length)),
    rest,
  );
  for (const figure of findFigures(bare, nearRussian))
    if (!isYearOrName(bare, figure))
      stated.push({ kind: 'figure', figure, start: figure.start, end: figure.end });
  return { stated: stated.toSorted((a, b) => a.start - b.start), rest };
}

const cellsOf = (row: string): string[] => row.split(/(?<!\\)\|/);

/** The stretch between the two `ends` that are nearest to an offset. */
const rangeAround = (ends: readonly number[], at: number): [number, number] => [
  ends.findLast((end) => end <= at) ?? 0,
  ends.find((end) => end > at) ?? Infinity,
];

const endsIn = (text: string, pattern: RegExp): number[] =>
  Array.from(text.matchAll(pattern), (end) => end.index + end[0].length);

function claimsInText(text: string, nearRussian: boolean): Claim[] {
  const claims: Claim[] = [];
  let [heading, firstRow] = ['', ''];
  for (const { 0: line, index: offset } of text.matchAll(/[^\r\n]+/g)) {
    const isRow = line.trimStart().startsWith('|') || line.includes(' | ');
    firstRow = isRow ? firstRow || line : '';
    const { stated, rest } = statedIn(line, nearRussian);
    const ends = isRow ? [] : endsIn(rest, sentenceEnds);
    const pauses = isRow ? [] : [...ends, ...endsIn(rest, clauseEnds)].toSorted((a, b) => a - b);
    for (const claim of stated) {
      const range = rangeAround(ends, claim.start);
      const isAlone = stated.every(
        (other) => other === claim || other.end <= range[0] || other.start >= range[1],
      );
      const column = cellsOf(firstRow)[cellsOf(line.slice(0, claim.start)).length - 1] ?? '';
      if (claim.kind === 'figure' && /^[\s*]*(?:#|№|no\.|pages?|стр\.?|страниц[аы])[\s*]*$/i.test(column))
        continue;
      const sentence = rest.slice(...range);
      claims.push({
        ...claim,
        start: offset + claim.start,
        end: offset + claim.end,
        sentence: sentence.replace(pageReferences, ''),
        clause: isAlone ? undefined : rest.slice(...rangeAround(pauses, claim.start)),
        heading: `${heading} ${cellsOf(firstRow)[1] ?? ''} ${column}`,
        cited: citedPages(sentence),
      });
    }
    if (/^#|:\W*$/.test(line) || (!isRow && stated.length === 0)) heading = line;
  }
  return claims;
}

const keyOf = (node: Node): string =>
  getNodePath(node)
    .filter((step) => typeof step === 'string')
    .slice(-2)
    .join(' ')
    .replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, ' ');
const isPageKey = (node: Node): boolean =>
  /(?:^| )(?:pages?|страниц[аы])(?: number| no)?$/i.test(keyOf(node));

/** Where each UTF-16 unit of a JSON string is written, and then where the string ends. */
const offsetsIn = (json: string, { offset, length }: Node): number[] =>
  Array.from(
    json.slice(offset + 1, offset + length).matchAll(/\\u.{4}|\\.|[^]/g),
    ({ index }) => offset + 1 + index,
  );

function claimsInValue(json: string, node: Node, siblings: readonly Node[] = []): Claim[] {
  const children = node.children?.flatMap((child) =>
    child.type === 'property' ? (child.children?.[1] ?? []) : child,
  );
  if (children)
    return children.flatMap((child) => claimsInValue(json, child, node.type === 'object' ? children : []));
  if (
    isPageKey(node) ||
    (node.type === 'number' && /\b(?:years?|step)$|(?:^| )(?:год|шаг)$/i.test(keyOf(node)))
  )
    return [];
  const labels = siblings.filter((other) => other !== node && other.type === 'string' && other.length < 120);
  const around = `${keyOf(node)} ${labels.map(({ value }) => String(value)).join(' ')}`;
  const cited = siblings.filter(isPageKey).flatMap(({ value }) => citedPages(`page ${String(value)}`));
  if (node.type === 'number') {
    const [start, end] = [node.offset, node.offset + node.length];
    // As an amount, so that `1.250` is read as JSON means it and `2000` is no year.
    const [figure] = findFigures(`$${json.slice(start, end).replace('-', '')}`, false);
    if (!figure || /e/i.test(json.slice(start, end))) return [];
    return [
      {
        kind: 'figure',
        figure: { ...figure, currency: undefined },
        start,
        end,
        sentence: around,
        heading: '',
        cited,
      },
    ];
  }
  const offsets = offsetsIn(json, node);
  return claimsInText(node.type === 'string' ? String(node.value) : '', hasRussian(json)).map((claim) => ({
    ...claim,
    start: offsets[claim.start] ?? node.offset,
    end: offsets[claim.end] ?? node.offset,
    sentence: `${around} ${claim.sentence}`,
    cited: claim.cited.length > 0 ? claim.cited : cited,
  }));
}

/** The claims of an answer in Markdown or JSON, in order. */
export function findClaims(answer: string): Claim[] {
  const tree = treeOf(answer);
  return tree ? claimsInValue(answer, tree) : claimsInText(answer, hasRussian(answer));
}
