// The queries behind the library screen. None of them touches a blob.
import { and, count, desc, eq, isNotNull, isNull, not, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { RunStatus } from '../../log/run-status.ts';
import type { Library } from '../library.ts';
import { runs } from '../runs/schema.ts';
import { chainFiles, chains, chainTags } from '../schema.ts';
import { foldText } from '../../text/fold.ts';
import { matchQuery } from '../search-text.ts';
import { isAmong } from '../sql.ts';
import { tagKey } from './tags.ts';

export interface ChainFilter {
  search?: string;
  tags?: { all?: string[]; any?: string[]; not?: string[] };
  favourites?: boolean;
  inBin?: boolean;
}

export const chainOrders = ['recent', 'name', 'added', 'runs'] as const;
export type ChainOrder = (typeof chainOrders)[number];

export interface ChainQuery extends ChainFilter {
  /** `recent`, the default, is by the last run or edit. While searching, it puts matches in the name first. */
  sort?: ChainOrder;
  offset?: number;
  limit?: number;
}

export interface ChainSummary {
  id: string;
  name: string;
  description: string;
  task: string;
  tags: string[];
  files: { name: string; path: string | null }[];
  isFavourite: boolean;
  versionNumber: number;
  stepCount: number;
  runCount: number;
  lastRun: { id: string; status: RunStatus; startedAt: number } | null;
  createdAt: number;
  updatedAt: number;
  deletedAt: number | null;
}

export interface TagCount {
  /** The same for every spelling. */
  key: string;
  tag: string;
  count: number;
}

const isCounted = sql`${runs.deletedAt} is null and not ${runs.trial}`;
const runCount = sql`(select count(*) from ${runs} where ${runs.chainId} = ${chains.id} and ${isCounted})`;

// The unary plus keeps SQLite walking the narrow index of chains, instead of fetching the wide row of each match.
const hasAnyTag = (tags: readonly string[]): SQL =>
  sql`+${chains.id} in (select ${chainTags.chainId} from ${chainTags} where ${isAmong(chainTags.key, tags.map(tagKey))})`;

const matches = (query: string): SQL =>
  sql`+${chains.serial} in (select rowid from chain_search where chain_search match ${query})`;

function isFound(library: Library, search: string): SQL {
  const query = matchQuery(library, 'chain_search', search);
  // Signs and emoji are not indexed, but a name may hold them.
  return query ? matches(query) : sql`instr(${chains.nameKey}, ${foldText(search)}) > 0`;
}

function passes(
  library: Library,
  { search = '', tags = {}, favourites, inBin }: ChainFilter,
): SQL | undefined {
  return and(
    inBin ? isNotNull(chains.deletedAt) : isNull(chains.deletedAt),
    favourites ? eq(chains.isFavourite, true) : undefined,
    search.trim() ? isFound(library, search.trim()) : undefined,
    ...(tags.all ?? []).map((tag) => hasAnyTag([tag])),
    tags.any?.length ? hasAnyTag(tags.any) : undefined,
    tags.not?.length ? not(hasAnyTag(tags.not)) : undefined,
  );
}

function ordering(library: Library, { sort = 'recent', search = '', inBin }: ChainQuery): SQL[] {
  if (sort === 'name') return [sql`${chains.nameKey}`];
  if (sort === 'added') return [];
  if (sort === 'runs') return [desc(runCount)];
  if (inBin) return [desc(chains.deletedAt)];
  const query = matchQuery(library, 'chain_search', search);
  return [...(query ? [desc(matches(`name: (${query})`))] : []), desc(chains.usedAt)];
}

export function selectChainIds(library: Library, query: ChainQuery): string[] {
  return library.db
    .select({ id: chains.id })
    .from(chains)
    .where(passes(library, query))
    .orderBy(...ordering(library, query), desc(chains.serial))
    .limit(query.limit ?? Number.MAX_SAFE_INTEGER)
    .offset(query.offset ?? 0)
    .all()
    .map(({ id }) => id);
}

export function countChains(library: Library, filter: ChainFilter): number {
  return library.db.select({ total: count() }).from(chains).where(passes(library, filter)).get()?.total ?? 0;
}

/** The tags of the chains that pass the filter, the most used first. */
export function countTags(library: Library, filter: ChainFilter): TagCount[] {
  return library.db
    .select({ key: chainTags.key, tag: sql<string>`min(${chainTags.label})`, count: count() })
    .from(chainTags)
    .innerJoin(chains, eq(chains.id, chainTags.chainId))
    .where(passes(library, filter))
    .groupBy(chainTags.key)
    .orderBy(desc(count()), chainTags.key)
    .all();
}

function runFigures(
  { db }: Library,
  ids: readonly string[],
): Map<string | null, Pick<ChainSummary, 'runCount' | 'lastRun'>> {
  // Beside max(), SQLite takes a bare column from the row that holds the maximum.
  const figures = db
    .select({
      key: runs.key,
      runCount: count().as('run_count'),
      last: sql`max(${runs.startedAt})`.as('last'),
    })
    .from(runs)
    .where(and(isAmong(runs.chainId, ids), isCounted))
    .groupBy(runs.chainId)
    .as('figures');
  const rows = db
    .select({
      chainId: runs.chainId,
      runCount: figures.runCount,
      lastRun: { id: runs.id, status: runs.status, startedAt: runs.startedAt },
    })
    .from(figures)
    .innerJoin(runs, eq(runs.key, figures.key))
    .all();
  return new Map(rows.map(({ chainId, ...rest }) => [chainId, rest]));
}

/** In the order of `ids`. A task can hold a whole document, so a list may ask for only the start of each text. */
export function summariseChains(library: Library, ids: readonly string[], maxText?: number): ChainSummary[] {
  const { db } = library;
  const byChain = <Row extends { chainId: string }>(rows: Row[]): Map<string, Row[]> =>
    Map.groupBy(rows, (row) => row.chainId);
  const tags = byChain(
    db.select().from(chainTags).where(isAmong(chainTags.chainId, ids)).orderBy(chainTags.position).all(),
  );
  const files = byChain(
    db.select().from(chainFiles).where(isAmong(chainFiles.chainId, ids)).orderBy(chainFiles.position).all(),
  );
  const figures = runFigures(library, ids);
  const startOf = (column: SQLWrapper): SQL<string> =>
    maxText === undefined ? sql`${column}` : sql`substr(${column}, 1, ${maxText})`;
  const rows = db
    .select({
      id: chains.id,
      name: chains.name,
      description: startOf(chains.description),
      task: startOf(chains.task),
      isFavourite: chains.isFavourite,
      versionNumber: chains.versionNumber,
      stepCount: chains.stepCount,
      createdAt: chains.createdAt,
      updatedAt: chains.updatedAt,
      deletedAt: chains.deletedAt,
    })
    .from(chains)
    .where(isAmong(chains.id, ids))
    .all();
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids
    .flatMap((id) => byId.get(id) ?? [])
    .map((row) => ({
      ...row,
      // CARE saves the task as the description too.
      description: row.description === row.task ? '' : row.description,
      tags: (tags.get(row.id) ?? []).map(({ label }) => label),
      files: (files.get(row.id) ?? []).map(({ name, path }) => ({ name, path })),
      ...(figures.get(row.id) ?? { runCount: 0, lastRun: null }),
    }));
}
