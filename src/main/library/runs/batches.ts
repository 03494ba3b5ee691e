import { and, count, desc, eq, isNotNull, isNull, sql } from 'drizzle-orm';
import { RepriseError } from '../../messages/errors/index.ts';
import { putBlob } from '../blobs.ts';
import type { Library } from '../library.ts';
import { releaseOrphans } from './owner.ts';
import type { RunRow } from './rows.ts';
import { batches, batchItems, runs } from './schema.ts';

export type BatchRow = typeof batches.$inferSelect;
export type ItemRow = typeof batchItems.$inferSelect;

export function insertBatch(
  library: Library,
  batch: BatchRow,
  items: readonly { label: string; given: string; bytes?: Uint8Array }[],
): void {
  library.write(() => {
    library.db.insert(batches).values(batch).run();
    for (const [position, { label, given, bytes }] of items.entries()) {
      const item = { batchId: batch.id, position, label, given, sha256: bytes && putBlob(library, bytes) };
      library.db.insert(batchItems).values(item).run();
    }
  });
}

export function updateBatch(library: Library, id: string, changes: Partial<BatchRow>): void {
  library.write(() => library.db.update(batches).set(changes).where(eq(batches.id, id)).run());
}

export function updateItem(
  library: Library,
  item: ItemRow,
  changes: Pick<ItemRow, 'runId' | 'refusal'>,
): void {
  const isItem = and(eq(batchItems.batchId, item.batchId), eq(batchItems.position, item.position));
  library.write(() => library.db.update(batchItems).set(changes).where(isItem).run());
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
  { chainId, limit }: { chainId?: string; limit: number },
): BatchRow[] {
  noticeStopped(library);
  return library.db
    .select()
    .from(batches)
    .where(chainId === undefined ? undefined : eq(batches.chainId, chainId))
    .orderBy(desc(batches.createdAt))
    .limit(limit)
    .all();
}

export function findBatchRow(library: Library, idOrPrefix: string): BatchRow {
  noticeStopped(library);
  const startsSo = sql`instr(${batches.id}, ${idOrPrefix}) = 1`;
  const [first, second] = library.db.select().from(batches).where(startsSo).limit(2).all();
  if (!first || second || !idOrPrefix) throw new RepriseError('batch-not-found', { batch: idOrPrefix });
  return first;
}

/** An item whose run has been deleted has none. */
const runOfItem = and(eq(runs.id, batchItems.runId), isNull(runs.deletedAt));

interface BatchTotals {
  all: number;
  succeeded: number;
  /** With the items that were refused. */
  failed: number;
  tokens: number | null;
  /** Null if that of any run which spent tokens is unknown. */
  cost: number | null;
}

export function batchTotals({ db }: Library, batchId: string): BatchTotals {
  const { status, tokens, cost } = runs;
  const meteredCost = sql`iif(${tokens} is null, null, ${cost})`;
  return db
    .select({
      all: count(),
      succeeded: sql<number>`count(*) filter (where ${status} = 'succeeded')`,
      failed: sql<number>`count(*) filter (where coalesce(${status} = 'failed', ${batchItems.refusal} is not null))`,
      tokens: sql<number | null>`sum(${tokens})`,
      cost: sql<number | null>`iif(count(${meteredCost}) = count(${tokens}), sum(${meteredCost}), null)`,
    })
    .from(batchItems)
    .leftJoin(runs, runOfItem)
    .where(eq(batchItems.batchId, batchId))
    .get() as BatchTotals;
}

export function itemsOf({ db }: Library, batchId: string): { item: ItemRow; run: RunRow | null }[] {
  return db
    .select({ item: batchItems, run: runs })
    .from(batchItems)
    .leftJoin(runs, runOfItem)
    .where(eq(batchItems.batchId, batchId))
    .orderBy(batchItems.position)
    .all();
}
