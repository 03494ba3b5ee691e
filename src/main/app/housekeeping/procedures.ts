import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { z } from 'zod';
import { databaseFile } from '../../library/library.ts';
import type { BulkWatch } from '../../library/progress.ts';
import type { App } from '../app.ts';
import { procedure } from '../procedure.ts';
import { withProgress } from '../streams.ts';
import { offerDownload, withUpload } from '../transfers.ts';
import { deleteItems, listBin, restoreItems, type ChainAndRunIds } from './bin.ts';
import { checkSetUp } from './doctor.ts';
import { storageReport } from './storage.ts';
import { inThread } from './thread.ts';

const ids = z.array(z.string()).default([]);
const items = z.object({ chains: ids, runs: ids });
const backupSource = z.union([
  z.object({ path: z.string() }),
  z.object({ upload: z.string(), name: z.string() }),
]);

/** Whatever is done with such a library takes less time than starting a thread. */
const isSmall = ({ home }: App): boolean => statSync(databaseFile(home)).size < 16 * 2 ** 20;
const isFew = ({ chains, runs }: ChainAndRunIds): boolean => chains.length + runs.length <= 500;

async function changingBackups<Result>(app: App, work: Promise<Result>): Promise<Result> {
  const result = await work;
  app.changes.publish('backups');
  return result;
}

function restore(
  app: App,
  source: z.output<typeof backupSource>,
  watch: BulkWatch,
): Promise<{ previous: string }> {
  if ('path' in source) return inThread(app, 'restore', source, watch);
  return withUpload(source.upload, (path) => inThread(app, 'restore', { path, name: source.name }, watch));
}

/** Those that are bulk work yield their progress, and then their report. */
export const housekeepingProcedures = {
  /** Into the bin. Pass the result to `bin.restore` to undo it. */
  delete: procedure
    .input(items.extend({ withRuns: z.boolean().optional() }))
    .handler(({ context: { app }, input }) =>
      isSmall(app) || (isFew(input) && !input.withRuns)
        ? deleteItems(app, input, input)
        : inThread(app, 'deleteItems', input),
    ),
  bin: {
    list: procedure
      .input(z.object({ limit: z.int().min(1).default(500) }).prefault({}))
      .handler(({ context: { app }, input }) => listBin(app, input.limit)),
    restore: procedure.input(items).handler(({ context: { app }, input }) =>
      // A chain may bring any number of runs with it.
      isSmall(app) || (isFew(input) && input.chains.length === 0)
        ? restoreItems(app, input)
        : inThread(app, 'restoreItems', input),
    ),
    /** With no input, all of it. */
    empty: procedure
      .input(items.optional())
      .handler(({ context: { app }, input, signal }) =>
        withProgress((watch: BulkWatch) => inThread(app, 'emptyBin', input, watch), signal),
      ),
  },
  storage: procedure.handler(({ context: { app } }) =>
    isSmall(app) ? storageReport(app) : inThread(app, 'storageReport', undefined),
  ),
  checkSetUp: procedure.handler(({ context: { app } }) => checkSetUp(app)),
  backUp: procedure
    .input(z.object({ to: z.string().optional(), overwrite: z.boolean().optional() }).optional())
    .handler(({ context: { app }, input, signal }) =>
      withProgress((watch: BulkWatch) => changingBackups(app, inThread(app, 'backUp', input, watch)), signal),
    ),
  /** For a browser, which cannot name a path. The backup also stays in the library's `backups` folder. */
  downloadBackup: procedure.handler(({ context: { app }, signal }) =>
    withProgress(async (watch: BulkWatch) => {
      const { file } = await changingBackups(app, inThread(app, 'backUp', undefined, watch));
      return offerDownload(app, basename(file), file);
    }, signal),
  ),
  restore: procedure
    .input(backupSource)
    .handler(({ context: { app }, input, signal }) =>
      withProgress((watch: BulkWatch) => changingBackups(app, restore(app, input, watch)), signal),
    ),
};
