import type { Advice } from '../wording.ts';

export const chainErrors = {
  'json-invalid': {
    en: 'This is not valid JSON: see line {line}, column {column}, near {excerpt}.',
    ru: 'Это не корректный JSON: см. строку {line}, столбец {column}, рядом с {excerpt}.',
  },
  'json-empty': { en: 'There is no JSON here: the text is empty.', ru: 'Здесь нет JSON: текст пуст.' },
  'json-too-deep': {
    en: 'This JSON is nested more than {limit} levels deep, which is over the limit.',
    ru: 'Вложенность этого JSON больше допустимой ({limit} уровней).',
  },
  'chain-invalid': {
    group: 'chain',
    en: 'The chain is not valid:\n{faults}',
    ru: 'В цепочке есть ошибки:\n{faults}',
  },
  'care-invalid': {
    en: 'The care metadata is not valid:\n{faults}',
    ru: 'В метаданных care есть ошибки:\n{faults}',
  },
  'care-given-twice': {
    en: 'Give either a whole block as “meta” or single fields, not both.',
    ru: 'Передайте либо весь блок в «meta», либо отдельные поля, но не то и другое сразу.',
  },
} as const satisfies Record<string, Advice>;
