import { and, count, desc, eq, gte, isNotNull, lt, max, sql, type SQL } from 'drizzle-orm';
import { RepriseError } from '../../messages/errors/index.ts';
import { putBlob } from '../blobs.ts';
import { prepared, type Library } from '../library.ts';
import { releaseOrphans } from './owner.ts';
import type { RunRow } from './rows.ts';
import { batches, batchItemBlobs, batchItems, runs } from './schema.ts';

export type BatchRow = typeof batches.$inferSelect;
export type ItemRow = typeof batchItems.$inferSelect;
type ItemKey = Pick<ItemRow, 'batchId' | 'position'>;

export interface NewItem {
  label: string;
  given: string;
  /** Of its uploaded file. */
  bytes?: Uint8Array;
  /** Stored already, and to be kept for it. */
  blobs?: readonly string[];
}

/** An item with its run, which may be in the bin. */
export interface StoredItem {
  item: ItemRow;
  run: RunRow | null;
}

const insertItem = prepared(({ sqlite }) =>
  sqlite.prepare('INSERT INTO batch_items (batch_id, position, label, given, sha256) VALUES (?, ?, ?, ?, ?)'),
);

/** Puts them after the batch's others, and gives their positions. */
export function addItems(library: Library, batchId: string, items: readonly NewItem[]): number[] {
  const { db } = library;
  return library.write(() => {
    const last = db
      .select({ at: max(batchItems.position) })
      .from(batchItems)
      .where(eq(batchItems.batchId, batchId))
      .get();
    return items.map(({ label, given, bytes, blobs = [] }, index) => {
      const position = (last?.at ?? -1) + 1 + index;
      insertItem(library).run(batchId, position, label, given, bytes ? putBlob(library, bytes) : null);
      for (const sha256 of new Set(blobs))
        db.insert(batchItemBlobs).values({ batchId, position, sha256 }).run();
      return position;
    });
  });
}

export function insertBatch(
  library: Library,
  batch: typeof batches.$inferInsert,
  items: readonly NewItem[],
): void {
  library.write(() => {
    library.db.insert(batches).values(batch).run();
    addItems(library, batch.id, items);
  });
}

export function updateBatch(library: Library, id: string, changes: Partial<BatchRow>): void {
  library.write(() => library.db.update(batches).set(changes).where(eq(batches.id, id)).run());
}

const isItem = ({ batchId, position }: ItemKey): SQL | undefined =>
  and(eq(batchItems.batchId, batchId), eq(batchItems.position, position));

export function updateItem(library: Library, item: ItemKey, changes: Partial<ItemRow>): void {
  const revision = sql`${batchItems.revision} + 1`;
  library.write(() =>
    library.db
      .update(batchItems)
      .set({ ...changes, revision })
      .where(isItem(item))
      .run(),
  );
}

/** Its runs stay. */
export function deleteBatchRow(library: Library, id: string): void {
  library.write(() => library.db.delete(batches).where(eq(batches.id, id)).run());
}

function noticeStopped(library: Library): void {
  const { db, home } = library;
  releaseOrphans(
    home,
    db.select({ owner: batches.owner }).from(batches).where(isNotNull(batches.owner)).all(),
    (owner) => {
      // Reading a list must not wait for the lock. The next reading tries again.
      library.writeIfFree(() =>
        db.update(batches).set({ owner: null }).where(eq(batches.owner, owner)).run(),
      );
      return [];
    },
  );
}

/** Newest first. */
export function listBatchRows(
  library: Library,
  { chainId, kind = 'batch', limit }: { chainId?: string; kind?: BatchRow['kind']; limit: number },
): BatchRow[] {
  noticeStopped(library);
  return library.db
    .select()
    .from(batches)
    .where(and(eq(batches.kind, kind), chainId === undefined ? undefined : eq(batches.chainId, chainId)))
    .orderBy(desc(batches.createdAt))
    .limit(limit)
    .all();
}

export const batchWithId = ({ db }: Library, id: string): BatchRow | undefined =>
  db.select().from(batches).where(eq(batches.id, id)).get();

export function findBatchRow(library: Library, idOrPrefix: string): BatchRow {
  noticeStopped(library);
  const startsSo = sql`instr(${batches.id}, ${idOrPrefix}) = 1`;
  const [first, second] = library.db.select().from(batches).where(startsSo).limit(2).all();
  if (!first || !idOrPrefix) throw new RepriseError('batch-not-found', { batch: idOrPrefix });
  if (second)
    throw new RepriseError('batch-ambiguous', { batch: idOrPrefix, first: first.id, second: second.id });
  return first;
}

const runOfItem = eq(runs.id, batchItems.runId);

export interface BatchCounts {
  /** Without the items whose run is in the bin, or whose file went before it had an answer. */
  all: number;
  succeeded: number;
  /** With the items that were refused. */
  failed: number;
}

export function batchCounts({ db }: Library, batchId: string): BatchCounts {
  const { status } = runs;
  const counts = sql`${runs.deletedAt} is null and (not ${batchItems.gone} or ${status} = 'succeeded')`;
  return db
    .select({
      all: count(),
      succeeded: sql<number>`count(*) filter (where ${status} = 'succeeded')`,
      failed: sql<number>`count(*) filter (where ${status} = 'failed' or (${batchItems.refusal} is not null and ${status} is not 'succeeded'))`,
    })
    .from(batchItems)
    .leftJoin(runs, runOfItem)
    .where(and(eq(batchItems.batchId, batchId), counts))
    .get() as BatchCounts;
}

/** Of all its runs, also those that a later one has replaced. `cost` is null if that of any is unknown. */
export function batchSpend(
  { db }: Library,
  batchId: string,
): { tokens: number | null; cost: number | null; models: string[] } {
  const { tokens, cost, model, status } = runs;
  const meteredCost = sql`iif(${tokens} is null, null, ${cost})`;
  const totals = db
    .select({
      tokens: sql<number | null>`sum(${tokens})`,
      cost: sql<number | null>`iif(count(${meteredCost}) = count(${tokens}), sum(${meteredCost}), null)`,
      models: sql<string>`json_group_array(distinct ${model}) filter (where ${model} is not null and ${status} = 'succeeded')`,
    })
    .from(runs)
    .where(eq(runs.batchId, batchId))
    .get();
  return { tokens: null, cost: null, ...totals, models: JSON.parse(totals?.models ?? '[]') as string[] };
}

export const runsOfBatch = ({ db }: Library, batchId: string): Pick<RunRow, 'id' | 'key' | 'setup'>[] =>
  db
    .select({ id: runs.id, key: runs.key, setup: runs.setup })
    .from(runs)
    .where(eq(runs.batchId, batchId))
    .all();

/** Those from the position `from`, up to and without `to`. */
export function itemsOf(
  { db }: Library,
  batchId: string,
  from = 0,
  to = Number.MAX_SAFE_INTEGER,
): StoredItem[] {
  return db
    .select({ item: batchItems, run: runs })
    .from(batchItems)
    .leftJoin(runs, runOfItem)
    .where(and(eq(batchItems.batchId, batchId), gte(batchItems.position, from), lt(batchItems.position, to)))
    .orderBy(batchItems.position)
    .all();
}

export const itemAt = (library: Library, { batchId, position }: ItemKey): StoredItem | undefined =>
  itemsOf(library, batchId, position, position + 1)[0];

export const itemInputs = ({ db }: Library, batchId: string): Pick<ItemRow, 'label' | 'given'>[] =>
  db
    .select({ label: batchItems.label, given: batchItems.given })
    .from(batchItems)
    .where(eq(batchItems.batchId, batchId))
    .all();

/** Those whose answer has not been looked for in their files, each with its run's setup. */
export function uncheckedItems(
  { db }: Library,
  batchId: string,
  limit = Number.MAX_SAFE_INTEGER,
): { item: ItemRow; setup: string }[] {
  const isUnchecked = sql`${batchItems.answer} is not null and ${batchItems.outcome} -> 'unsourced' is null`;
  return db
    .select({ item: batchItems, setup: runs.setup })
    .from(batchItems)
    .innerJoin(runs, runOfItem)
    .where(and(eq(batchItems.batchId, batchId), isUnchecked))
    .orderBy(batchItems.position)
    .limit(limit)
    .all();
}

/** Items are read this many positions at a time, so that the thread is never held for long. */
export const pageSize = 250;

/** Each page that has items, with a text that changes whenever one of them, or its run, does. */
export function pageStates({ db }: Library, batchId: string): { page: number; state: string }[] {
  const page = sql<number>`${batchItems.position} / ${sql.raw(String(pageSize))}`;
  const { status, deletedAt, owner, updatedAt } = runs;
  const ended = sql`iif(${owner} is null, ${updatedAt}, null)`;
  const state = sql<string>`group_concat(concat_ws(' ', ${batchItems.revision}, ${status}, ${deletedAt}, ${ended}))`;
  return db
    .select({ page, state })
    .from(batchItems)
    .leftJoin(runs, runOfItem)
    .where(eq(batchItems.batchId, batchId))
    .groupBy(page)
    .orderBy(page)
    .all();
}
