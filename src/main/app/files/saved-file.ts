// How a file comes to be one of a chain's: named by an imported chain, picked by the user, or uploaded.
import { basename, extname, resolve } from 'node:path';
import type { ContextFile } from '../../chain/care.ts';
import { fileName } from '../../chain/provenance.ts';
import { putBlob, putContent, type Content, type Hashed } from '../../library/blobs.ts';
import type { SavedFile } from '../../library/chains/files.ts';
import type { Library } from '../../library/library.ts';
import { readNamedFile } from '../documents/from-path.ts';
import { decodeText } from '../documents/index.ts';
import { asSpelledOnDisk, expandHome, isSameName, reach, realPathOf, settlePath } from './paths.ts';
import { contentOf, naming, tryReading, type HashedBytes } from './read.ts';

export type Upload = { name: string; bytes: Uint8Array; encoding?: string; isInDoubt?: boolean };
/** A file that came in a bundle. */
export type PackedFile = { name: string; streamed: Content; encoding?: string };
export type GivenFile = (Upload | { path: string; encoding?: string }) & {
  /** For one run: the name of the chain's file that it takes the place of. */
  standsFor?: string;
};

/** A file that has been read, and whose copy is not stored yet. */
export interface PendingFile extends SavedFile {
  content?: HashedBytes;
  /** In place of `content`, for a file that is not in memory. */
  streamed?: Content;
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

/** A saved file that was replaced by one of another kind is read, shown to models and saved under the new one's name. */
export function contentName({ name, entry }: SavedFile): string {
  const own = fileName(entry.path);
  return extname(own).toLowerCase() === extname(name).toLowerCase() ? name : own;
}

export async function refuseUnknownEncoding(encoding: string | undefined): Promise<void> {
  if (encoding !== undefined) await decodeText(Buffer.from('  '), { encoding });
}

/** To pick a file is to approve it: that one file, and not whatever a link may lead to later. */
export function pickedAs(given: GivenFile, { sha256, sizeBytes }: Hashed): SavedFile {
  const { name, path } = locate(given);
  return {
    name,
    path,
    trustedRoot: path && (realPathOf(path) ?? path),
    copySha256: sha256,
    isCopyInDoubt: 'bytes' in given && given.isInDoubt === true,
    encoding: given.encoding ?? null,
    entry: { path: path ?? name, sha256, size_bytes: sizeBytes },
  };
}

export async function readGivenFile(given: GivenFile): Promise<PendingFile & { content: HashedBytes }> {
  await refuseUnknownEncoding(given.encoding);
  const { name, path } = locate(given);
  const read = async (): Promise<HashedBytes> =>
    contentOf('bytes' in given ? given.bytes : await readNamedFile(path ?? name));
  const content = await naming(name, read());
  return { ...pickedAs(given, { sha256: content.sha256, sizeBytes: content.bytes.length }), content };
}

async function unpacked({ streamed, ...named }: PackedFile): Promise<PendingFile> {
  await refuseUnknownEncoding(named.encoding);
  return { ...pickedAs({ ...named, bytes: new Uint8Array() }, streamed), streamed };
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

/**
 * The files that a chain lists. Only those that need no approval are read. An upload is taken for the entry of its
 * name or, if the file had been replaced by one of another name, for the entry of its hash.
 */
export async function settleFiles(
  entries: readonly ContextFile[],
  chainFolder: string | undefined,
  uploads: readonly (Upload | PackedFile)[] = [],
): Promise<PendingFile[]> {
  const given = await Promise.all(
    uploads.map((file) => ('streamed' in file ? unpacked(file) : readGivenFile(file))),
  );
  const isNamedBy = (file: PendingFile, entry: ContextFile): boolean =>
    isSameName(file.name, fileName(entry.path));
  const unlisted = new Set(given.filter((file) => !entries.some((entry) => isNamedBy(file, entry))));
  const files: PendingFile[] = [];
  for (const entry of entries) {
    const upload =
      given.findLast((file) => isNamedBy(file, entry)) ??
      [...unlisted].find((file) => file.copySha256 === entry.sha256);
    if (upload) unlisted.delete(upload);
    files.push(upload ? { ...upload, entry } : await settleFile(entry, chainFolder));
  }
  return [...files, ...unlisted];
}

/** Stores the copy. Call it in the same write that saves the file. */
export function withCopyStored(library: Library, { content, streamed, ...file }: PendingFile): SavedFile {
  if (streamed) putContent(library, streamed);
  if (content) putBlob(library, content.bytes, content.sha256);
  return file;
}
