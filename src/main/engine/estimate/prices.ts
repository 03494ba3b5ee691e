import type { Usage } from '../../log/chat.ts';

export type TokenCounts = Pick<Usage, 'prompt' | 'completion' | 'cached'>;

/** What a request to a model costs, in US dollars. Null if its price is unknown. */
export type CostOf = (model: string, tokens: TokenCounts) => number | null;

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  /** Left out, cached tokens cost the same as others. */
  cachedInput?: number;
}

/** Cached tokens are a part of the prompt, and reasoning a part of the completion, so neither is added on top. */
export function costAt(price: Price, { prompt, completion, cached }: TokenCounts): number {
  const input = (prompt - cached) * price.input + cached * (price.cachedInput ?? price.input);
  return (input + completion * price.output) / 1e6;
}

export function formatDollars(amount: number): string {
  const digits =
    amount >= 0.1 || amount === 0 ? { maximumFractionDigits: 2 } : { maximumSignificantDigits: 2 };
  return amount.toLocaleString('en-US', { style: 'currency', currency: 'USD', ...digits });
}
