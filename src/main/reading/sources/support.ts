// How well the words around a match agree with the words around a claim.
import { otherWordings } from '../glossary.ts';
import { rarity, type TermReader } from '../terms.ts';
import type { Claim } from './claims.ts';
import { wordTerms, type Line, type Stretch } from './lines.ts';

/** They go with any figure, and so tell none from another. */
const emptyWords = `thousand million billion percent usd eur dollars approximately around roughly nearly fy amount amounted came
  stood reached gives according based provided report document therefore shows indicates value figure
  тыс млн млрд миллионов миллиардов процентов руб рублей около примерно составила составляет году согласно`;

/** A long sentence is judged by this many of its words. */
const wordsThatCount = 5;

/** How much a word counts for `line` when it is in `other`. */
function nearness(line: Line, other: Line): number {
  const distance = Math.abs(line.index - other.index);
  if (distance === 0) return 1;
  if (other === line.firstRow) return 0.6;
  if (!line.isRow) return [0.8, 0.5, 0.3][distance - 1] ?? 0.15;
  // The rows around a row are about other things, but the lines above it head it, or begin its label.
  if (other.isRow) return 0.1;
  if (other.index > line.index) return distance === 1 ? 0.4 : 0.1;
  return distance === 1 ? 0.7 : 0.35;
}

export interface Support {
  /** Of the claim's words, by rarity, from 0 to 1. */
  share: number;
  /** Where some line has the claim's very words, a short figure needs at least this share to be believed in another. */
  least: number;
  /** Of the line's own words, those that the claim has: `Total assets` before `Total assets held for sale`. */
  focus: number;
}

export function supportJudge(
  stretches: readonly Stretch[],
  termsOf: TermReader,
): (claim: Claim) => (line: Line) => Support {
  const lines = stretches.flatMap((stretch) => stretch.lines);
  const holders = new Map<string, Line[]>();
  for (const line of lines) {
    for (const term of line.terms) {
      const known = holders.get(term);
      if (!known) holders.set(term, [line]);
      else if (known.at(-1) !== line) known.push(line);
    }
  }
  const empty = new Set(termsOf(emptyWords));
  const wordsOf = (text: string): string[] =>
    [...new Set(wordTerms(termsOf(text)))].filter((term) => !empty.has(term));
  // A word that no file has is the answer's own way to put it, and says less against a match.
  const weightOf = (term: string): number => {
    const count = holders.get(term)?.length ?? 0;
    return count > 0 ? rarity(Math.min(count, lines.length / 2), lines.length) : rarity(1, lines.length) / 3;
  };

  const weightOfAll = (words: readonly string[]): number =>
    words
      .map(weightOf)
      .toSorted((a, b) => b - a)
      .slice(0, wordsThatCount)
      .reduce((a, b) => a + b, 0);

  /** The largest share of these words that any one line has. */
  function bestShare(words: readonly string[]): number {
    const found = new Map<Line, number>();
    let best = 0;
    for (const word of words) {
      const weight = weightOf(word);
      for (const line of holders.get(word) ?? []) {
        found.set(line, (found.get(line) ?? 0) + weight);
        best = Math.max(best, found.get(line) ?? 0);
      }
    }
    return best && Math.min(1, best / weightOfAll(words));
  }

  function shareNear(line: Line, words: readonly string[]): number {
    const all = line.stretch.lines;
    const from = Math.max(0, line.index - 8);
    const near = [
      ...all.slice(0, Math.min(from, 4)),
      ...all.slice(from, line.index + 4),
      line.firstRow ?? line,
    ];
    let found = 0;
    for (const word of words) {
      let best = 0;
      for (const other of near) if (other.terms.includes(word)) best = Math.max(best, nearness(line, other));
      found += best * weightOf(word);
    }
    return found && found / weightOfAll(words);
  }

  return ({ sentence, clause = '', heading }) => {
    const own = wordsOf(sentence);
    // `2019: $116 million` has its words in the line above.
    const texts = own.length < 2 ? [sentence, `${sentence} ${heading}`] : [sentence];
    // The words of a sentence's other figures are not near this one. A single word is too little to go by.
    const said = [...texts.map(wordsOf), ...[wordsOf(clause)].filter((words) => words.length > 1)];
    const meant = otherWordings(texts.join(' ')).wordings.map(wordsOf);
    const least = 0.33 * bestShare(own) ** 2;
    return (line) => ({
      least,
      share: Math.max(
        ...said.map((words) => shareNear(line, words)),
        meant.some((words) => words.length > 1 && words.every((word) => line.terms.includes(word))) ? 0.5 : 0,
      ),
      focus: line.terms.filter((term) => own.includes(term)).length / (line.terms.length || 1),
    });
  };
}
