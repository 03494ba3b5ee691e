import { z } from 'zod';
import type { BulkWatch } from '../../library/progress.ts';
import { workerFile } from '../../package-files.ts';
import { procedure } from '../procedure.ts';
import { withProgress, type ProgressWatch } from '../streams.ts';
import { jobsIn } from '../threads.ts';
import { makeDownload, transfersProcedures } from '../transfers.ts';
import type { jobs } from './exchange.worker.ts';
import { findCareFolder, type ImportProgress, type ImportRequest } from './import/index.ts';
import { listStarters } from './starters.ts';

const importInput = z.object({
  paths: z.array(z.string()).optional(),
  /** `path` is the file's place within a dropped folder, or just its name. */
  files: z
    .array(z.object({ path: z.string(), file: z.file(), modifiedAt: z.number().min(0).max(1e14).optional() }))
    .optional(),
  care: z.boolean().optional(),
  starters: z.union([z.boolean(), z.array(z.string())]).optional(),
  tags: z.array(z.string()).optional(),
});

async function requestOf({ files = [], ...request }: z.output<typeof importInput>): Promise<ImportRequest> {
  const uploads = files.map(async ({ path, file, modifiedAt }) => ({
    name: path.replace(/^\.?\//, ''),
    bytes: new Uint8Array(await file.arrayBuffer()),
    modifiedAt,
  }));
  return { ...request, uploads: await Promise.all(uploads) };
}

const inThread = jobsIn<typeof jobs>(workerFile('./exchange.worker.ts', import.meta.url));

export const exchangeProcedures = {
  import: procedure
    .input(importInput)
    .handler(async ({ context: { app }, input, signal }) =>
      inThread(app, 'import', await requestOf(input), { signal }),
    ),

  /** The same import, which yields its progress and then its summary. */
  importWithProgress: procedure.input(importInput).handler(async function* ({
    context: { app },
    input,
    signal,
  }) {
    const request = await requestOf(input);
    yield* withProgress(
      (watch: ProgressWatch<ImportProgress>) => inThread(app, 'import', request, watch),
      signal,
    );
  }),

  transfers: transfersProcedures,

  starters: procedure.handler(() => listStarters()),

  careFolder: procedure.handler(({ context: { app } }) => findCareFolder(app)),

  bundle: procedure
    .input(z.object({ chainIds: z.array(z.string()).min(1), withRuns: z.boolean().optional() }))
    .handler(({ context: { app }, input, signal }) =>
      withProgress(
        (watch: BulkWatch) => makeDownload(app, (path) => inThread(app, 'bundle', { ...input, path }, watch)),
        signal,
      ),
    ),
};
