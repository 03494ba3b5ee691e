import type { runs } from './runs.en.ts';
import type { Russian } from './translation.ts';

export const runsRu: Russian<typeof runs> = {
  title: 'Запуски',
  run: 'Запуск',
  compare: 'Сравнение',
  batches: 'Пакеты',
};
