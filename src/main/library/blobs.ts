// Content by SHA-256. Store a blob in the same `write` as the row that names it: emptying the bin frees the rest.
import { and, eq, sql } from 'drizzle-orm';
import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { RepriseError } from '../messages/errors/index.ts';
import { prepared, type Library } from './library.ts';
import { blobParts, blobs } from './schema.ts';

/** SQLite copies a whole value in memory, so a large file goes in parts. */
const partBytes = 4 * 2 ** 20;

type Part = { isDeflated: boolean; data: Buffer };

const isWanted = eq(blobs.sha256, sql.placeholder('sha256'));

const selectSize = prepared(({ db }) =>
  db.select({ sizeBytes: blobs.sizeBytes }).from(blobs).where(isWanted).prepare(),
);
const selectBlob = prepared(({ db }) => db.select().from(blobs).where(isWanted).prepare());

export function sha256Of(content: Uint8Array | string): string {
  return hash('sha256', content);
}

/** Stores the content, unless it is there already, and gives its SHA-256. Text is stored as UTF-8. */
export function putBlob(library: Library, content: Uint8Array | string, sha256 = sha256Of(content)): string {
  library.write(() => {
    if (blobSize(library, sha256) !== undefined) return;
    const bytes =
      typeof content === 'string'
        ? Buffer.from(content)
        : Buffer.from(content.buffer, content.byteOffset, content.byteLength);
    // Other files are mostly compressed already, and deflating one holds the thread for a second per 50 MB.
    const isDeflated = isUtf8(bytes);
    const part = (position: number): Part => {
      const data = bytes.subarray(position * partBytes, (position + 1) * partBytes);
      return { isDeflated, data: isDeflated ? deflateRawSync(data, { level: 3 }) : data };
    };
    library.db
      .insert(blobs)
      .values({ sha256, sizeBytes: bytes.length, ...part(0) })
      .run();
    for (let position = 1; position * partBytes < bytes.length; position++)
      library.db
        .insert(blobParts)
        .values({ sha256, position, ...part(position) })
        .run();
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

export function readBlob(library: Library, sha256: string): Buffer {
  const first = selectBlob(library).get({ sha256 });
  if (!first) throw new RepriseError('blob-not-found');
  if (first.sizeBytes <= partBytes) return unpack(library, first);
  const bytes = Buffer.alloc(first.sizeBytes);
  for (let position = 0; position * partBytes < bytes.length; position++) {
    const isPart = and(eq(blobParts.sha256, sha256), eq(blobParts.position, position));
    const part = position === 0 ? first : library.db.select().from(blobParts).where(isPart).get();
    unpack(library, part).copy(bytes, position * partBytes);
  }
  return bytes;
}

export function readTextBlob(library: Library, sha256: string): string {
  return readBlob(library, sha256).toString();
}
