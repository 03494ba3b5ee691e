// What is known about a model at an address: from the user, else from the server, else from the price table.
import { z } from 'zod';
import { findListedModel, priceTable } from '../../adapters/model/price-table.ts';
import { adaptable } from '../../adapters/model/adaptable.ts';
import type { ServedModel } from '../../adapters/model/server-info.ts';
import { costAt, type Price, type TokenCounts } from '../../engine/estimate/prices.ts';
import { defineSetting, readSetting, updateSetting } from '../../library/settings.ts';
import type { App } from '../app.ts';

const dollars = z.number().nonnegative();
export const priceSchema = z.object({ input: dollars, output: dollars, cachedInput: dollars.optional() });

const recordSchema = z.object({
  baseUrl: z.string(),
  model: z.string(),
  /** The user's. */
  window: z.number().nullish(),
  price: priceSchema.nullish(),
  /** The last that the server gave. A window is not kept: the model may be loaded with another next time. */
  serverPrice: priceSchema.nullish(),
  refused: z.array(z.enum(adaptable)).optional(),
  refusedAt: z.number().optional(),
});
type ModelRecord = z.output<typeof recordSchema>;

const records = defineSetting('models.records', z.array(recordSchema), []);

export function recordsAt(app: App, baseUrl: string): Map<string, ModelRecord> {
  const there = readSetting(app.library, records).filter((record) => record.baseUrl === baseUrl);
  return new Map(there.map((record) => [record.model, record]));
}

/** A key that is left out stays as it is, and null clears it. */
export function changeRecord(
  app: App,
  baseUrl: string,
  model: string,
  change: Omit<ModelRecord, 'baseUrl' | 'model'>,
): ModelFacts {
  const given = Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined));
  updateSetting(app.library, records, (all) => {
    const current = all.find((record) => record.baseUrl === baseUrl && record.model === model);
    return [...all.filter((record) => record !== current), { ...current, ...given, baseUrl, model }];
  });
  app.changes.publish('settings');
  return factsOf(baseUrl, model, recordsAt(app, baseUrl).get(model));
}

type Source = 'user' | 'server' | 'table';

/** Null is unknown. */
export interface ModelFacts {
  id: string;
  window: number | null;
  windowSource: Source | null;
  price: Price | null;
  priceSource: Source | null;
  /** Of the price table, if the price is from it. */
  priceDate: string | null;
}

function firstKnown<Value>(
  bySource: Record<Source, Value | null | undefined>,
): [Value, Source] | [null, null] {
  for (const source of ['user', 'server', 'table'] as const) {
    const value = bySource[source];
    if (value) return [value, source];
  }
  return [null, null];
}

export function factsOf(baseUrl: string, id: string, record?: ModelRecord, served?: ServedModel): ModelFacts {
  const serverPrice = served?.price ?? record?.serverPrice;
  const isComplete = (record?.window ?? served?.window) && (record?.price ?? serverPrice);
  const listed = isComplete ? undefined : findListedModel(baseUrl, id);
  const [window, windowSource] = firstKnown({
    user: record?.window,
    server: served?.window,
    table: listed?.window,
  });
  const [price, priceSource] = firstKnown({ user: record?.price, server: serverPrice, table: listed?.price });
  return {
    id,
    window,
    windowSource,
    price,
    priceSource,
    priceDate: priceSource === 'table' ? priceTable.date : null,
  };
}

export type Tariff = (tokens: TokenCounts) => number | null;

export function tariffOf(baseUrl: string, { id, price, priceSource }: ModelFacts): Tariff {
  const listed = priceSource === 'table' ? findListedModel(baseUrl, id) : undefined;
  return (tokens) => listed?.costOf(tokens) ?? (price && costAt(price, tokens));
}
