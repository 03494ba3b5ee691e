import { openAsBlob } from 'node:fs';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import type { App } from '../app.ts';
import { checkSetUp } from './doctor.ts';
import { procedure } from '../procedure.ts';
import { backUpLibrary, restoreLibrary } from './backup.ts';
import { deleteItems, emptyBin, listBin, restoreItems } from './bin.ts';
import { storageReport } from './storage.ts';

const ids = z.array(z.string()).default([]);
const items = z.object({ chains: ids, runs: ids });

async function restoreUpload({ home }: App, upload: File): Promise<{ previous: string }> {
  const folder = await mkdtempDisposable(join(home, 'upload-'));
  try {
    const file = join(folder.path, 'backup.db');
    await writeFile(file, upload.stream());
    return await restoreLibrary(home, file);
  } finally {
    await folder.remove();
  }
}

export const housekeepingProcedures = {
  /** Into the bin. Pass the result to `bin.restore` to undo it. */
  delete: procedure
    .input(items.extend({ withRuns: z.boolean().optional() }))
    .handler(({ context: { app }, input }) => deleteItems(app, input, input)),
  bin: {
    list: procedure
      .input(z.object({ limit: z.int().min(1).default(500) }).prefault({}))
      .handler(({ context: { app }, input }) => listBin(app, input.limit)),
    restore: procedure.input(items).handler(({ context: { app }, input }) => restoreItems(app, input)),
    /** With no input, all of it. */
    empty: procedure.input(items.optional()).handler(({ context: { app }, input }) => emptyBin(app, input)),
  },
  storage: procedure.handler(({ context: { app } }) => storageReport(app)),
  checkSetUp: procedure.handler(({ context: { app } }) => checkSetUp(app)),
  backUp: procedure
    .input(z.object({ to: z.string().optional(), overwrite: z.boolean().optional() }).optional())
    .handler(({ context: { app }, input }) => backUpLibrary(app, input)),
  /** For a browser, which cannot name a path. The backup also stays in the library's `backups` folder. */
  downloadBackup: procedure.handler(async ({ context: { app } }) => {
    const { file } = await backUpLibrary(app);
    return new File([await openAsBlob(file)], basename(file), { type: 'application/vnd.sqlite3' });
  }),
  restore: procedure
    .input(z.union([z.object({ path: z.string() }), z.object({ file: z.file() })]))
    .handler(({ context: { app }, input }) =>
      'path' in input ? restoreLibrary(app.home, input.path) : restoreUpload(app, input.file),
    ),
};
