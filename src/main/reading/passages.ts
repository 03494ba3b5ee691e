// The passages that best match a query, ranked by BM25 over words in any form.
import {
  excerptOf,
  portionOf,
  showExcerpt,
  type Excerpt,
  type NamedDocument,
  type Portion,
  type TokenCounter,
} from './excerpts.ts';
import { otherWordings } from './glossary.ts';
import type { TextRange } from './places.ts';
import { createTermReader, rarity, type TermReader } from './terms.ts';

const passageLength = 1000;
const mostTopics = 20;

/** They say how to answer, not what about. */
const instructionWords = `answer question reply respond response give state explain describe say tell list please based base
  using use provided information details shown according attached document report file round decimal places calculate
  assume following relevant useful metric like primarily clearly fy much many
  ответьте ответ вопрос приложенному документу файл укажите назовите объясните опишите перечислите пожалуйста
  какой какие каких каким каков какова какое какую сколько почему который является`;

/** Weights by term. Two adjacent terms, joined by a space, are a term too. */
type Query = Map<string, number>;

function queryOf(texts: readonly [text: string, weight: number][], termsOf: TermReader): Query {
  const ignored = new Set(termsOf(instructionWords));
  const query: Query = new Map();
  const add = (term: string, weight: number): unknown =>
    query.set(term, Math.max(weight, query.get(term) ?? 0));
  for (const [text, weight] of texts) {
    const terms = termsOf(text);
    for (const [index, term] of terms.entries()) {
      add(term, ignored.has(term) ? weight / 10 : weight);
      if (index > 0) add(`${terms[index - 1]} ${term}`, weight / 2);
    }
  }
  return query;
}

/** Each text's score, where the best has 1. */
function scores(texts: readonly string[][], query: Query): number[] {
  const holders = new Map<string, number>();
  const counted = texts.map((terms) => {
    const counts = new Map<string, number>();
    let previous = '';
    for (const term of terms) {
      const isAsked = query.has(term);
      if (isAsked) counts.set(term, (counts.get(term) ?? 0) + 1);
      const pair = isAsked && previous && `${previous} ${term}`;
      if (pair && query.has(pair)) counts.set(pair, (counts.get(pair) ?? 0) + 1);
      previous = isAsked ? term : '';
    }
    for (const term of counts.keys()) holders.set(term, (holders.get(term) ?? 0) + 1);
    return { counts, length: terms.length };
  });
  const meanLength = texts.reduce((sum, terms) => sum + terms.length, 0) / texts.length;
  const raw = counted.map(({ counts, length }) => {
    const damping = 1.2 * (0.25 + (0.75 * length) / meanLength);
    let score = 0;
    for (const [term, times] of counts)
      score +=
        ((query.get(term) ?? 0) * rarity(holders.get(term) ?? 0, texts.length) * times) / (times + damping);
    return score;
  });
  const best = raw.reduce((most, score) => Math.max(most, score), Number.MIN_VALUE);
  return raw.map((score) => score / best);
}

/** A place in pieces of about even length, cut after a line, or else after a word. */
function passagesOf(file: NamedDocument, place: TextRange, length: number): Excerpt[] {
  const passages: Excerpt[] = [];
  for (let start = place.start; start < place.end;) {
    const left = place.end - start;
    const even = Math.ceil(left / Math.max(1, Math.round(left / length)));
    const text = file.text.slice(start, start + even);
    const cuts = even < left ? ['\n', '. ', ' '].map((mark) => text.lastIndexOf(mark) + mark.length) : [];
    const end =
      start + (cuts.find((cut) => cut > even / 2) ?? (text.isWellFormed() ? even : Math.min(left, even + 1)));
    passages.push(excerptOf(file, start, end));
    start = end;
  }
  return passages;
}

/** A page's title is among its first short lines. */
const titleOf = (text: string): string =>
  text
    .split('\n', 7)
    .filter((line) => line.length < 70)
    .join('\n');

/**
 * A query's lines are its questions, or the fields to fill in. This gives the index of the best text for each, so that
 * one that matches many pages does not crowd out the others.
 */
function bestForEachLine(texts: readonly string[][], asked: string, termsOf: TermReader): number[] {
  const topics = [...new Set(asked.split('\n'))]
    .map((line) => new Map([...queryOf([[line, 1]], termsOf)].filter(([, weight]) => weight === 1)))
    .filter((query) => query.size > 0);
  if (topics.length < 2) return [];
  return topics.slice(0, mostTopics).map((query) => scores(texts, query).indexOf(1));
}

function rank(places: readonly Excerpt[][], asked: string): Excerpt[] {
  const termsOf = createTermReader();
  const textOf = ({ file, start, end }: Excerpt): string => file.text.slice(start, end);
  const { wordings, statements } = otherWordings(asked);
  const query = queryOf(
    [[asked, 1], ...[...wordings, ...statements].map((text): [string, number] => [text, 0.7])],
    termsOf,
  );
  const terms = places.map((passages) =>
    passages.map((passage) => termsOf(`${passage.tableHeading ?? ''}\n${textOf(passage)}`)),
  );
  const byPassage = scores(terms.flat(), query);
  const byPlace = scores(
    terms.map((ofPlace) => ofPlace.flat()),
    query,
  );
  const byTitle = scores(
    places.map(([first]) => termsOf(first ? titleOf(textOf(first)) : '')),
    query,
  );
  const ranked = places
    .flatMap((passages, place) =>
      passages.map((passage, index) => ({ passage, place, own: terms[place]?.[index] ?? [] })),
    )
    .map(({ passage, place, own }, index) => {
      // Facts are mostly in tables, which have few words to match.
      const figures = own.filter((term) => term < 'a').length / (own.length || 1);
      const score = (byPassage[index] ?? 0) + (byPlace[place] ?? 0) + 0.6 * (byTitle[place] ?? 0);
      return { passage, score: score * (1 + Math.min(0.4, figures)) };
    })
    .toSorted((a, b) => b.score - a.score)
    .map(({ passage }) => passage);
  const all = places.flat();
  const leaders = bestForEachLine(terms.flat(), asked, termsOf).flatMap((index) => all[index] ?? []);
  return [...new Set([...leaders.flatMap((leader, index) => [ranked[index] ?? leader, leader]), ...ranked])];
}

/** Puts the chosen passages in order, and joins neighbours within a place. */
function inOrder(places: readonly Excerpt[][], chosen: ReadonlySet<Excerpt>): Excerpt[] {
  return places.flatMap((passages) => {
    const joined: Excerpt[] = [];
    for (const passage of passages.filter((one) => chosen.has(one))) {
      const last = joined.at(-1);
      if (last?.end === passage.start) last.end = passage.end;
      else joined.push({ ...passage });
    }
    return joined;
  });
}

/** The best passages whose `text` is at most `tokens` long. It is empty if not even one fits. */
export function choosePassages(
  files: readonly NamedDocument[],
  query: string,
  tokens: number,
  count: TokenCounter,
): Portion {
  // A small budget is better spent on several short passages.
  const length = Math.max(100, Math.min(passageLength, tokens / 2));
  const places = files.flatMap((file) =>
    (file.places.length > 0 ? file.places : [{ start: 0, end: file.text.length }]).map((place) =>
      passagesOf(file, place, length),
    ),
  );
  const chosen: Excerpt[] = [];
  let [left, misses] = [tokens, 0];
  for (const passage of rank(places, query)) {
    const cost = count(`${showExcerpt(passage)}\n\n`);
    if (cost <= left) {
      chosen.push(passage);
      left -= cost;
    } else if (++misses > 10) break;
  }
  // The count of a whole need not be the sum of its pieces'.
  for (; ; chosen.pop()) {
    const portion = portionOf(inOrder(places, new Set(chosen)));
    if (chosen.length === 0 || count(portion.text) <= tokens) return portion;
  }
}
