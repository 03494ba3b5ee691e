import type { Wording } from '../wording.ts';

export const documentNotes = {
  'document-empty': { en: 'The file is empty: it holds no text.', ru: 'Файл пуст: в нём нет текста.' },
  'encoding-guessed': {
    en: 'The encoding was guessed to be {encoding}. If the text looks wrong, choose another.',
    ru: 'Кодировка определена автоматически: {encoding}. Если текст нечитаем, выберите другую.',
  },
  'encoding-misfits': {
    en: 'Some bytes are not valid in the encoding {encoding} and were replaced. If the text looks wrong, choose another.',
    ru: 'Часть байтов недопустима в кодировке {encoding} и заменена. Если текст нечитаем, выберите другую.',
  },
  'pages-without-text': {
    en: 'Pages with no text, which may be scans that need OCR: {pages}.',
    ru: 'Страницы без текста (возможно, сканы, которые нужно распознать): {pages}.',
  },
  'tracked-changes': {
    en: 'The document has tracked changes. It was read as if all of them were accepted.',
    ru: 'В документе есть исправления. Он прочитан так, как если бы все они были приняты.',
  },
  'formulas-without-value': {
    en: 'Formulas with no saved value are given as written ({count} in all). Open the file in a spreadsheet program and save it to get their results.',
    ru: 'Формулы без сохранённого значения переданы как есть (всего {count}). Чтобы получить результаты, откройте файл в табличном редакторе и сохраните его.',
  },
} as const satisfies Record<string, Wording>;
