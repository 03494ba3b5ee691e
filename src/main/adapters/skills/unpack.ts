import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { RepriseError } from '../../messages/errors/index.ts';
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

/** The names of the links in a zip file. Only the Unix mode in its central directory tells them from files. */
function zipLinks(bytes: Buffer): Set<string> {
  const links = new Set<string>();
  const end = bytes.lastIndexOf('PK\x05\x06', undefined, 'latin1');
  let at = bytes.readUInt32LE(end + 16);
  while (at + 46 <= end && bytes.toString('latin1', at, at + 4) === 'PK\x01\x02') {
    const nameEnd = at + 46 + bytes.readUInt16LE(at + 28);
    if (bytes.readUInt16LE(at + 40) >> 12 === 0o12) links.add(bytes.toString('utf8', at + 46, nameEnd));
    at = nameEnd + bytes.readUInt16LE(at + 30) + bytes.readUInt16LE(at + 32);
  }
  return links;
}

async function* zipFiles(bytes: Buffer, tally: Tally): Files {
  const { unzipSync } = await import('fflate');
  const links = zipLinks(bytes);
  const files = unzipSync(bytes, {
    filter({ name, originalSize }) {
      tally(originalSize);
      return !name.endsWith('/') && !links.has(name);
    },
  });
  yield* Object.entries(files);
}

/** Unpacks a zip or a tar, compressed or not, less its links and whatever would land outside the folder. */
export async function unpack(bytes: Buffer, folder: string, address: string): Promise<void> {
  const total = { bytes: 0, entries: 0 };
  const tally: Tally = (size) => {
    if ((total.bytes += size) > maxBytes || ++total.entries > maxEntries)
      throw new RepriseError('skill-too-large', { skill: address, limit: '1 GB, 100,000 files' });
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
