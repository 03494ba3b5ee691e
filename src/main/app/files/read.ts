import { createHash } from 'node:crypto';
import { constants } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { checkFileSize } from '../../adapters/extract/extraction.ts';
import { sha256Of } from '../../library/blobs.ts';
import { systemCode } from '../../library/failures.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { asSpelledOnDisk } from './paths.ts';

const chunkBytes = 4 * 2 ** 20;

export interface HashedBytes {
  bytes: Uint8Array;
  sha256: string;
}

export type ReadFault = 'missing' | 'not-a-file' | 'unreadable' | 'too-large';

/** Hashes as it reads, so that a large file never holds up the main thread. */
async function readWhole(file: FileHandle, size: number): Promise<HashedBytes> {
  const bytes = Buffer.alloc(size);
  const hash = createHash('sha256');
  let filled = 0;
  while (filled < size) {
    const { bytesRead } = await file.read(bytes, filled, Math.min(chunkBytes, size - filled), filled);
    if (bytesRead === 0) break;
    hash.update(bytes.subarray(filled, filled + bytesRead));
    filled += bytesRead;
  }
  return { bytes: bytes.subarray(0, filled), sha256: hash.digest('hex') };
}

export async function tryReading(path: string): Promise<HashedBytes | ReadFault> {
  let file: FileHandle | undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer for ever.
    file = await open(asSpelledOnDisk(path) ?? path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = await file.stat();
    if (!stats.isFile()) return 'not-a-file';
    checkFileSize(stats.size);
    return await readWhole(file, stats.size);
  } catch (error) {
    if (error instanceof RepriseError) return 'too-large';
    const code = systemCode(error);
    if (code === 'EISDIR') return 'not-a-file';
    return code === 'ENOENT' || code === 'ENOTDIR' ? 'missing' : 'unreadable';
  } finally {
    await file?.close();
  }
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
