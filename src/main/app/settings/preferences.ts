import { z } from 'zod';
import { defineSetting, readSetting, updateSetting } from '../../library/settings.ts';
import type { Voice } from '../../messages/index.ts';
import { languages } from '../../messages/wording.ts';
import type { App } from '../app.ts';

export const preferencesSchema = z.object({
  language: z.enum(['system', ...languages]),
  theme: z.enum(['system', 'light', 'dark']),
  /** Whether the first launch's welcome has been shown. */
  welcomed: z.boolean(),
});

export type Preferences = z.output<typeof preferencesSchema>;

const defaults: Preferences = { language: 'system', theme: 'system', welcomed: false };

// Only what the user has chosen is stored, so that a new preference leaves the stored ones valid.
const chosen = defineSetting('preferences', preferencesSchema.partial(), {});

export function readPreferences({ library }: App): Preferences {
  return { ...defaults, ...readSetting(library, chosen) };
}

/** How the terminal words a run's failures: in Russian if that was chosen in Settings. */
export const terminalVoice = (app: App): Voice =>
  readPreferences(app).language === 'ru' ? 'ru' : 'terminal';

export function changePreferences(app: App, changes: Partial<Preferences>): Preferences {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  updateSetting(app.library, chosen, (current) => ({ ...current, ...Object.fromEntries(given) }));
  app.changes.publish('settings');
  return readPreferences(app);
}
