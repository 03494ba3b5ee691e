import type { preflight } from './preflight.en.ts';
import type { Russian } from './translation.ts';

export const preflightRu: Russian<typeof preflight> = {
  title: 'Проверка',
};
