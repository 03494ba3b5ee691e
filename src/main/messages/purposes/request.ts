// What a request to a model is for. A resumed run knows its requests by the `terminal` words, so those never change.
import type { Advice } from '../wording.ts';

export const purposes = {
  answer: { en: 'Prompt and reply', ru: 'Промпт и ответ', terminal: 'answer' },
  repair: { en: 'Repair of the reply', ru: 'Исправление ответа', terminal: 'repair' },
  route: { en: 'Choice of an agent', ru: 'Выбор агента', terminal: 'route' },
  judge: { en: 'Judge', ru: 'Судья', terminal: 'judge' },
  rewrite: { en: 'Rewrite', ru: 'Доработка', terminal: 'rewrite' },
  'nth-rewrite': { en: 'Rewrite {number}', ru: 'Доработка {number}', terminal: 'rewrite {number}' },
  review: { en: 'Review {number}', ru: 'Проверка {number}', terminal: 'review {number}' },
  sample: { en: 'Sample {number}', ru: 'Вариант {number}', terminal: 'sample {number}: answer' },
  'within-sample': {
    en: 'Sample {number} · {purpose}',
    ru: 'Вариант {number} · {purpose}',
    terminal: 'sample {number}: {purpose}',
  },
  round: { en: 'Round {number} · {role}', ru: 'Раунд {number} · {role}', terminal: 'round {number}: {role}' },
  part: { en: 'Part {number} of {of}', ru: 'Часть {number} из {of}', terminal: 'part {number} of {of}' },
  joining: {
    en: 'Joining replies, round {round}, group {number}',
    ru: 'Объединение ответов, круг {round}, группа {number}',
    terminal: 'join {round}.{number}',
  },
  'within-request': {
    en: '{request} · {purpose}',
    ru: '{request} · {purpose}',
    terminal: '{request}: {purpose}',
  },
  turn: { en: 'Turn {number}', ru: 'Ход {number}', terminal: 'turn {number}' },
  checker: { en: 'Checker {name}', ru: 'Проверка {name}', terminal: 'checker {name}' },
} as const satisfies Record<string, Advice>;
