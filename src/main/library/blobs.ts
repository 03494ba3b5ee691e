// Content by SHA-256. Store a blob in the same `write` as the row that names it: emptying the bin frees the rest.
import { and, eq, sql } from 'drizzle-orm';
import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { RepriseError } from '../messages/errors/index.ts';
import { prepared, type Library } from './library.ts';
import { blobParts, blobs } from './schema.ts';

/** SQLite copies a whole value in memory, so a large file goes in parts. */
export const partBytes = 4 * 2 ** 20;

export interface Hashed {
  sha256: string;
  sizeBytes: number;
}

/** Bytes that need not be in memory all at once. */
export interface Content extends Hashed {
  /** Each but the last has `partBytes`. */
  parts(): Iterable<Buffer>;
}

type Part = { isDeflated: boolean; data: Buffer };

const isWanted = eq(blobs.sha256, sql.placeholder('sha256'));

const selectSize = prepared(({ db }) =>
  db.select({ sizeBytes: blobs.sizeBytes }).from(blobs).where(isWanted).prepare(),
);
const selectBlob = prepared(({ db }) => db.select().from(blobs).where(isWanted).prepare());

export function sha256Of(content: Uint8Array | string): string {
  return hash('sha256', content);
}

/** Other files are mostly compressed already. A part may begin or end within a letter, of up to four bytes. */
function isText(part: Buffer): boolean {
  const startsLetter = (byte: number): boolean => byte >> 6 !== 0b10;
  return isUtf8(part.subarray(part.findIndex(startsLetter), part.findLastIndex(startsLetter)));
}

function packed(part: Buffer): Part {
  const deflated = isText(part) ? deflateRawSync(part, { level: 3 }) : part;
  const isDeflated = deflated.length < part.length;
  return { isDeflated, data: isDeflated ? deflated : part };
}

/** Stores the content, unless it is there already. */
export function putContent(library: Library, content: Content): void {
  const { db } = library;
  const { sha256, sizeBytes } = content;
  library.write(() => {
    if (blobSize(library, sha256) !== undefined) return;
    // Emptying the bin deletes a blob's parts after the blob, and may have been cut off in between.
    if (sizeBytes > partBytes) db.delete(blobParts).where(eq(blobParts.sha256, sha256)).run();
    let position = 0;
    for (const part of content.parts()) {
      if (position === 0)
        db.insert(blobs)
          .values({ sha256, sizeBytes, ...packed(part) })
          .run();
      else
        db.insert(blobParts)
          .values({ sha256, position, ...packed(part) })
          .run();
      position++;
    }
  });
}

function* partsOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start === 0 || start < bytes.length; start += partBytes)
    yield bytes.subarray(start, start + partBytes);
}

/** The same for what is in memory, whose SHA-256 it gives. Text is stored as UTF-8. */
export function putBlob(library: Library, content: Uint8Array | string, sha256 = sha256Of(content)): string {
  library.write(() => {
    if (blobSize(library, sha256) !== undefined) return;
    const bytes =
      typeof content === 'string'
        ? Buffer.from(content)
        : Buffer.from(content.buffer, content.byteOffset, content.byteLength);
    putContent(library, { sha256, sizeBytes: bytes.length, parts: () => partsOf(bytes) });
  });
  return sha256;
}

/** Undefined if no such blob is stored. */
export function blobSize(library: Library, sha256: string): number | undefined {
  return selectSize(library).get({ sha256 })?.sizeBytes;
}

function unpack(library: Library, part: Part | undefined): Buffer {
  const damaged = (): RepriseError => new RepriseError('library-damaged', { home: library.home });
  if (!part) throw damaged();
  try {
    return part.isDeflated ? inflateRawSync(part.data) : part.data;
  } catch {
    throw damaged();
  }
}

export function storedContent(library: Library, sha256: string): Content {
  const sizeBytes = blobSize(library, sha256);
  if (sizeBytes === undefined) throw new RepriseError('blob-not-found');
  return {
    sha256,
    sizeBytes,
    *parts() {
      yield unpack(library, selectBlob(library).get({ sha256 }));
      for (let position = 1; position * partBytes < sizeBytes; position++) {
        const isPart = and(eq(blobParts.sha256, sha256), eq(blobParts.position, position));
        yield unpack(library, library.db.select().from(blobParts).where(isPart).get());
      }
    },
  };
}

export function readBlob(library: Library, sha256: string): Buffer {
  const first = selectBlob(library).get({ sha256 });
  if (first && first.sizeBytes <= partBytes) return unpack(library, first);
  const content = storedContent(library, sha256);
  const bytes = Buffer.alloc(content.sizeBytes);
  let filled = 0;
  for (const part of content.parts()) filled += part.copy(bytes, filled);
  return bytes;
}

/** For a file, which may be large: the thread is free between its parts. */
export async function readBlobInTurns(library: Library, sha256: string): Promise<Buffer> {
  const content = storedContent(library, sha256);
  const bytes = Buffer.alloc(content.sizeBytes);
  let filled = 0;
  for (const part of content.parts()) {
    filled += part.copy(bytes, filled);
    if (filled < bytes.length) await nextTurn();
  }
  return bytes;
}

export function readTextBlob(library: Library, sha256: string): string {
  return readBlob(library, sha256).toString();
}
