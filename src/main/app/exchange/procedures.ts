import { z } from 'zod';
import type { App } from '../app.ts';
import { getChain } from '../chains/index.ts';
import { safeFileName } from '../file-name.ts';
import { procedure } from '../procedure.ts';
import { withProgress, type ProgressWatch } from '../streams.ts';
import { findCareFolder, importAll, type ImportProgress, type ImportRequest } from './import/index.ts';
import { summariseImport, type ImportSummary } from './import/summary.ts';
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

async function importAndSummarise(
  app: App,
  request: ImportRequest,
  watch: ProgressWatch<ImportProgress>,
): Promise<ImportSummary> {
  return summariseImport(await importAll(app, request, watch));
}

export const exchangeProcedures = {
  import: procedure
    .input(importInput)
    .handler(async ({ context: { app }, input, signal }) =>
      importAndSummarise(app, await requestOf(input), { signal }),
    ),

  /** The same import, which yields its progress and then its summary. */
  importWithProgress: procedure.input(importInput).handler(async function* ({
    context: { app },
    input,
    signal,
  }) {
    const request = await requestOf(input);
    yield* withProgress(
      (watch: ProgressWatch<ImportProgress>) => importAndSummarise(app, request, watch),
      signal,
    );
  }),

  starters: procedure.handler(() => listStarters()),

  careFolder: procedure.handler(({ context: { app } }) => findCareFolder(app)),

  bundle: procedure
    .input(z.object({ chainIds: z.array(z.string()).min(1), withRuns: z.boolean().optional() }))
    .handler(async ({ context: { app }, input: { chainIds, withRuns } }) => {
      const { exportBundle } = await import('./export-bundle.ts');
      const chains = chainIds.map((id) => getChain(app, id));
      const { archive, notes } = await exportBundle(app, chains, { withRuns });
      const name = safeFileName(chains.length === 1 ? (chains[0]?.name ?? '') : 'chains', 'tar.gz');
      return { file: new File([archive], name, { type: 'application/gzip' }), notes };
    }),
};
