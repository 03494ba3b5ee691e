import {
  countChains,
  countTags,
  selectChainIds,
  summariseChains,
  type ChainFilter,
  type ChainQuery,
  type ChainSummary,
  type TagCount,
} from '../../library/chains/listing.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { refreshStatuses } from '../live/statuses.ts';

export type { ChainFilter, ChainOrder, ChainQuery, ChainSummary } from '../../library/chains/listing.ts';

export interface Tag extends TagCount {
  /** What comes before the colon of `prefix:value`, folded. Null for a plain tag. */
  group: string | null;
  /** The tag without its group. */
  value: string;
}

function summarise(app: App, ids: readonly string[], maxText?: number): ChainSummary[] {
  refreshStatuses(app);
  return summariseChains(app.library, ids, maxText);
}

/** With `maxText`, each description and task is cut to that many characters. */
export function listChains(app: App, query: ChainQuery = {}, maxText?: number): ChainSummary[] {
  return summarise(app, listChainIds(app, query), maxText);
}

export function listChainIds({ library }: App, query: ChainQuery): string[] {
  return selectChainIds(library, query);
}

export function chainCount({ library }: App, filter: ChainFilter = {}): number {
  return countChains(library, filter);
}

export function chainSummary(app: App, id: string): ChainSummary {
  const [summary] = summarise(app, [id]);
  if (!summary) throw new RepriseError('chain-not-found', { chain: id });
  return summary;
}

const prefixed = /^([^:]+?)\s*:\s*(\S.*)$/s;

/** The tags of the chains that pass the filter, each with the number of those that have it. */
export function listTags({ library }: App, filter: ChainFilter = {}): Tag[] {
  return countTags(library, filter).map((counted) => ({
    ...counted,
    group: prefixed.exec(counted.key)?.[1] ?? null,
    value: prefixed.exec(counted.tag)?.[2] ?? counted.tag,
  }));
}
