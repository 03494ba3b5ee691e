// SQLite folds the case of Cyrillic only inside FTS5, and never takes ё for е, so texts are folded on the way in.
import { foldText } from '../text/fold.ts';

const maxTerms = 32;

/**
 * The FTS5 query for what a user typed: every word must occur, as the start of a word. Quotes and operators are
 * plain text. Undefined if there is no letter or digit to look for.
 */
export function matchQuery(typed: string): string | undefined {
  const phrases = foldText(typed)
    .split(/\s+/)
    .map((word) => word.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu)?.join(' '))
    .filter((phrase) => phrase !== undefined)
    .slice(0, maxTerms);
  return phrases.map((phrase) => `"${phrase}"*`).join(' ') || undefined;
}
