// Content by SHA-256. Store a blob in the same `write` as the row that names it: emptying the bin frees the rest.
import { eq, sql } from 'drizzle-orm';
import { hash } from 'node:crypto';
import { inflateRawSync } from 'node:zlib';
import { RepriseError } from '../messages/errors/index.ts';
import { deflate } from './deflate.ts';
import { prepared, type Library } from './library.ts';
import { blobParts, blobs } from './schema.ts';
import { inserter } from './sql.ts';

/** SQLite copies a whole value in memory, so a large file goes in parts. */
const partBytes = 4 * 2 ** 20;
const leastWorthDeflating = 512;
const sampleBytes = 32 * 1024;

type Part = { isDeflated: boolean; data: Buffer };

const isWanted = eq(blobs.sha256, sql.placeholder('sha256'));

const selectSize = prepared(({ db }) =>
  db.select({ sizeBytes: blobs.sizeBytes }).from(blobs).where(isWanted).prepare(),
);
const selectBlob = prepared(({ db }) => db.select().from(blobs).where(isWanted).prepare());
const insertBlob = inserter(blobs);
const insertPart = inserter(blobParts);
const selectPart = prepared(({ db }) =>
  db
    .select()
    .from(blobParts)
    .where(
      sql`${blobParts.sha256} = ${sql.placeholder('sha256')} and ${blobParts.position} = ${sql.placeholder('position')}`,
    )
    .prepare(),
);

export function sha256Of(content: Uint8Array | string): string {
  return hash('sha256', content);
}

function deflateIfItPays(bytes: Buffer): Buffer | undefined {
  const deflated = deflate(bytes, 3);
  return deflated.length < bytes.length * 0.9 ? deflated : undefined;
}

/** Most documents are compressed already, which a sample shows at a fraction of the cost. */
function pack(bytes: Buffer): Part {
  const isPromising =
    bytes.length >= leastWorthDeflating &&
    (bytes.length <= 2 * sampleBytes || deflateIfItPays(bytes.subarray(sampleBytes, 2 * sampleBytes)));
  const deflated = isPromising ? deflateIfItPays(bytes) : undefined;
  return { isDeflated: deflated !== undefined, data: deflated ?? bytes };
}

/** Stores the content, unless it is there already, and gives its SHA-256. Text is stored as UTF-8. */
export function putBlob(library: Library, content: Uint8Array | string, sha256 = sha256Of(content)): string {
  library.write(() => {
    if (blobSize(library, sha256) !== undefined) return;
    const bytes =
      typeof content === 'string'
        ? Buffer.from(content)
        : Buffer.from(content.buffer, content.byteOffset, content.byteLength);
    const part = (position: number): Part =>
      pack(bytes.subarray(position * partBytes, (position + 1) * partBytes));
    insertBlob(library, { sha256, sizeBytes: bytes.length, ...part(0) });
    for (let position = 1; position * partBytes < bytes.length; position++)
      insertPart(library, { sha256, position, ...part(position) });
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
    const part = position === 0 ? first : selectPart(library).get({ sha256, position });
    unpack(library, part).copy(bytes, position * partBytes);
  }
  return bytes;
}

export function readTextBlob(library: Library, sha256: string): string {
  return readBlob(library, sha256).toString();
}
