import type { Advice } from '../wording.ts';

export const namedInputErrors = {
  'input-column-missing': {
    en: 'The chain requires “{name}”, and the table has no such column. Its columns are: {columns}.',
    ru: 'Цепочке нужен параметр «{name}», а такого столбца в таблице нет. Её столбцы: {columns}.',
  },
  'input-column-twice': {
    en: 'The table has more than one column for “{name}”. Rename or remove all but one.',
    ru: 'В таблице несколько столбцов для параметра «{name}». Оставьте один.',
  },
  'wanted-number': { en: 'a number, such as 1500 or 1.5', ru: 'число, например 1500 или 1,5' },
  'wanted-integer': { en: 'a whole number', ru: 'целое число' },
  'wanted-boolean': { en: 'yes or no', ru: '«да» или «нет»' },
  'wanted-date': { en: 'a date, such as 2027-03-31', ru: 'дата, например 31.03.2027' },
  'wanted-choice': { en: 'one of: {choices}', ru: 'одно из значений: {choices}' },
} as const satisfies Record<string, Advice>;
