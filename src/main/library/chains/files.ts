import { and, eq } from 'drizzle-orm';
import type { Library } from '../library.ts';
import { chainFiles } from '../schema.ts';

export type ChainFileRow = typeof chainFiles.$inferSelect;
export type SavedFile = Omit<ChainFileRow, 'chainId' | 'position'>;

export function filesOf({ db }: Library, chainId: string): ChainFileRow[] {
  return db
    .select()
    .from(chainFiles)
    .where(eq(chainFiles.chainId, chainId))
    .orderBy(chainFiles.position)
    .all();
}

export function replaceFiles({ db }: Library, chainId: string, files: readonly SavedFile[]): void {
  db.delete(chainFiles).where(eq(chainFiles.chainId, chainId)).run();
  for (const [position, file] of files.entries())
    db.insert(chainFiles)
      .values({ ...file, chainId, position })
      .run();
}

export function updateFile(
  { db }: Library,
  { chainId, position }: ChainFileRow,
  changes: Partial<SavedFile>,
): void {
  db.update(chainFiles)
    .set(changes)
    .where(and(eq(chainFiles.chainId, chainId), eq(chainFiles.position, position)))
    .run();
}
