import { lstat, rename, rm, writeFile } from 'node:fs/promises';
import { RepriseError } from '../../messages/errors/index.ts';

/** Writes beside the target first, so that a full disk or a cancel leaves an earlier export whole. */
export async function writeExport(
  path: string,
  content: string | Blob | ReadableStream<Uint8Array>,
  partial = `${path}.${process.pid}.partial`,
): Promise<void> {
  const data = content instanceof Blob ? content.stream() : content;
  try {
    const existing = await lstat(path).catch(() => undefined);
    // A link, a pipe or a device is written through, not replaced.
    if (existing && !existing.isFile()) return await writeFile(path, data);
    await writeFile(partial, data, { mode: existing?.mode });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    const { code, syscall } = error as NodeJS.ErrnoException;
    // Without a system call, it is whatever makes the content that has failed.
    throw code && syscall ? new RepriseError('export-not-written', { path, cause: code }) : error;
  }
}
