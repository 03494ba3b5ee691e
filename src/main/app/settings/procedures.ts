import { homedir } from 'node:os';
import { procedure } from '../procedure.ts';
import { changePreferences, preferencesSchema, readPreferences } from './preferences.ts';

export const settingsProcedures = {
  get: procedure.handler(({ context: { app } }) => readPreferences(app)),
  userFolder: procedure.handler(() => homedir()),
  set: procedure
    .input(preferencesSchema.partial())
    .handler(({ context: { app }, input }) => changePreferences(app, input)),
};
