// Words reduced to what their forms share, so that `leases` meets `lease` and `выручки` meets `выручка`.
import { stopwords as englishStopWords } from '@orama/stopwords/english';
import { stopwords as russianStopWords } from '@orama/stopwords/russian';
import { stemOf } from './stems.ts';

const stopWords = new Set([...englishStopWords, ...russianStopWords]);
// Letters and digits apart, so that `FY2022` holds a year. `P&L` is one word.
const words = /[a-zа-я\u00df-\u024f\u0370-\u1fff\u3040-\ud7ff]+(?:&[a-z]+)?|\d+(?:[.,]\d+)*/g;

function termOf(word: string): string {
  if (word.length < 2 || stopWords.has(word)) return '';
  if (/^\d/.test(word)) return word;
  return stemOf(word);
}

export type TermReader = (text: string) => string[];

/** Gives a text's terms in order, without stop words. It remembers each word, since stemming is the slow part. */
export function createTermReader(): TermReader {
  const known = new Map<string, string>();
  return (text) => {
    const terms: string[] = [];
    for (const word of text
      .normalize('NFKC')
      .toLowerCase()
      .replaceAll('ё', 'е')
      .replaceAll('\u0301', '')
      .match(words) ?? []) {
      let term = known.get(word);
      if (term === undefined) known.set(word, (term = termOf(word)));
      if (term) terms.push(term);
    }
    return terms;
  };
}

/** BM25's weight for a term that `holders` of `total` texts hold. */
export const rarity = (holders: number, total: number): number =>
  Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
