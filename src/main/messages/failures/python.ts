// Faults of the templates, patterns and expressions that a chain writes in Python.
import type { Advice } from '../wording.ts';

export const pythonFailures = {
  'python-raised': { en: '{text}', ru: 'Ошибка Python: {text}' },
  'python-near': { en: '{cause}, at {near}', ru: '{cause}, рядом с {near}' },
  'python-not-run': {
    en: 'Reprise does not run this part of Python: {sample}',
    ru: 'Reprise не выполняет эту конструкцию Python: {sample}',
  },
  'python-value-too-large': {
    en: 'The expression builds a value that is too large to work out in time.',
    ru: 'Выражение строит слишком большое значение, его не вычислить за отведённое время.',
  },
  'pattern-not-matched': {
    en: 'The pattern could not be matched: {words}',
    ru: 'Не удалось применить регулярное выражение: {words}',
  },
  'format-no-value': {
    en: 'The template has no value for {field}. It can use: {offered}. Write {{ and }} for plain braces',
    ru: 'В шаблоне нет значения для {field}. Доступны: {offered}. Обычные фигурные скобки пишите как {{ и }}',
  },
  'format-none-offered': { en: 'none', ru: 'никакие' },
  'format-stray-brace': {
    en: 'The template has an unmatched brace. Write {{ and }} for plain braces',
    ru: 'В шаблоне непарная фигурная скобка. Обычные скобки пишите как {{ и }}',
  },
  'format-nothing-at': {
    en: "The template's value has nothing at [{key}]",
    ru: 'В значении шаблона нет элемента [{key}]',
  },
  'format-field-unnamed': {
    en: 'A field of the template needs a name',
    ru: 'У поля шаблона должно быть имя',
  },
  'format-lookup-wrong': {
    en: 'A template looks up with [key] or [0] only',
    ru: 'В шаблоне к элементу обращаются только через [key] или [0]',
  },
  'format-conversion-wrong': {
    en: 'A conversion is either !r or !s',
    ru: 'Преобразование бывает только !r или !s',
  },
  'format-spec-invalid': { en: 'The format is not valid', ru: 'Формат записан неверно' },
  'format-not-for-text': {
    en: 'The format does not apply to text',
    ru: 'Этот формат не подходит для текста',
  },
  'format-not-for-number': {
    en: 'The format does not apply to a number',
    ru: 'Этот формат не подходит для числа',
  },
  'format-not-for-fraction': {
    en: 'The format does not apply to a fraction',
    ru: 'Этот формат не подходит для дробного числа',
  },
  'format-not-for-integer': {
    en: 'The format does not apply to a whole number',
    ru: 'Этот формат не подходит для целого числа',
  },
  'format-not-for-structure': {
    en: 'The format does not apply to null, a list or an object',
    ru: 'Этот формат не подходит для null, списка или объекта',
  },
} as const satisfies Record<string, Advice>;
