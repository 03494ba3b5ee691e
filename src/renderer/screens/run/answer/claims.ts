// The values that a run's answer and its replies state, numbered through the whole page, and the one that is open.
import { useQueries } from '@tanstack/react-query';
import { api, type Outputs } from '../../../api/client.ts';
import { setQuery, useRoute } from '../../../lib/route.ts';
import type { RunDetail } from '../use-run.ts';

export type Claim = Outputs['answers']['sources'][number] & { mark: number };
export type Source = Claim['sources'][number];

export const verdictOn = ({ state, lookalikes }: Claim): Claim['state'] | 'lookalike' =>
  lookalikes ? 'lookalike' : state;

export interface CheckedText {
  text: string;
  /** Absent until they are known. */
  claims?: Claim[];
  error: unknown;
  retry: () => void;
}

export function useCheckedTexts({ id, files }: RunDetail, texts: readonly string[]): CheckedText[] {
  // Two replies can be the same, and one query must not be listed twice.
  const distinct = [...new Set(texts)];
  const queries = useQueries({
    queries: distinct.map((text) =>
      api.answers.sources.queryOptions({ input: { id, text }, staleTime: 'static' }),
    ),
  });
  const queryOf = (text: string): (typeof queries)[number] | undefined => queries[distinct.indexOf(text)];
  const found = texts.map((text) => {
    const claims = queryOf(text)?.data;
    // With no files, a text that takes nothing from the task had nothing to be checked against.
    return files.length === 0 && claims?.every(({ state }) => state === 'absent') ? [] : claims;
  });
  return texts.map((text, index) => {
    const first = found.slice(0, index).reduce((sum, claims) => sum + (claims?.length ?? 0), 0);
    return {
      text,
      claims: found[index]?.map((claim, at) => ({ ...claim, mark: first + at })),
      error: queryOf(text)?.error,
      retry: () => void queryOf(text)?.refetch(),
    };
  });
}

/** What is open beside the answer. It is in the address, which counts from 1. */
export function useOpenPlace(): { mark?: number; source: number; file: string | null } {
  const { query } = useRoute();
  const value = Number(query.get('value'));
  return {
    mark: value > 0 ? value - 1 : undefined,
    source: Math.max(0, Number(query.get('source')) - 1) || 0,
    file: query.get('file'),
  };
}

const nothingOpen = { value: null, source: null, file: null };

export const placeOfClaim = (mark: number): typeof nothingOpen | { value: number } => ({
  ...nothingOpen,
  value: mark + 1,
});
export const openClaim = (claim: Claim | undefined): void => claim && setQuery(placeOfClaim(claim.mark));
export const openSource = (index: number): void => setQuery({ source: index > 0 ? index + 1 : null });
export const openFile = (file: string): void => setQuery({ ...nothingOpen, file });

/** The focus goes back to the mark or the file that was open. */
export function closePanel(): void {
  document.querySelector<HTMLElement>('[data-opens-panel=true]')?.focus({ preventScroll: true });
  setQuery(nothingOpen);
}

/** Both go round at the end. */
export const claimAfter = (claims: readonly Claim[], mark = -1): Claim | undefined =>
  claims.find((claim) => claim.mark > mark) ?? claims[0];
export const claimBefore = (claims: readonly Claim[], mark = 0): Claim | undefined =>
  claims.findLast((claim) => claim.mark < mark) ?? claims.at(-1);
