// Large files, which are neither held in memory whole nor stored on the app's own thread.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { blobSize, type Hashed } from '../../library/blobs.ts';
import type { BulkWatch } from '../../library/progress.ts';
import { withScratch } from '../../library/scratch.ts';
import { workerFile } from '../../package-files.ts';
import type { App } from '../app.ts';
import { jobsIn } from '../threads.ts';
import type { jobs } from './files.worker.ts';

/** Up to this much is stored in less time than a window would notice, even as text, which is deflated. */
export const smallBytes = 2 * 2 ** 20;

const inThread = jobsIn<typeof jobs>(workerFile('./files.worker.ts', import.meta.url));

/** Stores the files' content ahead of the rows that will name it. */
export const storeFiles = (app: App, paths: string[], watch?: BulkWatch): Promise<Hashed[]> =>
  inThread(app, 'store', paths, watch);

/** The same for content in memory. A write that stores it afterwards finds it there, and is quick. */
export async function storeAhead(
  app: App,
  contents: readonly { bytes: Uint8Array; sha256?: string }[],
  watch?: BulkWatch,
): Promise<void> {
  const lacking = contents.filter(({ sha256 }) => !sha256 || blobSize(app.library, sha256) === undefined);
  if (!isMainThread || lacking.reduce((sum, { bytes }) => sum + bytes.length, 0) <= smallBytes) return;
  await withScratch(app.home, async ({ folder }) => {
    const pathOf = (index: number): string => join(folder, String(index));
    try {
      for (const [index, { bytes }] of lacking.entries()) await writeFile(pathOf(index), bytes);
    } catch {
      // With no room for a second copy, the write that follows stores it, or says that the disk is full.
      return;
    }
    await storeFiles(
      app,
      lacking.map((_, index) => pathOf(index)),
      watch,
    );
  });
}
