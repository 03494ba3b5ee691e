import { and, desc, eq, isNotNull, isNull, sql } from 'drizzle-orm';
import { RepriseError } from '../../messages/errors/index.ts';
import { putBlob } from '../blobs.ts';
import type { Library } from '../library.ts';
import { forgetOwner, isOwnerAlive } from './owner.ts';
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

function releaseOrphans(library: Library): void {
  for (const { id, owner } of library.db.select().from(batches).where(isNotNull(batches.owner)).all()) {
    if (owner === null || isOwnerAlive(library.home, owner)) continue;
    const isStillOrphan = and(eq(batches.id, id), eq(batches.owner, owner));
    library.write(() => library.db.update(batches).set({ owner: null }).where(isStillOrphan).run());
    forgetOwner(library.home, owner);
  }
}

/** Newest first. */
export function listBatchRows(
  library: Library,
  { chainId, limit }: { chainId?: string; limit: number },
): BatchRow[] {
  releaseOrphans(library);
  return library.db
    .select()
    .from(batches)
    .where(chainId === undefined ? undefined : eq(batches.chainId, chainId))
    .orderBy(desc(batches.createdAt))
    .limit(limit)
    .all();
}

export function findBatchRow(library: Library, idOrPrefix: string): BatchRow {
  releaseOrphans(library);
  const startsSo = sql`instr(${batches.id}, ${idOrPrefix}) = 1`;
  const [first, second] = library.db.select().from(batches).where(startsSo).limit(2).all();
  if (!first || second || !idOrPrefix) throw new RepriseError('batch-not-found', { batch: idOrPrefix });
  return first;
}

/** An item whose run has been deleted has none. */
export function itemsOf({ db }: Library, batchId: string): { item: ItemRow; run: RunRow | null }[] {
  return db
    .select({ item: batchItems, run: runs })
    .from(batchItems)
    .leftJoin(runs, and(eq(runs.id, batchItems.runId), isNull(runs.deletedAt)))
    .where(eq(batchItems.batchId, batchId))
    .orderBy(batchItems.position)
    .all();
}
