import { and, eq, sql } from 'drizzle-orm';
import { prepared, type Library } from '../library.ts';
import { chainFiles } from '../schema.ts';
import { inserter } from '../sql.ts';

export type FileRow = typeof chainFiles.$inferSelect;
export type SavedFile = Omit<FileRow, 'chainId' | 'position'>;

const ofChain = eq(chainFiles.chainId, sql.placeholder('chainId'));

const selectFiles = prepared(({ db }) =>
  db.select().from(chainFiles).where(ofChain).orderBy(chainFiles.position).prepare(),
);
const insertFile = inserter(chainFiles);
const deleteFiles = prepared(({ db }) => db.delete(chainFiles).where(ofChain).prepare());

export function filesOf(library: Library, chainId: string): FileRow[] {
  return selectFiles(library).all({ chainId });
}

export function replaceFiles(library: Library, chainId: string, files: readonly SavedFile[]): void {
  deleteFiles(library).run({ chainId });
  for (const [position, file] of files.entries()) insertFile(library, { ...file, chainId, position });
}

export function updateFile(
  { db }: Library,
  { chainId, position }: FileRow,
  changes: Partial<SavedFile>,
): void {
  db.update(chainFiles)
    .set(changes)
    .where(and(eq(chainFiles.chainId, chainId), eq(chainFiles.position, position)))
    .run();
}
