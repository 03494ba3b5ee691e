import { z } from 'zod';
import { procedure } from '../procedure.ts';
import { allApprovals, giveApprovals, namedHost, refreshSkills, takeBackApprovals } from './approvals.ts';
import {
  changeToolSettings,
  searchProviderNames,
  setSearchKey,
  toolSettingsChange,
  toolSetUp,
} from './settings.ts';
import { addToolFiles, listTools, mapTool, removeToolFiles, toolMappings } from './tools.ts';

const ofChain = z.object({ chainId: z.string() });
const target = z.object({ kind: z.string(), subject: z.string() });
const paths = z.object({ paths: z.array(z.string().min(1)) });

export const outsideProcedures = {
  approvals: {
    all: procedure.handler(({ context: { app } }) => allApprovals(app)),
    /** Takes the `params` of `approve-*` findings. Check again afterwards: a download brings files to approve. */
    give: procedure
      .input(ofChain.extend({ things: z.array(target.extend({ digest: z.string() })) }))
      .handler(({ context: { app }, input, signal }) =>
        giveApprovals(app, input.chainId, input.things, signal),
      ),
    giveHost: procedure
      .input(ofChain.extend({ host: z.string() }))
      .handler(({ context: { app }, input }) => giveApprovals(app, input.chainId, [namedHost(input.host)])),
    /** Without `things`, all of the chain's. */
    withdraw: procedure
      .input(ofChain.extend({ things: z.array(target).optional() }))
      .handler(({ context: { app }, input }) => takeBackApprovals(app, input.chainId, input.things)),
  },
  refreshSkills: procedure
    .input(ofChain)
    .handler(({ context: { app }, input, signal }) => refreshSkills(app, input.chainId, signal)),
  tools: {
    list: procedure.handler(({ context: { app } }) => listTools(app)),
    addFiles: procedure.input(paths).handler(({ context: { app }, input }) => addToolFiles(app, input.paths)),
    removeFiles: procedure
      .input(paths)
      .handler(({ context: { app }, input }) => removeToolFiles(app, input.paths)),
    mappings: procedure
      .input(ofChain)
      .handler(({ context: { app }, input }) => toolMappings(app, input.chainId)),
    map: procedure
      .input(ofChain.extend({ tool: z.string(), to: z.string().nullable() }))
      .handler(({ context: { app }, input }) => mapTool(app, input)),
  },
  settings: {
    get: procedure.handler(({ context: { app } }) => toolSetUp(app)),
    set: procedure.input(toolSettingsChange).handler(({ context: { app }, input }) => {
      changeToolSettings(app, input);
      return toolSetUp(app);
    }),
    setSearchKey: procedure
      .input(
        z.object({
          provider: z.enum(searchProviderNames),
          key: z.string().trim().nullable(),
          keyPlace: z.enum(['store', 'memory']).optional(),
        }),
      )
      .handler(({ context: { app }, input }) => setSearchKey(app, input)),
  },
};
