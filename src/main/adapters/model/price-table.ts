// The published prices and windows of hosted models, from @pydantic/genai-prices. It works offline.
import type * as GenaiPrices from '@pydantic/genai-prices';
import { createRequire } from 'node:module';
import type { Price, TokenCounts } from '../../engine/estimate/prices.ts';
import { isLoopback } from '../web/proxy.ts';
import { plainModelName } from './model-names.ts';

/** The package does not say how old it is. A test holds this to the version that is installed. */
export const priceTable = { version: '0.1.13', date: '2026-10-15' };

export interface ListedModel {
  window: number | undefined;
  /** Of a short prompt. Some models charge more for long ones, which `costOf` knows. */
  price: Price;
  costOf(tokens: TokenCounts): number;
}

/** Goes by the address: a local model that is named like a hosted one has neither its price nor its window. */
export function findListedModel(baseUrl: string, name: string): ListedModel | undefined {
  const model = plainModelName(name);
  const url = new URL(baseUrl);
  if (url.protocol !== 'https:' || isLoopback(url)) return undefined;

  // Loaded here and synchronously: a budget asks between two requests, and a local run never pays for the table.
  const { calcPrice, findProvider } = createRequire(import.meta.url)(
    '@pydantic/genai-prices',
  ) as typeof GenaiPrices;
  const providerId = findProvider({ providerApiUrl: baseUrl })?.id;
  const listed = providerId && calcPrice({ input_tokens: 0, output_tokens: 0 }, model, { providerId });
  if (!listed || listed.model_price.input_mtok === undefined) return undefined;

  const costOf = ({ prompt, completion, cached }: TokenCounts): number => {
    const usage = { input_tokens: prompt, cache_read_tokens: cached, output_tokens: completion };
    return (calcPrice(usage, model, { providerId }) ?? listed).total_price;
  };
  const perMillion = (tokens: Partial<TokenCounts>): number =>
    Number((costOf({ prompt: 0, completion: 0, cached: 0, ...tokens }) * 1000).toPrecision(12));
  return {
    window: listed.model.context_window,
    price: {
      input: perMillion({ prompt: 1000 }),
      output: perMillion({ completion: 1000 }),
      cachedInput: perMillion({ prompt: 1000, cached: 1000 }),
    },
    costOf,
  };
}
