import type { comparison } from './comparison.en.ts';
import type { Russian } from './translation.ts';

export const comparisonRu: Russian<typeof comparison> = {
  first: 'Было',
  second: 'Стало',
  swap: 'Поменять местами',
  why: 'Почему они различаются',
  repeated: 'Запуск, который здесь повторён',
  sameInputs: 'Задача, файлы, шаги, модель и настройки совпадают.',
  cause: {
    unfinished: 'Один из запусков не дошёл до конца шага {{step}}.',
    failure: 'Шаг {{step}} завершился ошибкой.',
    model: 'На шаге {{step}} модель ответила иначе.',
    tool: 'На шаге {{step}} инструмент вернул другой результат.',
    person: 'На шаге {{step}} на вопрос ответили иначе.',
    unknown: 'По записям не видно, почему различается шаг {{step}}.',
  },
  oneAnswer: 'Ответ дал только запуск «{{side}}».',
  noAnswers: 'Ни один из запусков не дал ответа.',
  identical: 'Различий нет: исходные данные совпадают, и каждый шаг дал тот же результат.',
  onlyFirst: 'Убрано',
  onlySecond: 'Добавлено',
  sameText: 'Файл изменился, но прочитанный из него текст тот же.',
  diverged: 'Расхождение начинается с шага {{step}}: {{title}}',
  sameAnswer: 'Ответы совпадают.',
  later: 'Различия в следующих шагах',
  sameSteps_one: '{{count, number}} шаг дал одинаковый результат в обоих запусках.',
  sameSteps_few: '{{count, number}} шага дали одинаковый результат в обоих запусках.',
  sameSteps_many: '{{count, number}} шагов дали одинаковый результат в обоих запусках.',
};
