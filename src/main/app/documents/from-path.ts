import { constants, openSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { checkFileSize, type Extraction } from '../../adapters/extract/extraction.ts';
import { extract } from '../../adapters/extract/index.ts';
import { messageOf, RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';

/** Puts a failure to open a path into words. */
export function unreadablePath(error: unknown, path: string): RepriseError {
  if (error instanceof RepriseError) return error;
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') return new RepriseError('path-not-found', { path });
  return new RepriseError('path-unreadable', { path, cause: code ?? messageOf(error) });
}

/** `readFile` would wait for a silent writer in a thread that not even Ctrl-C can end. */
async function readPipe(path: string): Promise<Buffer> {
  const [{ Socket }, { buffer }] = await Promise.all([import('node:net'), import('node:stream/consumers')]);
  return buffer(
    new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false }),
  );
}

/** The content of a file that the user named. A pipe, such as `/dev/stdin`, will do. */
export async function readNamedFile(path: string): Promise<Buffer> {
  try {
    const found = await stat(path);
    if (!found.isFile() && !found.isFIFO()) throw new RepriseError('path-not-a-file', { path });
    checkFileSize(found.size);
    return await (found.isFIFO() ? readPipe(path) : readFile(path));
  } catch (error) {
    throw unreadablePath(error, path);
  }
}

/** Opens the library only for a scan, whose recognised pages are kept there. */
export async function extractPath(
  path: string,
  encoding: string | undefined,
  openApp: () => Promise<App>,
): Promise<Extraction> {
  const file = { name: basename(path), bytes: await readNamedFile(path), encoding };
  const extraction = await extract(file);
  if (!extraction.places.some((place) => place.unread)) return extraction;
  const [{ keyOf }, { withScans }] = await Promise.all([import('./cache.ts'), import('./scans.ts')]);
  return withScans(await openApp(), file, keyOf(file), extraction, { recognise: true });
}
