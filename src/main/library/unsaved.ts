import { and, desc, eq, isNull } from 'drizzle-orm';
import type { Library } from './library.ts';
import { unsavedFiles, unsavedWork } from './schema.ts';

type WorkRow = typeof unsavedWork.$inferSelect;
export type UnsavedFile = Pick<typeof unsavedFiles.$inferSelect, 'name' | 'uploadSha256'>;
export type WorkSite = Pick<WorkRow, 'screen' | 'chainId'>;

/** Newest first. */
export function listWork(
  { db }: Library,
  { screen, chainId }: WorkSite,
): Pick<WorkRow, 'id' | 'title' | 'updatedAt'>[] {
  const ofChain = chainId === null ? isNull(unsavedWork.chainId) : eq(unsavedWork.chainId, chainId);
  return db
    .select({ id: unsavedWork.id, title: unsavedWork.title, updatedAt: unsavedWork.updatedAt })
    .from(unsavedWork)
    .where(and(eq(unsavedWork.screen, screen), ofChain))
    .orderBy(desc(unsavedWork.updatedAt))
    .all();
}

export function readWork({ db }: Library, id: string): (WorkRow & { files: UnsavedFile[] }) | undefined {
  const row = db.select().from(unsavedWork).where(eq(unsavedWork.id, id)).get();
  const files = db.select().from(unsavedFiles).where(eq(unsavedFiles.workId, id));
  return row && { ...row, files: files.orderBy(unsavedFiles.position).all() };
}

export function deleteWork(library: Library, id: string): void {
  library.write(() => library.db.delete(unsavedWork).where(eq(unsavedWork.id, id)).run());
}

export function writeWork(library: Library, row: WorkRow, files: readonly UnsavedFile[]): void {
  library.write(() => {
    deleteWork(library, row.id);
    library.db.insert(unsavedWork).values(row).run();
    for (const [position, file] of files.entries())
      library.db
        .insert(unsavedFiles)
        .values({ ...file, workId: row.id, position })
        .run();
  });
}
