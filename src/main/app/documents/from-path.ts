import { constants, openSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { checkFileSize, type Extraction } from '../../adapters/extract/extraction.ts';
import { extract } from '../../adapters/extract/index.ts';
import { messageOf, RepriseError } from '../../messages/errors/index.ts';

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

/** Needs no library, and stores nothing. */
export async function extractPath(path: string, encoding?: string): Promise<Extraction> {
  return extract({ name: basename(path), bytes: await readNamedFile(path), encoding });
}
