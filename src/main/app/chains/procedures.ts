import { z } from 'zod';
import { chainOrders } from '../../library/chains/listing.ts';
import { procedure } from '../procedure.ts';
import { chainCount, chainSummary, listChainIds, listChains, listTags } from './browse.ts';
import { deleteTag, editChain, markFavourite, renameTags, tagChains } from './details.ts';
import { exportChain } from './export.ts';
import { saveChain } from './save.ts';
import { getChain } from './saved-chain.ts';
import { duplicateChain, listVersions, restoreVersion, saveVersion } from './versions.ts';

const previewLength = 240;

const texts = z.array(z.string());
const id = z.string();
const versionNumber = z.int().min(1);
const someTags = texts.max(100).optional();

const filter = z.object({
  search: z.string().optional(),
  tags: z.object({ all: someTags, any: someTags, not: someTags }).optional(),
  favourites: z.boolean().optional(),
  inBin: z.boolean().optional(),
});
const sorted = filter.extend({ sort: z.enum(chainOrders).optional() });
const page = sorted.extend({
  offset: z.int().min(0).default(0),
  limit: z.int().min(1).max(500).default(100),
});
const oneVersion = z.object({ id, versionNumber: versionNumber.optional() });

export const chainsProcedures = {
  /** One page. Descriptions and tasks are cut short. */
  list: procedure.input(page).handler(({ context: { app }, input }) => {
    const chains = listChains(app, input, previewLength);
    const total = chainCount(app, input);
    const end = input.offset + chains.length;
    return { chains, total, nextOffset: end < total ? end : null };
  }),
  /** For "select all". */
  ids: procedure.input(sorted).handler(({ context: { app }, input }) => listChainIds(app, input)),
  counts: procedure.handler(({ context: { app } }) => ({
    all: chainCount(app),
    favourites: chainCount(app, { favourites: true }),
  })),
  get: procedure.input(oneVersion).handler(({ context: { app }, input }) => {
    const { versionId, versionNumber, text, folder } = getChain(app, input.id, input.versionNumber);
    return {
      ...chainSummary(app, input.id),
      folder,
      version: { id: versionId, number: versionNumber, text },
    };
  }),
  create: procedure
    .input(z.object({ text: z.string(), fallbackName: z.string().optional() }))
    .handler(({ context: { app }, input }) => saveChain(app, input)),
  edit: procedure
    .input(
      z.object({
        id,
        name: z.string().optional(),
        description: z.string().optional(),
        task: z.string().optional(),
        tags: texts.optional(),
      }),
    )
    .handler(({ context: { app }, input }) => editChain(app, input.id, input)),
  favourite: procedure
    .input(z.object({ ids: texts, isFavourite: z.boolean() }))
    .handler(({ context: { app }, input }) => markFavourite(app, input.ids, input.isFavourite)),
  duplicate: procedure
    .input(oneVersion.extend({ name: z.string().optional() }))
    .handler(({ context: { app }, input }) => ({ id: duplicateChain(app, input.id, input) })),
  export: procedure.input(oneVersion).handler(({ context: { app }, input }) => {
    const saved = getChain(app, input.id, input.versionNumber);
    return { name: saved.name, text: exportChain(app, saved) };
  }),
  tags: {
    list: procedure.input(filter).handler(({ context: { app }, input }) => listTags(app, input)),
    apply: procedure
      .input(z.object({ ids: texts, add: texts.optional(), remove: texts.optional() }))
      .handler(({ context: { app }, input }) => tagChains(app, input.ids, input)),
    rename: procedure
      .input(z.object({ from: texts.min(1), to: z.string() }))
      .handler(({ context: { app }, input }) => ({ ids: renameTags(app, input.from, input.to) })),
    delete: procedure.input(z.object({ tag: z.string() })).handler(({ context: { app }, input }) => {
      const count = chainCount(app, { tags: { all: [input.tag] } });
      // The chains in the bin lose the tag too, but the user does not see them.
      return { ids: deleteTag(app, input.tag), count };
    }),
  },
  versions: {
    list: procedure
      .input(z.object({ id }))
      .handler(({ context: { app }, input }) => listVersions(app, input.id)),
    save: procedure
      .input(z.object({ id, text: z.string(), basedOn: versionNumber.optional() }))
      .handler(({ context: { app }, input }) => saveVersion(app, input.id, input.text, input.basedOn)),
    restore: procedure
      .input(z.object({ id, versionNumber }))
      .handler(({ context: { app }, input }) => restoreVersion(app, input.id, input.versionNumber)),
  },
};
