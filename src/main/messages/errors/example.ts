import type { Advice } from '../wording.ts';

export const exampleErrors = {
  'example-not-found': {
    en: 'The chain has no example “{id}”.',
    ru: 'У цепочки нет примера «{id}».',
    terminal: 'The chain has no example “{id}”. “reprise examples CHAIN” lists them.',
  },
  'example-expects-nothing': {
    en: 'An example needs an expected answer.',
    ru: 'У примера должен быть ожидаемый ответ.',
  },
  'example-run-unfinished': {
    en: 'That run did not succeed, so it has no answer to expect.',
    ru: 'Этот запуск не завершился успешно, поэтому взять ожидаемый ответ неоткуда.',
    terminal: 'That run did not succeed, so it has no answer to expect. Give one with --expected.',
  },
  'example-run-imported': {
    en: 'That run was imported without its task and files, so it cannot be repeated as an example.',
    ru: 'Этот запуск импортирован без задачи и файлов, поэтому сделать из него пример нельзя.',
  },
  'example-not-fields': {
    en: 'To be judged by its fields, the expected answer must be a JSON object with at least one field.',
    ru: 'Для сравнения по полям ожидаемый ответ должен быть объектом JSON хотя бы с одним полем.',
  },
  'example-pattern-invalid': {
    en: 'The expected answer is not a regular expression: {cause}',
    ru: 'Ожидаемый ответ не является регулярным выражением: {cause}',
  },
  'example-row-invalid': { en: 'Row {row}: {cause}', ru: 'Строка {row}: {cause}' },
  'example-column-missing': {
    en: 'The table has no expected answers. Head their column “expected”, or give a column to each field. Its columns are: {columns}.',
    ru: 'В таблице нет ожидаемых ответов. Назовите их столбец «ожидается» или заведите по столбцу на каждое поле. Её столбцы: {columns}.',
  },
  'example-tasks-missing': {
    en: 'It is not clear which column holds the tasks. Head it “task”. The table’s columns are: {columns}.',
    ru: 'Неясно, в каком столбце задачи. Назовите его «задача». Столбцы таблицы: {columns}.',
    terminal:
      'It is not clear which column holds the tasks. Name it with --column. The table’s columns are: {columns}.',
  },
  'example-task-empty': { en: 'The task is empty.', ru: 'Задача пуста.' },
  'example-columns-unused': {
    en: 'These columns were left out: {columns}.',
    ru: 'Эти столбцы не использованы: {columns}.',
  },
  'test-no-examples': {
    en: 'The chain has no examples to test.',
    ru: 'У цепочки нет примеров для теста.',
    terminal: 'The chain has no examples to test. “reprise examples add” adds them.',
  },
  'test-not-of-chain': {
    en: '“{test}” is not the id of one of this chain’s tests.',
    ru: 'У этой цепочки нет теста «{test}».',
  },

  // Why an example did not pass.
  'verdict-differs': { en: 'The answer is not the expected one.', ru: 'Ответ не совпадает с ожидаемым.' },
  'verdict-lacks-text': {
    en: 'The answer does not contain the expected text.',
    ru: 'В ответе нет ожидаемого текста.',
  },
  'verdict-no-match': {
    en: 'The answer does not match the pattern.',
    ru: 'Ответ не подходит под регулярное выражение.',
  },
  'verdict-no-fields': { en: 'The answer is not a JSON object.', ru: 'Ответ не является объектом JSON.' },
  'verdict-field-differs': {
    en: '“{name}” is {found}, not {expected}.',
    ru: 'В поле «{name}» {found}, а ожидалось {expected}.',
  },
  'verdict-field-missing': { en: 'The field “{name}” is missing.', ru: 'Нет поля «{name}».' },
  'verdict-unknown': {
    en: 'The answer could not be judged. {cause}',
    ru: 'Оценить ответ не удалось. {cause}',
  },
  'verdict-not-reached': {
    en: 'The test stopped before this was judged.',
    ru: 'Тест остановлен до проверки этого примера.',
  },

  // The judge's call is kept with the run, as a question about it.
  'judge-question': {
    en: 'Does the answer agree with the expected one?\n\n{expected}',
    ru: 'Согласуется ли ответ с ожидаемым?\n\n{expected}',
  },
  'judge-agrees': { en: 'Yes. {cause}', ru: 'Да. {cause}' },
  'judge-disagrees': { en: 'No. {cause}', ru: 'Нет. {cause}' },
} as const satisfies Record<string, Advice>;
