import { z } from 'zod';
import { runSettings } from '../../engine/run-settings.ts';
import { batchCounts, findBatchRow, pageSize, runsOfBatch } from '../../library/runs/batches.ts';
import { languages } from '../../messages/wording.ts';
import { workerFile } from '../../package-files.ts';
import type { FieldValue } from '../../text/fields.ts';
import type { App } from '../app.ts';
import { storeAhead } from '../files/index.ts';
import { pickedFile } from '../files/picked-file.ts';
import { rememberedWay } from '../preflight/reading.ts';
import { windowResumeChoices, windowRunChoices } from '../preflight/request.ts';
import { procedure } from '../procedure.ts';
import { jobsIn } from '../threads.ts';
import { correctValue } from './corrections.ts';
import { listItems } from './items.ts';
import { planBatch, requestAgain, type BatchPreview, type BatchRequest } from './plan.ts';
import { checkItem, scansAmong } from './preview.ts';
import { deleteBatch, listBatches } from './results.ts';
import { outlineOfBatch, rowsOfPage } from './rows.ts';
import { markUnsourced, sourcesOfItem } from './sources.ts';
import { callsToRepeat, cancelBatch, resumeBatch, startBatch } from './start.ts';
import { exportTable } from './table-export.ts';
import { findChanges, namesOfChanges, updateBatchFiles } from './update.ts';

const ofBatch = z.object({ id: z.string() });
const ofItem = ofBatch.extend({ position: z.int() });
const concurrency = z.int().min(1).max(32).optional();
const answersMarkedAtOnce = 50;

const inThread = jobsIn<{ exportTable: typeof exportTable }>(
  workerFile('./batches.worker.ts', import.meta.url),
);

const source = z.union([
  z.object({ folder: z.string() }),
  z.object({ files: z.array(pickedFile), folderName: z.string().optional() }),
  z.object({
    table: pickedFile,
    column: z.string().optional(),
    header: z.boolean().optional(),
    sheet: z.string().optional(),
  }),
  z.object({ again: z.string() }),
]);

const batchRequest = z.object({
  chain: z.string(),
  version: z.int().optional(),
  source,
  options: windowRunChoices.omit({ files: true }).optional(),
  standsFor: z.string().optional(),
  concurrency,
});

const ofFiles = ofBatch.extend({
  given: z.object({ files: z.array(pickedFile), isWhole: z.boolean().optional() }).optional(),
});

/** What the form leaves out is as in the batch that it repeats, and files are read in the way that the chain remembers. */
function asUsual(app: App, request: z.output<typeof batchRequest>): BatchRequest {
  const { options, lastModel } =
    'again' in request.source ? requestAgain(app, request.source.again) : ({} as Partial<BatchRequest>);
  return {
    ...request,
    lastModel,
    options: { ...rememberedWay(app, request.chain), ...options, ...request.options },
  };
}

type Start = { started: true; id: string } | { started: false; preview: BatchPreview };

export const batchesProcedures = {
  preview: procedure
    .input(batchRequest)
    .handler(
      async ({ context: { app }, input, signal }) =>
        (await planBatch(app, asUsual(app, input), { canAsk: true, signal })).preview,
    ),

  /** Apart from the preview, since it reads every file. */
  scans: procedure
    .input(z.object({ source }))
    .handler(async ({ context: { app }, input, signal }) =>
      scansAmong(app, (await listItems(app, input.source)).items, signal),
    ),

  start: procedure.input(batchRequest).handler(async ({ context: { app }, input }): Promise<Start> => {
    const plan = await planBatch(app, asUsual(app, input), { canAsk: true });
    if (!plan.preview.ok && !input.options?.force) return { started: false, preview: plan.preview };
    await storeAhead(
      app,
      plan.list.items.flatMap(({ bytes }) => (bytes ? { bytes } : [])),
    );
    return { started: true, id: (await app.library.whenFree(() => startBatch(app, plan))).id };
  }),

  /** Unless `mayRepeat`, it starts nothing while there are calls that it would make again, and gives those. */
  resume: procedure
    .input(
      ofBatch.extend({
        ...windowResumeChoices.shape,
        ...runSettings.pick({ reading: true, passageTokens: true }).shape,
        concurrency,
        only: z.array(z.int()).optional(),
        mayRepeat: z.boolean().optional(),
      }),
    )
    .handler(async ({ context: { app }, input: { id, only, mayRepeat, ...changes } }) => {
      const repeats = mayRepeat ? [] : await callsToRepeat(app, id, only);
      if (repeats.length === 0)
        await app.library.whenFree(() => void resumeBatch(app, id, changes, {}, () => only));
      return { repeats };
    }),

  changes: procedure.input(ofFiles).handler(async ({ context: { app }, input, signal }) => {
    const changes = await findChanges(app, input.id, input.given, signal);
    const scans = await scansAmong(app, [...changes.added, ...changes.changed.map(({ now }) => now)], signal);
    return { ...namesOfChanges(changes), scans };
  }),

  update: procedure.input(ofFiles).handler(async ({ context: { app }, input }) => {
    await updateBatchFiles(app, await findChanges(app, input.id, input.given));
  }),

  cancel: procedure.input(ofBatch).handler(({ context: { app }, input }) => cancelBatch(app, input.id)),

  list: procedure
    .input(z.object({ chainId: z.string().optional(), limit: z.int().min(1).optional() }))
    .handler(({ context: { app }, input }) => listBatches(app, input)),

  get: procedure.input(ofBatch).handler(({ context: { app }, input }) => outlineOfBatch(app, input.id)),

  rows: procedure
    .input(ofBatch.extend({ page: z.int().min(0) }))
    .handler(({ context: { app }, input }) => rowsOfPage(app, input.id, input.page)),

  markUnsourced: procedure
    .input(ofBatch)
    .handler(({ context: { app }, input, signal }) =>
      markUnsourced(app, input.id, { limit: answersMarkedAtOnce, signal }),
    ),

  sources: procedure
    .input(ofItem.extend({ run: z.string() }))
    .handler(({ context: { app }, input, signal }) => sourcesOfItem(app, input, signal)),

  checkItem: procedure
    .input(
      ofBatch.extend({
        position: z.int().optional(),
        ...windowResumeChoices.pick({ endpoint: true, model: true }).shape,
      }),
    )
    .handler(({ context: { app }, input, signal }) => checkItem(app, input, signal)),

  correct: procedure
    .input(
      ofItem.extend({
        run: z.string(),
        field: z.string(),
        correction: z
          .object({ value: z.json() as z.ZodType<FieldValue, FieldValue>, readHash: z.string().nullish() })
          .optional(),
      }),
    )
    .handler(({ context: { app }, input }) => correctValue(app, input)),

  export: procedure
    .input(ofBatch.extend({ format: z.enum(['xlsx', 'csv']), language: z.enum(languages) }))
    .handler(async ({ context: { app }, input, signal }) => {
      const isLong = batchCounts(app.library, findBatchRow(app.library, input.id).id).all > pageSize;
      const { name, bytes } = await (isLong
        ? inThread(app, 'exportTable', input, { signal })
        : exportTable(app, input, { signal }));
      return new File([bytes as Uint8Array<ArrayBuffer>], name);
    }),

  /** Gives the ids of its runs, which stay. */
  delete: procedure.input(ofBatch).handler(({ context: { app }, input }) => {
    const runs = runsOfBatch(app.library, findBatchRow(app.library, input.id).id);
    deleteBatch(app, input.id);
    return runs.map(({ id }) => id);
  }),
};
