import { crc32 } from 'node:zlib';
import { zipSync } from 'fflate';
import yauzl from 'yauzl';
import { RepriseError } from '../../../messages/errors/index.ts';
import { asBuffer, damaged, limits, megabyte } from '../extraction.ts';

/** The files in an Office, OpenDocument or EPUB file, by path. */
export type Parts = Map<string, Buffer>;

const textParts =
  /(?:^mimetype|^encrypted-package|\.(?:xml|rels|vml|opf|css|x?html?|mht(?:ml)?|rtf|txt)|(?<!embeddings\/.*)\.docx|^xl\/(?!embeddings|vba).*\.bin)$/i;

/** Unpacks the parts that can hold text, under the limit on size. Libraries are given only what was checked here. */
export async function unpack(bytes: Uint8Array): Promise<Parts> {
  const archive = await yauzl.fromBufferPromise(asBuffer(bytes));
  const entries = (await Array.fromAsync(archive.eachEntry())).filter(({ fileName }) =>
    textParts.test(fileName),
  );
  // The stated sizes can be trusted: yauzl fails as soon as a part outgrows its own.
  if (
    entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) >
    limits.unpackedGigabytes * 1024 * megabyte
  )
    throw new RepriseError('document-unpacks-too-large', { gigabytes: limits.unpackedGigabytes });
  const parts: Parts = new Map();
  for (const entry of entries) {
    if (entry.isEncrypted()) throw new RepriseError('document-locked');
    const content = Buffer.concat(await Array.fromAsync<Buffer>(await archive.openReadStreamPromise(entry)));
    if (crc32(content) !== entry.crc32) throw damaged();
    parts.set(entry.fileName, content);
  }
  return parts;
}

export const repack = (parts: Parts): Buffer => asBuffer(zipSync(Object.fromEntries(parts), { level: 0 }));

export const partText = (parts: Parts, path: string): string => parts.get(path)?.toString() ?? '';

/** Rewrites the matching parts where `pattern` is found in them. */
export function rewrite(
  parts: Parts,
  paths: RegExp,
  pattern: RegExp,
  replace: (match: string, ...groups: string[]) => string,
): void {
  for (const [path, content] of parts) {
    if (!paths.test(path)) continue;
    const xml = content.toString();
    if (xml.search(pattern) >= 0) parts.set(path, Buffer.from(xml.replace(pattern, replace)));
  }
}
