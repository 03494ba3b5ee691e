import { and, desc, eq, gte, inArray, isNull, lt, sql, type SQL } from 'drizzle-orm';
import type { RunStatus } from '../../log/run-status.ts';
import type { Library } from '../library.ts';
import { chainTags } from '../schema.ts';
import { foldText } from '../../text/fold.ts';
import { matchQuery } from '../search-text.ts';
import type { RunRow } from './rows.ts';
import { runs } from './schema.ts';

export interface RunFilter {
  chainId?: string;
  /** The run's chain has all of these. */
  tags?: string[];
  /** The run has any of these. */
  statuses?: RunStatus[];
  search?: string;
  /** Started at or after this time. */
  since?: number;
  /** Started before this time. */
  before?: number;
  pinned?: boolean;
  /** Of each batch, only the last run. */
  foldsBatches?: boolean;
}

/** The place of the last run of a page. */
export interface RunCursor {
  startedAt: number;
  key: number;
}

// The unary plus keeps SQLite walking the runs in time order, so that it can stop when the page is full. Otherwise
// it would fetch and sort every match.
function matching(library: Library, typed: string): SQL | undefined {
  if (!typed.trim()) return undefined;
  const query = matchQuery(library, 'run_search', typed);
  return query ? sql`+${runs.key} in (select rowid from run_search where run_search match ${query})` : sql`0`;
}

function tagged(tag: string): SQL {
  const key = foldText(tag.trim());
  return sql`+${runs.chainId} in (select ${chainTags.chainId} from ${chainTags} where ${chainTags.key} = ${key})`;
}

/** The runs of a batch that has been deleted stand for themselves. */
const standsForItsBatch = sql`(
  ${runs.batchId} is null
  or ${runs.batchId} not in (select id from batches)
  or ${runs.key} = (select max(key) from runs as others where others.batch_id = ${runs.batchId} and others.deleted_at is null)
)`;

/** Newest first. */
export function listRunRows(
  library: Library,
  { chainId, tags = [], statuses = [], search = '', since, before, pinned, foldsBatches }: RunFilter,
  { limit, after }: { limit: number; after?: RunCursor },
): RunRow[] {
  const conditions = [
    matching(library, search),
    ...tags.map(tagged),
    chainId === undefined ? undefined : eq(runs.chainId, chainId),
    statuses.length > 0 ? inArray(runs.status, statuses) : undefined,
    since === undefined ? undefined : gte(runs.startedAt, since),
    before === undefined ? undefined : lt(runs.startedAt, before),
    pinned ? sql`${runs.pinned}` : undefined,
    foldsBatches ? standsForItsBatch : undefined,
    after && sql`(${runs.startedAt}, ${runs.key}) < (${after.startedAt}, ${after.key})`,
    isNull(runs.deletedAt),
    eq(runs.trial, false),
  ];
  return library.db
    .select()
    .from(runs)
    .where(and(...conditions))
    .orderBy(desc(runs.startedAt), desc(runs.key))
    .limit(limit)
    .all();
}
