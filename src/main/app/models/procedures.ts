// A key comes in through these and never goes out.
import { z } from 'zod';
import { keyStoreFault } from '../../adapters/keys/key-store.ts';
import { procedure } from '../procedure.ts';
import { endpointExtras } from './endpoints.ts';
import { changeRecord, priceSchema } from './facts.ts';
import { keyPlaces } from '../keys.ts';
import { addEndpoint, changeEndpoint, describeModels, removeEndpoint } from './manage.ts';
import { mapModel } from './mapping.ts';
import { presets } from './presets.ts';
import { listModels, tryModel } from './probe.ts';
import { requireModel, resolveModel } from './resolve.ts';

const endpointChange = z.object({
  name: z.string().optional(),
  baseUrl: z.string().optional(),
  model: z.string().optional(),
  keyVariable: z.string().nullish(),
  caFile: z.string().nullish(),
  key: z.string().nullish(),
  keyPlace: z.enum(keyPlaces).optional(),
  makeDefault: z.boolean().optional(),
  ...endpointExtras.shape,
});

/** With neither, the server that runs use. */
const server = z.object({ endpoint: z.string().optional(), baseUrl: z.string().optional() });
const probe = server.extend(
  endpointChange.pick({
    key: true,
    keyVariable: true,
    caFile: true,
    headers: true,
    dialect: true,
    folder: true,
    scope: true,
  }).shape,
);

export const modelsProcedures = {
  overview: procedure.handler(({ context: { app } }) => ({ ...describeModels(app), presets })),

  keyStore: procedure.handler(async () => {
    const reason = await keyStoreFault();
    return { available: reason === undefined, reason: reason ?? null };
  }),

  add: procedure
    .input(endpointChange.extend({ name: z.string(), preset: z.string().optional() }))
    .handler(({ context: { app }, input }) => addEndpoint(app, input)),

  change: procedure
    .input(endpointChange.extend({ endpoint: z.string() }))
    .handler(({ context: { app }, input }) => changeEndpoint(app, input.endpoint, input)),

  remove: procedure
    .input(z.object({ endpoint: z.string() }))
    .handler(({ context: { app }, input }) => removeEndpoint(app, input.endpoint)),

  list: procedure
    .input(probe.extend({ withChosen: z.boolean().optional() }))
    .handler(({ context: { app }, input }) => listModels(app, { ...input, isTypedIn: true })),

  test: procedure
    .input(probe.extend({ model: z.string().optional() }))
    .handler(({ context: { app }, input, signal }) => tryModel(app, { ...input, isTypedIn: true }, signal)),

  /** The user's own window and price for a model. Null goes back to the server's or the table's. */
  setFacts: procedure
    .input(
      server.extend({
        model: z.string().min(1),
        window: z.int().positive().nullish(),
        price: priceSchema.nullish(),
      }),
    )
    .handler(({ context: { app }, input: { model, window, price, ...where } }) =>
      changeRecord(app, requireModel(app, where).baseUrl, model, { window, price }),
    ),

  mappings: procedure
    .input(server.extend({ chainId: z.string() }))
    .handler(({ context: { app }, input }) => resolveModel(app, input)?.mapping ?? []),

  map: procedure
    .input(server.extend({ chainId: z.string(), from: z.string().min(1), to: z.string().nullable() }))
    .handler(({ context: { app }, input }) =>
      mapModel(app, input.chainId, requireModel(app, input).baseUrl, input.from, input.to),
    ),
};
