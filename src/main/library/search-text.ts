// SQLite folds the case of Cyrillic only inside FTS5, and never takes ё for е, so texts are folded on the way in.
// The indexes hold words as they were written. A word's other forms are looked up in the index's own vocabulary.
import { stemOf } from '../reading/stems.ts';
import { foldText } from '../text/fold.ts';
import { prepared, type Library } from './library.ts';

const maxTerms = 32;
/** A shorter word is as likely to be the start of one that is still being typed. */
const shortestInflected = 3;

type SearchIndex = 'chain_search' | 'run_search';

const selectWords = prepared(({ sqlite }) => {
  const from = (index: SearchIndex): ((start: string) => string[]) => {
    const statement = sqlite.prepare<[string, string], string>(
      `select term from temp.${index}_words where term >= ? and term < ?`,
    );
    return (start) => statement.pluck().all(start, `${start}\u{10FFFF}`);
  };
  return { chain_search: from('chain_search'), run_search: from('run_search') };
});

/** Those in the index that the word does not match as their start. */
function otherForms(library: Library, index: SearchIndex, word: string): string[] {
  if (word.length < shortestInflected || !/^(?:[a-z]+|[а-я]+)$/.test(word)) return [];
  const stem = stemOf(word);
  // The forms may differ in these last letters of a stem: `penalti` for `penalty`, `поставк` for `поставок`.
  const start = stem.replace(/(?<=..)[eiкц]$/, '');
  return selectWords(library)
    [index](start)
    .filter((other) => !other.startsWith(word) && stemOf(other) === stem);
}

/**
 * The FTS5 query for what a user typed: every word must occur, as the start of a word or in another form. Quotes and
 * operators are plain text. Undefined if there is no letter or digit to look for.
 */
export function matchQuery(library: Library, index: SearchIndex, typed: string): string | undefined {
  const phrases = foldText(typed)
    .split(/\s+/)
    .map((word) => word.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu))
    .filter((words) => words !== null)
    .slice(0, maxTerms);
  function anyForm(words: string[]): string {
    // In a compound such as `интернет-магазину` it is the last part that changes.
    const forms = otherForms(library, index, words.at(-1) ?? '').map((form) => words.with(-1, form));
    return `(${[`"${words.join(' ')}"*`, ...forms.map((form) => `"${form.join(' ')}"`)].join(' OR ')})`;
  }
  return phrases.map(anyForm).join(' AND ') || undefined;
}
