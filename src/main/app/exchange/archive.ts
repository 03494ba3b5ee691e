// A bundle is a gzip tar. It is read in memory, and no member is ever written to disk.
import { posix } from 'node:path';
import { create, entries, WriteEntry } from 'tar';
import { megabyte } from '../../adapters/extract/extraction.ts';
import { RepriseError } from '../../messages/errors/index.ts';

export const maxBundleMegabytes = 1024;

export interface Members {
  /** A member's content, or why it cannot be had. */
  read(path: string): Uint8Array;
  has(path: string): boolean;
  /** What ended the reading early, if anything did. */
  fault?: RepriseError;
}

const regularTypes = new Set(['File', 'OldFile', 'ContiguousFile']);

const normalise = (path: string): string => posix.normalize(path).normalize('NFC');

const tooLarge = (megabytes: number): RepriseError => new RepriseError('bundle-too-large', { megabytes });

/** Reads the wanted regular files, which together may take `allMegabytes` of memory. */
export async function readMembers(
  archive: Blob,
  wanted: Iterable<string>,
  { allMegabytes, signal }: { allMegabytes: number; signal?: AbortSignal },
): Promise<Members> {
  const missing = new Set(Array.from(wanted, normalise));
  const found = new Map<string, Uint8Array | RepriseError>();
  let [passed, kept] = [0, 0];
  let fault: RepriseError | undefined;
  try {
    // Honest text can pack very tightly, so the size is limited, not the ratio.
    for await (const entry of entries(archive, { maxDecompressionRatio: Infinity })) {
      signal?.throwIfAborted();
      const path = normalise(entry.path);
      // Even a member that is skipped has to be unpacked.
      passed += entry.size + 512;
      if (passed > maxBundleMegabytes * megabyte) throw tooLarge(maxBundleMegabytes);
      if (!regularTypes.has(entry.type) || !missing.delete(path)) continue;
      const fits = kept + entry.size <= allMegabytes * megabyte;
      const bytes = fits ? await entry.bytes() : undefined;
      if (bytes && bytes.length < entry.size) throw new RepriseError('bundle-damaged');
      kept += bytes?.length ?? 0;
      found.set(path, bytes ?? tooLarge(allMegabytes));
      if (missing.size === 0) break;
    }
  } catch (error) {
    signal?.throwIfAborted();
    fault = error instanceof RepriseError ? error : new RepriseError('bundle-damaged');
  }
  return {
    fault,
    has: (path) => found.has(normalise(path)),
    read(path) {
      const member = found.get(normalise(path)) ?? fault ?? new RepriseError('bundle-member-missing');
      if (member instanceof RepriseError) throw member;
      return member;
    },
  };
}

export function writeArchive(members: ReadonlyMap<string, Uint8Array>): Promise<Blob> {
  const size = [...members.values()].reduce((sum, bytes) => sum + bytes.length + 512, 0);
  if (size > maxBundleMegabytes * megabyte) throw tooLarge(maxBundleMegabytes);
  const mtime = new Date();
  const files = [...members].map(([path, bytes]) => new WriteEntry({ path, mode: 0o644, mtime }, bytes));
  return new Response(create({ gzip: true }, files)).blob();
}
