import { strip, words } from '../python/text.ts';

/** Whitespace collapsed and case folded. Going through upper case makes `ß` equal `ss`, as Python's `casefold` does. */
export const looseForm = (text: string): string =>
  words(text).join(' ').toUpperCase().toLowerCase().replaceAll('ς', 'σ');

/** From the first to the last character that is neither a space nor ASCII punctuation. */
const core = /[^ -/:-@[-`{-~](?:.*[^ -/:-@[-`{-~])?/s;

const normalizers = {
  none: (text: string): string => text,
  basic: (text: string): string => strip(text).toLowerCase(),
  aggressive: (text: string): string => core.exec(looseForm(text))?.[0] ?? '',
};

export type Normalization = keyof typeof normalizers;

export interface Vote {
  /** The earliest candidate with the commonest text, as it was written. */
  winner: string;
  tally: {
    vote_distribution: Record<string, number>;
    vote_winning_count: number;
    vote_total: number;
    /** There were several candidates, and no two agreed. */
    vote_degenerate: boolean;
  };
}

export function holdVote(candidates: readonly string[], normalization: Normalization): Vote {
  const groups = Map.groupBy(candidates, normalizers[normalization]);
  const largest = [...groups.values()].reduce(
    (best, group) => (group.length > best.length ? group : best),
    [],
  );
  return {
    winner: largest[0] ?? '',
    tally: {
      vote_distribution: Object.fromEntries([...groups].map(([text, group]) => [text, group.length])),
      vote_winning_count: largest.length,
      vote_total: candidates.length,
      vote_degenerate: candidates.length > 1 && largest.length === 1,
    },
  };
}
