import type { choosing } from './choosing.en.ts';
import type { Russian } from './translation.ts';

export const choosingRu: Russian<typeof choosing> = {
  agent: {
    work: 'Что он делал',
    turns_one: '{{count, number}} ход',
    turns_few: '{{count, number}} хода',
    turns_many: '{{count, number}} ходов',
    noCall: 'Нет единственного вызова',
    status: { failed: 'Ошибка', refused: 'Не выполнено' },
  },
  planner: { none: 'Модель не выбрала ни одного действия.', step: 'Шаг {{number}}' },
  decision: {
    probability: 'Вероятность «да»: {{percent}} %',
    confidence: 'Уверенность: {{percent}} %',
    yes: 'Да',
    no: 'Нет',
    refused: 'Нет ответа',
    uncertain: 'Неуверенно',
    fallback: 'Взят запасной ответ',
    caveat: 'Модель решений не уверена в ответах: {{names}}.',
  },
  key: { title: 'Сохранить ключ {{name}}' },
};
