import type { examples } from './examples.en.ts';
import type { Russian } from './translation.ts';

export const examplesRu: Russian<typeof examples> = {
  named: {
    title: 'Параметры',
    optional: '{{label}} (необязательно)',
    onePerLine: 'По одному на строке',
  },
};
