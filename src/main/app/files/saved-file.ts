// How a file comes to be one of a chain's: named by an imported chain, picked by the user, or uploaded.
import { basename, resolve } from 'node:path';
import type { ContextFile } from '../../chain/care.ts';
import { fileName } from '../../chain/provenance.ts';
import { putBlob } from '../../library/blobs.ts';
import type { SavedFile } from '../../library/chains/files.ts';
import type { Library } from '../../library/library.ts';
import { readNamedFile } from '../documents/from-path.ts';
import { decodeText } from '../documents/index.ts';
import { asSpelledOnDisk, expandHome, isSameName, reach, realPathOf, settlePath } from './paths.ts';
import { contentOf, tryReading, type HashedBytes } from './read.ts';

export type Upload = { name: string; bytes: Uint8Array; encoding?: string };
export type GivenFile = Upload | { path: string; encoding?: string };

/** A file that has been read, and whose copy is not stored yet. */
export interface PendingFile extends SavedFile {
  content?: HashedBytes;
}

export function differsFromEntry({ sha256, size_bytes }: ContextFile, content: HashedBytes): boolean {
  if (sha256) return sha256.toLowerCase() !== content.sha256;
  return size_bytes !== null && size_bytes !== content.bytes.length;
}

export function locate(given: GivenFile): Pick<SavedFile, 'name' | 'path'> {
  if ('bytes' in given) return { name: fileName(given.name), path: null };
  const path = resolve(expandHome(given.path));
  return { name: basename(path), path: asSpelledOnDisk(path) ?? path };
}

export async function refuseUnknownEncoding(encoding: string | undefined): Promise<void> {
  if (encoding !== undefined) await decodeText(Buffer.from('  '), { encoding });
}

/** To pick a file is to approve it: that one file, and not whatever a link may lead to later. */
export async function readGivenFile(given: GivenFile): Promise<PendingFile & { content: HashedBytes }> {
  await refuseUnknownEncoding(given.encoding);
  const { name, path } = locate(given);
  const content = contentOf('bytes' in given ? given.bytes : await readNamedFile(path ?? name));
  return {
    name,
    path,
    trustedRoot: path && (realPathOf(path) ?? path),
    content,
    copySha256: content.sha256,
    isCopyInDoubt: false,
    encoding: given.encoding ?? null,
    entry: { path: path ?? name, sha256: content.sha256, size_bytes: content.bytes.length },
  };
}

async function settleFile(entry: ContextFile, chainFolder: string | undefined): Promise<PendingFile> {
  const path = settlePath(entry.path, chainFolder);
  const file: SavedFile = {
    name: fileName(entry.path),
    path,
    trustedRoot: (chainFolder && realPathOf(chainFolder)) ?? null,
    copySha256: null,
    isCopyInDoubt: false,
    encoding: null,
    entry,
  };
  const reached = reach(path, file.trustedRoot);
  const content = reached?.isTrusted ? await tryReading(reached.realPath) : 'missing';
  if (typeof content === 'string') return file;
  return { ...file, content, copySha256: content.sha256, isCopyInDoubt: differsFromEntry(entry, content) };
}

/** The files that a chain lists. Only those that need no approval are read. An upload stands in for its namesake. */
export async function settleFiles(
  entries: readonly ContextFile[],
  chainFolder: string | undefined,
  uploads: readonly Upload[] = [],
): Promise<PendingFile[]> {
  const files: PendingFile[] = [];
  const isFor = (upload: Upload, entry: ContextFile): boolean =>
    isSameName(upload.name, fileName(entry.path));
  for (const entry of entries) {
    const upload = uploads.findLast((candidate) => isFor(candidate, entry));
    files.push(upload ? { ...(await readGivenFile(upload)), entry } : await settleFile(entry, chainFolder));
  }
  for (const upload of uploads)
    if (!entries.some((entry) => isFor(upload, entry))) files.push(await readGivenFile(upload));
  return files;
}

/** Stores the copy. Call it in the same write that saves the file. */
export function withCopyStored(library: Library, { content, ...file }: PendingFile): SavedFile {
  if (content) putBlob(library, content.bytes, content.sha256);
  return file;
}
