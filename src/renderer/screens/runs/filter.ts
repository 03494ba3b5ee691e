// The runs list shares its address with the library when it is a chain's tab, so its names there begin with `run`.
import { runStatuses, type RunStatus } from '../../../main/log/run-status.ts';
import type { Inputs } from '../../api/client.ts';
import { setQuery, useRoute } from '../../lib/route.ts';

export interface RunsFilter {
  search: string;
  chain: string;
  tags: string[];
  statuses: RunStatus[];
  /** Local days, as `2026-12-25`. Both ends count. */
  from: string;
  to: string;
  pinned: boolean;
}

export const noFilter: RunsFilter = {
  search: '',
  chain: '',
  tags: [],
  statuses: [],
  from: '',
  to: '',
  pinned: false,
};

/** The start of a local day, or of one some days after it. */
export function dayStart(day: string, daysLater = 0): number {
  const date = new Date(`${day}T00:00`);
  return date.setDate(date.getDate() + daysLater);
}

export function daysAgo(count: number): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - count))
    .toISOString()
    .slice(0, 10);
}

export function useFilter(): [RunsFilter, (changes: Partial<RunsFilter>) => void] {
  const { query } = useRoute();
  const day = (name: string): string =>
    Number.isNaN(dayStart(query.get(name) ?? '-')) ? '' : (query.get(name) ?? '');
  const filter: RunsFilter = {
    search: query.get('runSearch') ?? '',
    chain: query.get('runChain') ?? '',
    tags: query.getAll('runTag'),
    statuses: runStatuses.filter((status) => query.getAll('runStatus').includes(status)),
    from: day('runFrom'),
    to: day('runTo'),
    pinned: query.has('runPinned'),
  };
  function change(changes: Partial<RunsFilter>): void {
    const { search, chain, tags, statuses, from, to, pinned } = { ...filter, ...changes };
    setQuery({
      runSearch: search,
      runChain: chain,
      runTag: tags,
      runStatus: statuses,
      runFrom: from,
      runTo: to,
      runPinned: pinned ? 1 : null,
    });
  }
  return [filter, change];
}

export function listInput({
  search,
  chain,
  tags,
  statuses,
  from,
  to,
  pinned,
}: RunsFilter): Inputs['runs']['list'] {
  return {
    search,
    tags,
    statuses,
    pinned,
    foldsBatches: true,
    chainId: chain || undefined,
    since: from ? dayStart(from) : undefined,
    before: to ? dayStart(to, 1) : undefined,
  };
}
