import { lstat, rename, rm, writeFile } from 'node:fs/promises';
import { messageOf, RepriseError } from '../../messages/errors/index.ts';

/** Writes beside the target first, so that a full disk leaves an earlier export whole. */
export async function writeExport(path: string, content: string | Blob): Promise<void> {
  const data = typeof content === 'string' ? content : await content.bytes();
  const partial = `${path}.${process.pid}.partial`;
  try {
    const existing = await lstat(path).catch(() => undefined);
    // A link, a pipe or a device is written through, not replaced.
    if (existing && !existing.isFile()) return await writeFile(path, data);
    await writeFile(partial, data, { mode: existing?.mode });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    throw new RepriseError('export-not-written', { path, cause });
  }
}
