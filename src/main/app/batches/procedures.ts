import { z } from 'zod';
import type { App } from '../app.ts';
import { pickedFile } from '../files/picked-file.ts';
import { rememberedWay } from '../preflight/reading.ts';
import { windowResumeChoices, windowRunChoices } from '../preflight/request.ts';
import { storeAhead } from '../files/index.ts';
import { procedure } from '../procedure.ts';
import { planBatch, type BatchPreview } from './plan.ts';
import { batchCsv } from './export.ts';
import { deleteBatch, getBatch, listBatches } from './results.ts';
import { cancelBatch, resumeBatch, startBatch } from './start.ts';

const ofBatch = z.object({ id: z.string() });
const concurrency = z.int().min(1).max(32).optional();

const batchRequest = z.object({
  chain: z.string(),
  source: z.union([
    z.object({ folder: z.string() }),
    z.object({ files: z.array(pickedFile) }),
    z.object({ table: pickedFile, column: z.string().optional(), header: z.boolean().optional() }),
  ]),
  options: windowRunChoices.omit({ files: true }).optional(),
  standsFor: z.string().optional(),
  concurrency,
});

/** Each item is read in the way that the chain remembers, unless the batch names one. */
const readAsUsual = (app: App, request: z.output<typeof batchRequest>): typeof request => ({
  ...request,
  options: { ...rememberedWay(app, request.chain), ...request.options },
});

type Start = { started: true; id: string } | { started: false; preview: BatchPreview };

export const batchesProcedures = {
  preview: procedure
    .input(batchRequest)
    .handler(
      async ({ context: { app }, input, signal }) =>
        (await planBatch(app, readAsUsual(app, input), { canAsk: true, signal })).preview,
    ),

  start: procedure.input(batchRequest).handler(async ({ context: { app }, input }): Promise<Start> => {
    const plan = await planBatch(app, readAsUsual(app, input), { canAsk: true });
    if (!plan.preview.ok && !input.options?.force) return { started: false, preview: plan.preview };
    await storeAhead(
      app,
      plan.list.items.flatMap(({ bytes }) => (bytes ? { bytes } : [])),
    );
    return { started: true, id: (await app.library.whenFree(() => startBatch(app, plan))).id };
  }),

  resume: procedure
    .input(ofBatch.extend({ ...windowResumeChoices.shape, concurrency }))
    .handler(({ context: { app }, input: { id, ...changes } }) => void resumeBatch(app, id, changes)),

  cancel: procedure.input(ofBatch).handler(({ context: { app }, input }) => cancelBatch(app, input.id)),

  list: procedure
    .input(z.object({ chainId: z.string().optional(), limit: z.int().min(1).optional() }))
    .handler(({ context: { app }, input }) => listBatches(app, input)),

  get: procedure.input(ofBatch).handler(({ context: { app }, input }) => getBatch(app, input.id)),

  export: procedure.input(ofBatch).handler(async ({ context: { app }, input }) => {
    const { name, text } = await batchCsv(app, input.id);
    return new File([text], name, { type: 'text/csv' });
  }),

  delete: procedure.input(ofBatch).handler(({ context: { app }, input }) => deleteBatch(app, input.id)),
};
