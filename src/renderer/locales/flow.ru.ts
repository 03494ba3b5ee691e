import type { flow } from './flow.en.ts';
import type { Russian } from './translation.ts';

export const flowRu: Russian<typeof flow> = {
  wait: {
    title: 'Шаг «{{title}}» ждёт',
    until: 'Работа продолжится {{time}}.',
    untilAtLatest: 'Работа продолжится, когда придёт событие, но не позже {{time}}.',
    untilEvent: 'Работа продолжится, когда придёт событие.',
    payload: 'Данные события «{{name}}»',
    payloadHint: 'Необязательно: текст или JSON.',
    send: 'Отправить «{{name}}»',
    timePassed: 'Время вышло.',
    momentCame: 'Наступил заданный момент: {{time}}.',
    eventCame: 'Пришло событие «{{name}}».',
  },
  map: {
    progress: 'Готово: {{done, number}} из {{total, number}}',
    soFar: 'Уже готово: {{done, number}}',
    empty: 'Список был пуст.',
    item: 'Элемент {{number}}',
    onlyFailed: 'Только с ошибками',
  },
  selection: { nothing: 'Ничего не отобрано.', count: 'Отобрано элементов: {{total, number}}' },
};
