import type { Advice } from '../wording.ts';

export const runErrors = {
  'run-not-found': {
    en: 'There is no run “{run}” in this library. Look it up in the list of runs.',
    ru: 'В библиотеке нет запуска «{run}». Найдите его в списке запусков.',
  },
  'run-ambiguous': {
    en: 'More than one run starts with “{run}”, such as {first} and {second}. Give more of the id.',
    ru: 'С «{run}» начинается несколько запусков, например {first} и {second}. Укажите идентификатор полнее.',
  },
  'run-in-bin': {
    en: 'The run {run} is in the bin. Restore it first.',
    ru: 'Запуск {run} находится в корзине. Сначала восстановите его.',
  },
  'run-blocked': {
    en: 'The run was not started:\n{blockers}',
    ru: 'Запуск не начат:\n{blockers}',
  },
  'run-called-off': {
    en: 'Cancelled before anything ran.',
    ru: 'Отменено до начала выполнения.',
  },
  'run-still-going': {
    en: 'The run {run} is still going. Wait for it to end, or cancel it first.',
    ru: 'Запуск {run} ещё выполняется. Дождитесь окончания или сначала отмените его.',
  },
  'run-elsewhere': {
    en: 'The run {run} belongs to another Reprise process, which does not respond. Control it from there.',
    ru: 'Запуск {run} выполняет другой процесс Reprise, и тот не отвечает. Управляйте запуском оттуда.',
  },
  'run-asks-nothing': {
    en: 'The run {run} is not waiting for that answer.',
    ru: 'Запуск {run} не ждёт этого ответа.',
  },
  'run-asks-several': {
    en: 'Several questions are open. Say which one this answers:\n{questions}',
    ru: 'Открыто несколько вопросов. Укажите, на какой из них это ответ:\n{questions}',
    terminal: 'Several questions are open. Name one with --question:\n{questions}',
  },
  'run-already-succeeded': {
    en: 'The run {run} succeeded, so there is nothing to resume. Rerun it instead.',
    ru: 'Запуск {run} завершился успешно, продолжать нечего. Его можно повторить.',
  },
  'run-reached-end': {
    en: 'The run {run} went on to its end, so there is nothing to resume. Rerun it from step {step}, which failed.',
    ru: 'Запуск {run} дошёл до конца, продолжать нечего. Повторите его с шага {step}, где произошла ошибка.',
  },
  'run-imported': {
    en: 'The run {run} was imported as a result, without the log that resuming needs. It can only be read or run again.',
    ru: 'Запуск {run} импортирован без журнала, который нужен для продолжения. Его можно только просмотреть или повторить.',
  },
  'run-has-no-inputs': {
    en: 'The run {run} was imported without its steps, files and whole task, so it cannot be repeated. Run the chain “{chain}” instead.',
    ru: 'Запуск {run} импортирован без шагов, файлов и полного текста задачи, поэтому повторить его нельзя. Запустите цепочку «{chain}».',
  },
  'run-has-no-chain': {
    en: 'The run {run} was imported without its chain, so it cannot be run again. Import the chain and run that.',
    ru: 'Запуск {run} импортирован без цепочки, поэтому повторить его нельзя. Импортируйте цепочку и запустите её.',
  },
  'run-chain-gone': {
    en: 'The chain “{chain}” is no longer in the library, so it has no latest version. Run it again as it was.',
    ru: 'Цепочки «{chain}» больше нет в библиотеке, а значит, нет и её последней версии. Повторите запуск в прежнем виде.',
  },
  'run-step-unknown': {
    en: 'There is no step {step} here. The steps are: {steps}.',
    ru: 'Шага {step} здесь нет. Есть шаги: {steps}.',
  },
  'run-file-unknown': {
    en: 'This run has no such file.',
    ru: 'В этом запуске нет такого файла.',
  },
  'run-app-closing': {
    en: 'Reprise is closing, so the run was not started.',
    ru: 'Reprise завершает работу, поэтому запуск не начат.',
  },
  'question-not-open': {
    en: 'This question is no longer open: it was answered, or its time ran out.',
    ru: 'Вопрос уже закрыт: на него ответили или время истекло.',
  },
  'answer-wrong-length': {
    en: 'The answer must have from {min} to {max} characters.',
    ru: 'Длина ответа должна быть от {min} до {max} символов.',
  },
  'batch-not-found': {
    en: 'No one batch has an id that starts with “{batch}”. Look it up in the list of batches.',
    ru: 'Не нашлось единственного пакета, идентификатор которого начинается с «{batch}». Найдите его в списке пакетов.',
  },
  'batch-still-going': {
    en: 'The batch {batch} is still going. Wait for it to end, or stop it first.',
    ru: 'Пакет {batch} ещё выполняется. Дождитесь окончания или сначала остановите его.',
  },
  'batch-elsewhere': {
    en: 'The batch {batch} belongs to another Reprise process, such as a command in a terminal. Stop it from there.',
    ru: 'Пакет {batch} выполняет другой процесс Reprise, например команда в терминале. Остановите его там.',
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
    en: '“{name}” is a spreadsheet, not CSV. Save its sheet of tasks as CSV.',
    ru: '«{name}» — электронная таблица, а не CSV. Сохраните лист с задачами в формате CSV.',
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
