// A bundle is a gzip tar. Its members are unpacked into one file, so no name in it ever becomes a path.
import { createHash } from 'node:crypto';
import { readSync } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { posix } from 'node:path';
import { create, entries, WriteEntry, type ReadEntry } from 'tar';
import { checkFileSize, megabyte } from '../../adapters/extract/extraction.ts';
import { partBytes, type Content } from '../../library/blobs.ts';
import { systemCode } from '../../library/failures.ts';
import { RepriseError } from '../../messages/errors/index.ts';

export const maxBundleMegabytes = 1024;

export interface Members {
  /** A member's content, or why it cannot be had. */
  read(path: string): Uint8Array;
  /** The same for a file that is named by its hash, which is checked. It is not read into memory. */
  content(path: string, sha256: string): Content;
  has(path: string): boolean;
  /** What ended the reading early, if anything did. */
  fault?: RepriseError;
}

const regularTypes = new Set(['File', 'OldFile', 'ContiguousFile']);

const normalise = (path: string): string => posix.normalize(path).normalize('NFC');

const tooLarge = (megabytes: number): RepriseError => new RepriseError('bundle-too-large', { megabytes });

type Place = { start: number; size: number };

async function unpackTo(spool: FileHandle, start: number, { body, size }: ReadEntry): Promise<Place> {
  let written = 0;
  for await (const chunk of body) {
    await spool.appendFile(chunk);
    written += chunk.length;
  }
  if (written < size) throw new RepriseError('bundle-damaged');
  return { start, size };
}

function readAt(spool: FileHandle, { start, size }: Place): Buffer {
  const bytes = Buffer.alloc(size);
  readSync(spool.fd, bytes, 0, size, start);
  return bytes;
}

function contentAt(spool: FileHandle, { start, size }: Place, sha256: string): Content {
  checkFileSize(size);
  function* parts(): Generator<Buffer> {
    for (let done = 0; done === 0 || done < size; done += partBytes)
      yield readAt(spool, { start: start + done, size: Math.min(partBytes, size - done) });
  }
  const hash = createHash('sha256');
  for (const part of parts()) hash.update(part);
  if (hash.digest('hex') !== sha256) throw new RepriseError('bundle-damaged');
  return { sha256, sizeBytes: size, parts };
}

/** Unpacks the wanted regular files, which together may take `allMegabytes`, onto the end of `spool`. */
export async function readMembers(
  archive: Blob,
  wanted: Iterable<string>,
  { spool, allMegabytes, signal }: { spool: FileHandle; allMegabytes: number; signal?: AbortSignal },
): Promise<Members> {
  const missing = new Set(Array.from(wanted, normalise));
  const found = new Map<string, Place | RepriseError>();
  const { size: offset } = await spool.stat();
  let [passed, kept] = [0, 0];
  let fault: RepriseError | undefined;
  try {
    // Honest text can pack very tightly, so the size is limited, not the ratio.
    for await (const entry of entries(archive, { maxDecompressionRatio: Infinity })) {
      signal?.throwIfAborted();
      const path = normalise(entry.path);
      // Even a member that is skipped has to be unpacked.
      passed += entry.size + 512;
      if (passed > maxBundleMegabytes * megabyte) throw tooLarge(maxBundleMegabytes);
      if (!regularTypes.has(entry.type) || !missing.delete(path)) continue;
      const fits = kept + entry.size <= allMegabytes * megabyte;
      found.set(path, fits ? await unpackTo(spool, offset + kept, entry) : tooLarge(allMegabytes));
      if (fits) kept += entry.size;
      if (missing.size === 0) break;
    }
  } catch (error) {
    signal?.throwIfAborted();
    if (systemCode(error) === 'ENOSPC') throw error;
    fault = error instanceof RepriseError ? error : new RepriseError('bundle-damaged');
  }
  function placeOf(path: string): Place {
    const member = found.get(normalise(path)) ?? fault ?? new RepriseError('bundle-member-missing');
    if (member instanceof RepriseError) throw member;
    return member;
  }
  // Thousands of runs may share one file.
  const checked = new Map<string, Content>();
  return {
    fault,
    has: (path) => found.has(normalise(path)),
    read: (path) => readAt(spool, placeOf(path)),
    content(path, sha256) {
      const content = checked.get(path) ?? contentAt(spool, placeOf(path), sha256);
      checked.set(path, content);
      return content;
    },
  };
}

export interface NewMember {
  path: string;
  size: number;
  parts: Iterable<Uint8Array>;
}

export const memberOf = (path: string, bytes: Uint8Array): NewMember => ({
  path,
  size: bytes.length,
  parts: [bytes],
});

/** Each member is asked for only when the stream has been read up to it. */
export function writeArchive(members: Iterable<NewMember>): ReadableStream<Uint8Array> {
  const mtime = new Date();
  function* packed(): Generator<WriteEntry> {
    let total = 0;
    for (const { path, size, parts } of members) {
      total += size + 512;
      if (total > maxBundleMegabytes * megabyte) throw tooLarge(maxBundleMegabytes);
      yield new WriteEntry({ path, size, mode: 0o644, mtime }, parts);
    }
  }
  return create({ gzip: { level: 3 } }, [packed()]);
}
