import { homedir } from 'node:os';
import { z } from 'zod';
import { procedure } from '../procedure.ts';
import { assistantSetUp } from './assistant.ts';
import { changePreferences, preferencesSchema, readPreferences } from './preferences.ts';

export const settingsProcedures = {
  get: procedure.handler(({ context: { app } }) => readPreferences(app)),
  userFolder: procedure.handler(() => homedir()),
  assistant: procedure
    .input(z.object({ tag: z.string() }))
    .handler(({ context: { app }, input }) => assistantSetUp(app, input.tag)),
  set: procedure
    .input(preferencesSchema.partial())
    .handler(({ context: { app }, input }) => changePreferences(app, input)),
};
