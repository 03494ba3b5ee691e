// An edit of a chain's files tells what it took away, so that the window can put exactly that back.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { blobSize } from '../../library/blobs.ts';
import { filesOf, replaceFiles, type SavedFile } from '../../library/chains/files.ts';
import { chainRow, updateChain } from '../../library/chains/rows.ts';
import { indexChain } from '../../library/chains/search.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { isSameName } from './paths.ts';
import { withCopyStored, type PendingFile } from './saved-file.ts';

const savedFile = z.object({
  name: z.string(),
  path: z.string().nullable(),
  trustedRoot: z.string().nullable(),
  copySha256: z.string().nullable(),
  isCopyInDoubt: z.boolean(),
  encoding: z.string().nullable(),
  entry: z.looseObject({
    path: z.string(),
    sha256: z.string().nullable(),
    size_bytes: z.number().nullable(),
  }),
}) satisfies z.ZodType<SavedFile>;

/** It names stored copies by their hashes. They stay in the library until the bin is next emptied. */
export const fileEdit = z.object({
  chainId: z.string(),
  removed: z.array(savedFile.extend({ position: z.int().min(0) })),
  added: z.array(savedFile),
});
export type FileEdit = z.output<typeof fileEdit>;

const isSameFile = (left: SavedFile, right: SavedFile): boolean =>
  isDeepStrictEqual(savedFile.parse(left), savedFile.parse(right));
const isAmong = (files: readonly SavedFile[], file: SavedFile): boolean =>
  files.some((other) => isSameFile(other, file));

export function changeFiles(
  app: App,
  chainId: string,
  change: (files: SavedFile[]) => PendingFile[],
): FileEdit {
  const { library } = app;
  const edit = library.write(() => {
    chainRow(library, chainId);
    const before = filesOf(library, chainId);
    const after = change(before).map((file) => withCopyStored(library, file));
    replaceFiles(library, chainId, after);
    updateChain(library, chainId, { updatedAt: Date.now() });
    indexChain(library, chainId);
    return {
      chainId,
      removed: before.filter((file) => !isAmong(after, file)),
      added: after.filter((file) => !isAmong(before, file)),
    };
  });
  app.changes.publish('chains');
  return edit;
}

/** Other files stay as they are now. It is refused if it would itself lose something. */
export function undoFileEdit(app: App, { chainId, removed, added }: FileEdit): void {
  changeFiles(app, chainId, (files) => {
    const kept = files.filter((file) => !isAmong(added, file));
    const outdated =
      added.find((file) => !isAmong(files, file)) ??
      removed.find(
        ({ name, copySha256 }) =>
          (kept.some((file) => isSameName(file.name, name)) &&
            !added.some((file) => isSameName(file.name, name))) ||
          (copySha256 !== null && blobSize(app.library, copySha256) === undefined),
      );
    if (outdated) throw new RepriseError('file-edit-outdated', { name: outdated.name });
    for (const file of removed) kept.splice(file.position, 0, file);
    return kept;
  });
}
