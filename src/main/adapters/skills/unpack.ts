import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { RepriseError } from '../../messages/errors/index.ts';
import { isWithin } from '../paths.ts';

const maxBytes = 1024 ** 3;
const maxEntries = 100_000;

/** Counts what an archive says that it holds, before any of it is written. */
type Tally = (size: number) => boolean;

async function unpackTar(bytes: Buffer, folder: string, fits: Tally): Promise<void> {
  const { Unpack } = await import('tar');
  await new Promise((done, fail) => {
    // tar itself skips a path that would land outside.
    const unpacking: InstanceType<typeof Unpack> = new Unpack({
      cwd: folder,
      preserveOwner: false,
      filter: (_path, entry) => fits(entry.size) && 'type' in entry && /File$|^Directory$/.test(entry.type),
      onwarn: (code, message) => void (code === 'TAR_BAD_ARCHIVE' && fail(new Error(message))),
    });
    unpacking.on('close', done).on('error', fail).end(bytes);
  });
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

async function unpackZip(bytes: Buffer, folder: string, fits: Tally): Promise<void> {
  const { unzipSync } = await import('fflate');
  const links = zipLinks(bytes);
  const files = unzipSync(bytes, {
    filter: ({ name, originalSize }) =>
      fits(originalSize) && !name.endsWith('/') && !links.has(name) && isWithin(folder, resolve(folder, name)),
  });
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
}

/** Unpacks a zip or a tar, compressed or not, less its links and whatever would land outside the folder. */
export async function unpack(bytes: Buffer, folder: string, address: string): Promise<void> {
  const total = { bytes: 0, entries: 0 };
  const isWithinLimits = (): boolean => total.bytes <= maxBytes && total.entries <= maxEntries;
  const fits: Tally = (size) => {
    total.bytes += size;
    total.entries++;
    return isWithinLimits();
  };
  await mkdir(folder, { recursive: true });
  await (bytes.toString('latin1', 0, 2) === 'PK' ? unpackZip : unpackTar)(bytes, folder, fits);
  if (!isWithinLimits()) throw new RepriseError('skill-too-large', { skill: address, limit: '1 GB, 100,000 files' });
}
