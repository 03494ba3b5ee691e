import type { settings } from './settings.en.ts';
import type { Russian } from './translation.ts';

export const settingsRu: Russian<typeof settings> = {
  title: 'Настройки',
};
