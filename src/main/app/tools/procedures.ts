import { z } from 'zod';
import { anyObject } from '../../chain/fields.ts';
import { keyPlaces } from '../keys.ts';
import { procedure } from '../procedure.ts';
import {
  changeToolSettings,
  searchProviderNames,
  setSearchKey,
  toolSettingsChange,
  toolSetUp,
} from './settings.ts';
import { setNamedKey } from './named-keys.ts';
import { addToolFiles, listTools, mapTool, removeToolFiles, toolMappings } from './manage.ts';
import { readOwnCommands, removeOwnCommand, saveOwnCommand } from './own-commands.ts';

const ofChain = z.object({ chainId: z.string() });
const paths = z.object({ paths: z.array(z.string().min(1)) });
const ownCommand = z.object({
  id: z.string(),
  description: z.string(),
  command: z.array(z.string()),
  parameters: anyObject,
});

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
  commands: {
    list: procedure.handler(({ context: { app } }) => readOwnCommands(app)),
    save: procedure
      .input(z.object({ command: ownCommand, replaces: z.string().optional() }))
      .handler(({ context: { app }, input }) => saveOwnCommand(app, input.command, input.replaces)),
    remove: procedure
      .input(z.object({ id: z.string() }))
      .handler(({ context: { app }, input }) => removeOwnCommand(app, input.id)),
  },
  setNamedKey: procedure
    .input(z.object({ name: z.string(), key: z.string().nullable(), keyPlace: z.enum(keyPlaces).optional() }))
    .handler(({ context: { app }, input }) => setNamedKey(app, input)),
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
