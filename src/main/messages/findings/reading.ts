import type { FindingWording } from '../finding-wording.ts';

const correctPages = {
  en: 'Correct the pages, or read the whole file.',
  ru: 'Исправьте страницы или прочитайте файл целиком.',
  terminal: 'Correct --pages, or leave it out.',
} as const;

export const readingFindings = {
  'window-unknown': {
    severity: 'blocker',
    problem: {
      en: 'The context window of {model} is unknown, so there is no telling how much of the files it can read at once.',
      ru: 'Контекстное окно {model} неизвестно, поэтому нельзя понять, сколько текста она прочтёт за раз.',
    },
    remedy: {
      en: 'Enter its window in tokens.',
      ru: 'Укажите размер окна в токенах.',
      terminal: 'Set it with “reprise models set”, or give --reading passages with --passage-tokens.',
    },
  },
  'files-crowded-out': {
    severity: 'blocker',
    problem: {
      en: 'The task, the step’s text and its reply leave no room for even a part of the files in the context window of {model}, which is {window}.',
      ru: 'Задача, текст шага и ответ не оставляют места даже для части файлов в контекстном окне {model}: оно вмещает {window}.',
    },
    remedy: {
      en: 'Attach a long task as a file, lower max_tokens, or use a larger window.',
      ru: 'Приложите длинную задачу файлом, уменьшите max_tokens или увеличьте окно.',
    },
  },
  'pages-file-unknown': {
    severity: 'blocker',
    problem: {
      en: 'Pages are chosen of “{name}”, which is not among the run’s files ({files}).',
      ru: 'Выбраны страницы файла «{name}», но среди файлов запуска его нет ({files}).',
    },
    remedy: correctPages,
  },
  'pages-none': {
    severity: 'blocker',
    problem: {
      en: 'Pages are chosen of “{name}”, but only a PDF, a scan or slides have pages to choose.',
      ru: 'Выбраны страницы файла «{name}», но выбирать их можно только в PDF, сканах и презентациях.',
    },
    remedy: correctPages,
  },
  'pages-not-a-list': {
    severity: 'blocker',
    problem: {
      en: '“{list}” is not a list of pages of “{name}”, such as 1-20, 45.',
      ru: '«{list}» не похоже на список страниц файла «{name}», например 1-20, 45.',
    },
    remedy: correctPages,
  },
  'pages-not-there': {
    severity: 'blocker',
    problem: {
      en: '“{name}” has no page {page}: its pages are 1 to {count}.',
      ru: 'В файле «{name}» нет страницы {page}: есть с 1 по {count}.',
    },
    remedy: correctPages,
  },
  'passage-tokens-unused': {
    severity: 'warning',
    problem: {
      en: 'A limit is set for passages, but the files are not read by passages, so it does nothing.',
      ru: 'Задан предел для отрывков, но файлы читаются не по отрывкам, поэтому он не действует.',
    },
    remedy: {
      en: 'Read only the relevant passages, or clear the limit.',
      ru: 'Выберите чтение по отрывкам или уберите предел.',
      terminal: 'Add --reading passages, or leave out --passage-tokens.',
    },
  },
  'visible-file-unknown': {
    severity: 'warning',
    field: 'visible_files',
    problem: {
      en: 'The step is told to see “{name}”, but the run has no such file to show it.',
      ru: 'Шаг должен видеть файл «{name}», но у запуска нет такого файла для показа.',
    },
    remedy: {
      en: 'Attach the file, or change which files the step sees.',
      ru: 'Приложите файл или измените, какие файлы видит шаг.',
    },
  },
} as const satisfies Record<string, FindingWording>;
