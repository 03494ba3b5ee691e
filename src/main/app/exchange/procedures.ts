import { EventEmitter, on } from 'node:events';
import { z } from 'zod';
import { languages } from '../../messages/wording.ts';
import type { App } from '../app.ts';
import { getChain } from '../chains/index.ts';
import { procedure } from '../procedure.ts';
import { loadRun } from '../runs/load.ts';
import {
  findCareFolder,
  importAll,
  type ImportProgress,
  type ImportReport,
  type ImportRequest,
} from './import/index.ts';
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

export type ImportUpdate =
  { progress: ImportProgress; report?: undefined } | { progress?: undefined; report: ImportReport };

async function* watchImport(
  app: App,
  request: ImportRequest,
  signal?: AbortSignal,
): AsyncGenerator<ImportUpdate> {
  const emitter = new EventEmitter();
  const updates = on(emitter, 'progress', { close: ['end'] });
  const listenerLeft = new AbortController();
  const finished = importAll(app, request, {
    signal: AbortSignal.any([listenerLeft.signal, ...(signal ? [signal] : [])]),
    onProgress: (progress) => emitter.emit('progress', progress),
  });
  const settled = Promise.allSettled([finished]).then(() => emitter.emit('end'));
  try {
    for await (const [progress] of updates) yield { progress: progress as ImportProgress };
    yield { report: await finished };
  } finally {
    listenerLeft.abort();
    await settled;
  }
}

/** A name that every system accepts for a download. */
const safeName = (name: string): string =>
  name
    .replace(/[\p{Cc}<>:"/\\|?*]+/gu, ' ')
    .trim()
    .slice(0, 80)
    .toWellFormed() || 'Reprise';

export const exchangeProcedures = {
  import: procedure
    .input(importInput)
    .handler(async ({ context: { app }, input, signal }) =>
      importAll(app, await requestOf(input), { signal }),
    ),

  /** The same import, which yields its progress and then its report. */
  importWithProgress: procedure.input(importInput).handler(async function* ({
    context: { app },
    input,
    signal,
  }) {
    yield* watchImport(app, await requestOf(input), signal);
  }),

  starters: procedure.handler(() => listStarters()),

  careFolder: procedure.handler(({ context: { app } }) => findCareFolder(app)),

  bundle: procedure
    .input(z.object({ chainIds: z.array(z.string()).min(1), withRuns: z.boolean().optional() }))
    .handler(async ({ context: { app }, input: { chainIds, withRuns } }) => {
      const { exportBundle } = await import('./export-bundle.ts');
      const chains = chainIds.map((id) => getChain(app, id));
      const { archive, notes } = await exportBundle(app, chains, { withRuns });
      const name = chains.length === 1 ? safeName(chains[0]?.name ?? '') : 'chains';
      return { file: new File([archive], `${name}.tar.gz`, { type: 'application/gzip' }), notes };
    }),

  report: procedure
    .input(z.object({ runId: z.string(), format: z.enum(['md', 'html']), language: z.enum(languages) }))
    .handler(async ({ context: { app }, input: { runId, format, language } }) => {
      const { htmlReport, markdownReport } = await import('./reports.ts');
      const run = loadRun(app, runId);
      const text = format === 'md' ? markdownReport(run, language) : htmlReport(run, language);
      return { name: `${safeName(run.summary.chainName)}.${format}`, text };
    }),
};
