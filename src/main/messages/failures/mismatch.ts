// How a reply misses its schema. The model and CARL's record get the validator's own `words`.
import type { Advice } from '../wording.ts';

export const mismatches = {
  'mismatch-type': {
    en: '{path} must be of type {wanted}',
    ru: 'значение {path} должно иметь тип {wanted}',
    terminal: '{words}',
  },
  'mismatch-choice': {
    en: '{path} must be one of {wanted}',
    ru: 'для {path} допустимо только {wanted}',
    terminal: '{words}',
  },
  'mismatch-missing': {
    en: '{path} lacks the field {wanted}',
    ru: 'в {path} нет поля {wanted}',
    terminal: '{words}',
  },
  'mismatch-extra': {
    en: '{path} has the unexpected field {wanted}',
    ru: 'в {path} есть лишнее поле {wanted}',
    terminal: '{words}',
  },
  'mismatch-rule': {
    en: '{path} breaks the rule {wanted}',
    ru: 'значение {path} нарушает условие {wanted}',
    terminal: '{words}',
  },
  'mismatch-no-json': { en: 'it holds no valid JSON', ru: 'в ответе нет правильного JSON' },
  'mismatch-several': {
    en: 'it holds several different JSON values',
    ru: 'в ответе несколько разных значений JSON',
  },
  'mismatch-and': { en: '{first}; {next}', ru: '{first}; {next}' },
} as const satisfies Record<string, Advice>;
