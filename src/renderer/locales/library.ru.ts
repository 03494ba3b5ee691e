import type { library } from './library.en.ts';
import type { Russian } from './translation.ts';

export const libraryRu: Russian<typeof library> = {
  title: 'Библиотека',
};
