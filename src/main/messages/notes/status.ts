// What a step did, where its result is a status line that CARL fixes in English.
import type { Wording } from '../wording.ts';

export const statusNotes = {
  'did-write': { en: 'Saved as {address}.', ru: 'Записано в {address}.' },
  'did-append': { en: 'Added to {address}.', ru: 'Добавлено в {address}.' },
  'did-delete': { en: 'Deleted {address} from memory.', ru: 'Значение {address} удалено из памяти.' },
  'did-not-delete': { en: 'There was no {address} to delete.', ru: 'Значения {address} в памяти не было.' },
  'did-choose': { en: 'Step {step} was chosen.', ru: 'Выбран шаг {step}.' },
  'did-not-choose': { en: 'No step was chosen.', ru: 'Ни один шаг не выбран.' },
  'did-discover': { en: 'Tools found: {count}. {names}', ru: 'Найдено инструментов: {count}. {names}' },
  'did-wait': { en: 'Waited for {length}', ru: 'Ожидание длилось {length}' },
  'did-get-event': { en: 'The event “{name}” came.', ru: 'Пришло событие «{name}».' },
  'did-map': { en: 'Items done: {count}.', ru: 'Обработано элементов: {count}.' },
  'did-pass': { en: 'The check passed.', ru: 'Проверка пройдена.' },
  'did-pass-rewritten': { en: 'The check passed after a rewrite.', ru: 'Проверка пройдена после доработки.' },
  'did-not-pass': { en: 'The check did not pass. {critique}', ru: 'Проверка не пройдена. {critique}' },
  'criteria-failed': { en: 'Failed criteria: {rules}', ru: 'Не выполнены критерии: {rules}' },
} as const satisfies Record<string, Wording>;
