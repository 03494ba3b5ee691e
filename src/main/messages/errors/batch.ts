import type { Advice } from '../wording.ts';

export const batchErrors = {
  'batch-not-found': {
    en: 'No batch has an id that starts with “{batch}”. Look it up in the list of batches.',
    ru: 'Нет пакета, идентификатор которого начинается с «{batch}». Найдите его в списке пакетов.',
  },
  'batch-ambiguous': {
    en: 'More than one batch starts with “{batch}”, such as {first} and {second}. Give more of the id.',
    ru: 'С «{batch}» начинается несколько пакетов, например {first} и {second}. Укажите идентификатор полнее.',
  },
  'batch-no-folder': {
    en: 'The batch {batch} was not made from a folder on this computer, so there is nothing to look through for new files.',
    ru: 'Пакет {batch} создан не из папки на этом компьютере, поэтому новые файлы искать негде.',
  },
  'batch-item-changed': {
    en: 'This row has been run again since it was shown. Look at its new answer first.',
    ru: 'Эту строку уже запустили заново. Сначала посмотрите её новый ответ.',
  },
  'batch-still-going': {
    en: 'The batch {batch} is still going. Wait for it to end, or stop it first.',
    ru: 'Пакет {batch} ещё выполняется. Дождитесь окончания или сначала остановите его.',
  },
  'batch-elsewhere': {
    en: 'The batch {batch} belongs to another Reprise process, which does not answer. Stop it from there.',
    ru: 'Пакет {batch} выполняет другой процесс Reprise, и он не отвечает. Остановите пакет там.',
  },
  'batch-format-unknown': {
    en: 'The table cannot be written as {path}. End the name with .xlsx or .csv.',
    ru: 'Таблицу нельзя сохранить как {path}. Имя должно оканчиваться на .xlsx или .csv.',
  },
  'batch-not-a-folder': {
    en: '{folder} is not a folder. Choose the folder that holds the files.',
    ru: '{folder} — не папка. Выберите папку, в которой лежат файлы.',
  },
  'batch-no-files': {
    en: 'There are no files to run on. Hidden files and subfolders do not count.',
    ru: 'Нет файлов для обработки. Скрытые файлы и вложенные папки не учитываются.',
  },
  'batch-no-rows': {
    en: 'The table has no tasks. Put one in each row, below a heading such as “task”.',
    ru: 'В таблице нет задач. Запишите по одной в каждой строке под заголовком «задача».',
  },
  'batch-too-large': {
    en: 'A batch can have up to {limit} items, and this one has {count}. Split it.',
    ru: 'В пакете может быть не больше {limit} элементов, а здесь их {count}. Разбейте его на части.',
  },
  'batch-task-empty': { en: 'This row has no task.', ru: 'В этой строке нет задачи.' },
  'table-not-csv': {
    en: '“{name}” is not a table that Reprise reads. Save its tasks as CSV, .xlsx or .ods.',
    ru: '«{name}» — не таблица, которую читает Reprise. Сохраните задачи в формате CSV, .xlsx или .ods.',
  },
  'table-has-no-sheets': {
    en: '“{name}” is not a workbook, so it has no sheets to choose from.',
    ru: '«{name}» — не книга с листами, поэтому выбирать лист не из чего.',
  },
  'table-sheet-unknown': {
    en: 'It is not clear which sheet holds the tasks. Choose one of these: {list}.',
    ru: 'Непонятно, на каком листе задачи. Выберите один из этих: {list}.',
    terminal: 'It is not clear which sheet holds the tasks. The sheets are: {list}. Choose one with --sheet.',
  },
  'table-column-needed': {
    en: 'The table has several columns and no header. Choose the one with the tasks: {columns}.',
    ru: 'В таблице несколько столбцов и нет заголовка. Выберите столбец с задачами: {columns}.',
    terminal:
      'The table has several columns and no header. Its first row is: {columns}. Choose the one with the tasks by its number (--column).',
  },
  'table-quote-open': {
    en: 'A quotation mark in row {row} of the table is never closed. Close it, or save the table again from a spreadsheet.',
    ru: 'В строке {row} таблицы не закрыта кавычка. Закройте её или заново сохраните таблицу из редактора таблиц.',
  },
  'table-row-too-wide': {
    en: 'Row {row} of the table has more cells than the {columns} of its header. Put quotation marks around a text that holds the separator.',
    ru: 'В строке {row} таблицы больше ячеек, чем в заголовке ({columns}). Заключите в кавычки текст, в котором встречается разделитель.',
  },
  'table-column-unknown': {
    en: 'It is not clear which column holds the tasks. Choose one of these: {columns}.',
    ru: 'Непонятно, в каком столбце задачи. Выберите один из этих: {columns}.',
    terminal:
      'It is not clear which column holds the tasks. The columns are: {columns}. Choose one by its heading or number (--column), or say that there is no header (--no-header).',
  },
} as const satisfies Record<string, Advice>;
