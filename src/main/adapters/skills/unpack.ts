import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { isWithin } from '../paths.ts';

const maxBytes = 1024 ** 3;
const maxEntries = 100_000;

/** Told each entry's size before the entry is unpacked, and throws past the limits. */
type Tally = (size: number) => void;

type Files = AsyncGenerator<[name: string, content: Uint8Array, mode?: number]>;

async function* tarFiles(bytes: Buffer, tally: Tally): Files {
  const { entries } = await import('tar');
  for await (const entry of entries(bytes)) {
    tally(entry.size);
    if (/^(Old|Contiguous)?File$/.test(entry.type)) yield [entry.path, await entry.bytes(), entry.mode];
  }
}

async function* zipFiles(bytes: Buffer, tally: Tally): Files {
  const { default: yauzl } = await import('yauzl');
  // When it decodes names itself, one that climbs out of the folder fails the whole archive.
  const archive = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
  for await (const entry of archive.eachEntry()) {
    tally(entry.uncompressedSize);
    const name = entry.fileNameRaw.toString();
    const isLink = entry.externalFileAttributes >>> 28 === 0o12;
    if (!name.endsWith('/') && !isLink)
      yield [name, await buffer(await archive.openReadStreamPromise(entry))];
  }
}

/** Unpacks a zip or a tar, compressed or not, less its links and whatever would land outside the folder. */
export async function unpack(bytes: Buffer, folder: string, address: string): Promise<void> {
  const total = { bytes: 0, entries: 0 };
  const tally: Tally = (size) => {
    if ((total.bytes += size) > maxBytes || ++total.entries > maxEntries)
      throw new RepriseError('skill-too-large', { skill: address, limit: message('limit-unpacked') });
  };
  await mkdir(folder, { recursive: true });
  const filesOf = bytes.toString('latin1', 0, 4) === 'PK\x03\x04' ? zipFiles : tarFiles;
  for await (const [name, content, mode = 0] of filesOf(bytes, tally)) {
    const path = resolve(folder, name);
    if (!isWithin(folder, path)) continue;
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content, { mode: mode & 0o100 ? 0o755 : 0o644 });
  }
}
