import type { NamedDocument, Portion } from '../../reading/excerpts.ts';

/** Ranking a long report takes a while, so it is done in another thread. `tokens` are as `guessTokens` counts them. */
export type PassagePort = (
  files: readonly NamedDocument[],
  query: string,
  tokens: number,
  signal: AbortSignal,
) => Promise<Portion>;
