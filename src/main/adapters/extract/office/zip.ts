import { crc32 } from 'node:zlib';
import yauzl, { type Entry } from 'yauzl';
import { RepriseError } from '../../../messages/errors/index.ts';
import { asBuffer, damaged, limits, megabyte } from '../extraction.ts';

/** The parts of an Office or OpenDocument file. Their names are compared without regard to case. */
export interface Zip {
  has(path: string): boolean;
  /** Unpacks a part piece by piece, so that a large one is never whole in memory. */
  read(path: string): AsyncIterable<Buffer>;
}

export async function openZip(bytes: Uint8Array): Promise<Zip> {
  const entries = new Map<string, Entry>();
  const archive = await yauzl.fromBufferPromise(asBuffer(bytes)).catch(asDamage);
  try {
    for await (const entry of archive.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
  } catch {
    throw damaged();
  }
  let unpacked = 0;

  async function* read(path: string): AsyncGenerator<Buffer> {
    const entry = entries.get(path.toLowerCase());
    if (!entry) throw damaged();
    if (entry.isEncrypted()) throw new RepriseError('document-locked');
    // The stated size can be trusted: yauzl fails as soon as a part outgrows it.
    unpacked += entry.uncompressedSize;
    if (unpacked > limits.unpackedGigabytes * 1024 * megabyte)
      throw new RepriseError('document-unpacks-too-large', { gigabytes: limits.unpackedGigabytes });
    let checksum = 0;
    try {
      const stream: AsyncIterable<Buffer> = await archive.openReadStreamPromise(entry);
      for await (const piece of stream) {
        checksum = crc32(piece, checksum);
        yield piece;
      }
    } catch {
      throw damaged();
    }
    if (checksum !== entry.crc32) throw damaged();
  }

  return { has: (path) => entries.has(path.toLowerCase()), read };
}

function asDamage(): never {
  throw damaged();
}
