// What can go wrong in the steps that wait, go through a list or end a chain.
import type { Advice } from '../wording.ts';

export const flowFailures = {
  'fault-not-wait': {
    en: 'Choose what to wait for.',
    ru: 'Выберите, чего ждать.',
    terminal: 'must be a condition of the type after, at, event or any_of',
  },
  'fault-not-single-wait': {
    en: 'Choose a length of time, a moment or an event.',
    ru: 'Выберите срок, момент или событие.',
    terminal: 'must be a condition of the type after, at or event',
  },
  'fault-not-moment': {
    en: 'Enter a date and a time with its offset, such as 2026-07-02T14:30:00+03:00.',
    ru: 'Укажите дату и время с часовым поясом, например 2026-07-02T14:30:00+03:00.',
    terminal: 'must be a date and a time with an offset or Z, such as 2026-07-02T14:30:00+03:00',
  },
  'fault-not-data-source': {
    en: 'Choose the task, a step’s result, the memory or an event. The history and plain text cannot be used here.',
    ru: 'Выберите задачу, результат шага, память или событие. История и обычный текст здесь не подходят.',
    terminal:
      'must be $outer_context, or start with $outer_context., $memory., $steps., $metadata. or $event.',
  },
  'fault-argument-twice': {
    en: 'Another argument has this name.',
    ru: 'Так уже назван другой аргумент.',
    terminal: 'is the name of another argument too',
  },
  'fault-one-output': {
    en: 'Give either a source of the answer or a fixed answer.',
    ru: 'Укажите что-то одно: источник ответа или готовый ответ.',
    terminal: 'must be given if there is no output, and left out if there is one',
  },
  'fault-source-beside-mapping': {
    en: 'Empty this, or remove the named inputs: the model is shown only one of the two.',
    ru: 'Очистите это поле или уберите именованные входные данные: модель получает что-то одно.',
    terminal: 'must be left out when there is an input_mapping',
  },

  'argument-is-null': {
    en: 'The argument “{name}” is required, but {source} gives nothing.',
    ru: 'Аргумент «{name}» обязателен, но {source} ничего не даёт.',
  },
  'wait-in-vain': {
    en: 'Nothing was left that could emit the event "{events}".',
    ru: 'Не осталось ничего, что могло бы отправить событие "{events}".',
    terminal:
      'Nothing was left that could emit the event "{events}". Give it to "reprise runs resume" with --event NAME=JSON.',
  },
  'run-takes-no-events': {
    en: 'The run is not going on, so the event was not sent.',
    ru: 'Запуск сейчас не идёт, поэтому событие не отправлено.',
    terminal:
      'Run {run} is not going on. If it had stopped, bring the event with: reprise runs resume {run} --event NAME=JSON',
  },
  'map-needs-list': {
    en: '{source} must give a list, but gave {found}.',
    ru: '{source} должен дать список, а получено {found}.',
  },
  'map-too-many': {
    en: 'The list has {count} items, and max_items allows {limit}.',
    ru: 'Элементов в списке: {count}, а max_items разрешает не больше {limit}.',
  },
  'map-items-failed': {
    en: '{count} of {total} items failed. The first is item {item}: {cause}',
    ru: 'Не обработано элементов: {count} из {total}. Первый из них — № {item}: {cause}',
  },
  'reference-finds-nothing': { en: '{source} finds nothing.', ru: 'По ссылке {source} ничего нет.' },

  'so-many-seconds': { en: '{count} s', ru: '{count} с' },
  'so-many-minutes': { en: '{count} min', ru: '{count} мин' },
  'so-many-hours': { en: '{count} h', ru: '{count} ч' },
  'so-many-days': { en: '{count} days', ru: '{count} сут.' },
} as const satisfies Record<string, Advice>;
