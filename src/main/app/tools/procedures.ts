import { z } from 'zod';
import { keyPlaces } from '../keys.ts';
import { procedure } from '../procedure.ts';
import {
  changeToolSettings,
  searchProviderNames,
  setSearchKey,
  toolSettingsChange,
  toolSetUp,
} from './settings.ts';
import { addToolFiles, listTools, mapTool, removeToolFiles, toolMappings } from './manage.ts';

const ofChain = z.object({ chainId: z.string() });
const paths = z.object({ paths: z.array(z.string().min(1)) });

export const toolsProcedures = {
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
          keyPlace: z.enum(keyPlaces).optional(),
        }),
      )
      .handler(({ context: { app }, input }) => setSearchKey(app, input)),
  },
};
