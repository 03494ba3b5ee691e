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
} as const satisfies Record<string, Advice>;
