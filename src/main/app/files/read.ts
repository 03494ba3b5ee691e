import { createHash } from 'node:crypto';
import { closeSync, constants, openSync, readSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { checkFileSize } from '../../adapters/extract/extraction.ts';
import { partBytes, sha256Of, type Content, type Hashed } from '../../library/blobs.ts';
import { systemCode } from '../../library/failures.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { asSpelledOnDisk } from './paths.ts';

export interface HashedBytes {
  bytes: Uint8Array;
  sha256: string;
}

export type ReadFault = 'missing' | 'not-a-file' | 'unreadable' | 'too-large';

/** Hashes as it reads, so that a large file never holds up the main thread. A short buffer is used over and over. */
async function readInto(buffer: Buffer, file: FileHandle, size: number): Promise<Hashed> {
  const hash = createHash('sha256');
  let filled = 0;
  while (filled < size) {
    const start = buffer.length < size ? 0 : filled;
    const { bytesRead } = await file.read(buffer, start, Math.min(partBytes, size - filled), filled);
    if (bytesRead === 0) break;
    hash.update(buffer.subarray(start, start + bytesRead));
    filled += bytesRead;
  }
  return { sha256: hash.digest('hex'), sizeBytes: filled };
}

async function tryOpening<Read>(
  path: string,
  read: (file: FileHandle, size: number) => Promise<Read>,
): Promise<Read | ReadFault> {
  let file: FileHandle | undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer for ever.
    file = await open(asSpelledOnDisk(path) ?? path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = await file.stat();
    if (!stats.isFile()) return 'not-a-file';
    checkFileSize(stats.size);
    return await read(file, stats.size);
  } catch (error) {
    if (error instanceof RepriseError) return 'too-large';
    const code = systemCode(error);
    if (code === 'EISDIR') return 'not-a-file';
    return code === 'ENOENT' || code === 'ENOTDIR' ? 'missing' : 'unreadable';
  } finally {
    await file?.close();
  }
}

export function tryReading(path: string): Promise<HashedBytes | ReadFault> {
  return tryOpening(path, async (file, size) => {
    const bytes = Buffer.alloc(size);
    const { sha256, sizeBytes } = await readInto(bytes, file, size);
    return { bytes: bytes.subarray(0, sizeBytes), sha256 };
  });
}

function* readAgain(path: string, { sha256, sizeBytes }: Hashed): Generator<Buffer> {
  const file = openSync(asSpelledOnDisk(path) ?? path, constants.O_RDONLY | constants.O_NONBLOCK);
  const hash = createHash('sha256');
  try {
    for (let start = 0; start === 0 || start < sizeBytes; start += partBytes) {
      const part = Buffer.alloc(Math.min(partBytes, sizeBytes - start));
      readSync(file, part, 0, part.length, start);
      hash.update(part);
      yield part;
    }
  } finally {
    closeSync(file);
  }
  if (hash.digest('hex') !== sha256) throw new RepriseError('file-not-read', { path });
}

/** Keeps none of the bytes. They are read again when they are wanted, and must then be the same. */
export function tryStreaming(path: string): Promise<Content | ReadFault> {
  return tryOpening(path, async (file, size) => {
    const hashed = await readInto(Buffer.alloc(Math.min(size, partBytes)), file, size);
    return { ...hashed, parts: () => readAgain(path, hashed) };
  });
}

export function contentOf(bytes: Uint8Array): HashedBytes {
  checkFileSize(bytes.length);
  return { bytes, sha256: sha256Of(bytes) };
}

/** A reader speaks of “this file”. Where a request may hold several, its refusal must say which. */
export async function naming<Result>(name: string, reading: Promise<Result>): Promise<Result> {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof RepriseError) || 'path' in error.params) throw error;
    throw new RepriseError('file-refused', { name, cause: error.reason });
  }
}
