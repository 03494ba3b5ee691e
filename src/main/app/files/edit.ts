import { dirname, resolve } from 'node:path';
import { approvalState, approve, type Approvable } from '../../library/approvals.ts';
import { readBlob } from '../../library/blobs.ts';
import { filesOf, updateFile, type SavedFile } from '../../library/chains/files.ts';
import { updateChain } from '../../library/chains/rows.ts';
import type { BulkWatch } from '../../library/progress.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { changeFiles, type FileEdit } from './file-edit.ts';
import { approvalFor, lastOfEachName } from './inspect.ts';
import { isSameName, reach, realPathOf, settlePath } from './paths.ts';
import { refuseUnknownEncoding, type GivenFile, type PendingFile, type Upload } from './saved-file.ts';
import { takeFile, takeFiles } from './take.ts';

export function fileNamed(files: readonly SavedFile[], name: string): SavedFile {
  const file = files.findLast((candidate) => isSameName(candidate.name, name));
  if (file) return file;
  if (files.length === 0) throw new RepriseError('chain-has-no-files');
  throw new RepriseError('file-not-attached', { name, names: files.map((each) => each.name).join(', ') });
}

function changeFile(
  app: App,
  chainId: string,
  name: string,
  change: (file: SavedFile) => PendingFile,
): FileEdit {
  return changeFiles(app, chainId, (files) => {
    const target = fileNamed(files, name);
    return files.map((file) => (file === target ? change(file) : file));
  });
}

/** Each takes the place of any file of the same name. If one cannot be read, none is attached. */
export async function attachFiles(
  app: App,
  chainId: string,
  given: readonly GivenFile[],
  watch: BulkWatch = {},
): Promise<FileEdit> {
  const attached = await takeFiles(app, given, watch);
  const isReplaced = ({ name }: SavedFile): boolean => attached.some((file) => isSameName(file.name, name));
  return app.library.whenFree(
    () =>
      changeFiles(app, chainId, (files) => [
        ...files.filter((file) => !isReplaced(file)),
        ...lastOfEachName(attached).kept,
      ]),
    watch,
  );
}

export function detachFiles(app: App, chainId: string, names: readonly string[]): FileEdit {
  return changeFiles(app, chainId, (files) => {
    const detached = new Set(names.map((name) => fileNamed(files, name).name.normalize()));
    return files.filter((file) => !detached.has(file.name.normalize()));
  });
}

/**
 * Points a file at another place. It keeps its name, by which steps refer to it, and any stored copy, so that
 * preflight still tells if the content is not what it was.
 */
export async function relinkFile(app: App, chainId: string, name: string, to: GivenFile): Promise<FileEdit> {
  const found = await takeFile(app, to);
  return app.library.whenFree(() =>
    changeFile(app, chainId, name, (file) => {
      const named = { name: file.name, encoding: found.encoding ?? file.encoding };
      if (found.path === null || file.copySha256 === null) return { ...found, ...named };
      const entry = { ...file.entry, path: found.path };
      return { ...file, ...named, path: found.path, trustedRoot: found.trustedRoot, entry };
    }),
  );
}

/**
 * Copies of one chain file may lie in several folders, each beside its own documents. Whoever names one of them means
 * the files beside that one, so relative paths move there. The stored copies stay, and preflight compares with them.
 */
export function followChainFile(app: App, chainId: string, chainFile: string): void {
  const { library } = app;
  const folder = dirname(resolve(chainFile));
  const trustedRoot = realPathOf(folder) ?? null;
  library.write(() => {
    for (const file of filesOf(library, chainId)) {
      const path = settlePath(file.entry.path, folder);
      if (file.path === null || file.path === path || !reach(path, trustedRoot)?.isTrusted) continue;
      updateFile(library, file, { path, trustedRoot });
      updateChain(library, chainId, { sourcePath: resolve(chainFile) });
      app.changes.publish('chains');
    }
  });
}

/** From now on the stored copy is the file, and its path is no longer looked at. */
export function adoptStoredCopy(app: App, chainId: string, name: string): FileEdit {
  return changeFile(app, chainId, name, (file) => {
    if (file.copySha256 === null) throw new RepriseError('file-has-no-copy', { name });
    return { ...file, path: null, trustedRoot: null, isCopyInDoubt: false };
  });
}

/** Null goes back to detecting the encoding. */
export async function chooseEncoding(
  app: App,
  chainId: string,
  name: string,
  encoding: string | null,
): Promise<void> {
  await refuseUnknownEncoding(encoding ?? undefined);
  await app.library.whenFree(() => changeFile(app, chainId, name, (file) => ({ ...file, encoding })));
}

/** Every path of the chain that needs approval, whether or not it has it. */
export function fileApprovals(
  app: App,
  chainId: string,
): (Approvable & { name: string; isApproved: boolean })[] {
  return filesOf(app.library, chainId).flatMap(({ name, path, trustedRoot }) => {
    const reached = path === null ? undefined : reach(path, trustedRoot);
    if (path === null || !reached || reached.isTrusted) return [];
    const approval = approvalFor(path, reached.realPath);
    return { ...approval, name, isApproved: approvalState(app.library, chainId, approval) === 'approved' };
  });
}

export function approveFile(app: App, chainId: string, name: string): void {
  const { path } = fileNamed(filesOf(app.library, chainId), name);
  const approval = fileApprovals(app, chainId).find(({ subject }) => subject === path);
  if (approval) approve(app.library, chainId, approval);
  app.changes.publish('chains');
}

/** The stored copies of a chain's files. */
export function storedFiles({ library }: App, chainId: string): Upload[] {
  return lastOfEachName(filesOf(library, chainId)).kept.flatMap(({ name, copySha256, encoding }) =>
    copySha256 === null
      ? []
      : { name, bytes: readBlob(library, copySha256), encoding: encoding ?? undefined },
  );
}
