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
  'ticks-not-saved': {
    en: 'The file does not say which of its boxes are ticked, so each is given as [?]. Attach the original form.',
    ru: 'В файле не сохранено, какие флажки отмечены, поэтому каждый передан как [?]. Прикрепите исходную форму.',
  },
  'cell-marks-not-read': {
    en: 'Some cells have struck, raised or lowered text that was read as ordinary text. Check the values that depend on it.',
    ru: 'В некоторых ячейках есть зачёркнутый, надстрочный или подстрочный текст, прочитанный как обычный. Проверьте эти значения.',
  },
  'symbols-not-read': {
    en: 'Some signs are set in a symbol font and could not be read. Check the text for missing signs.',
    ru: 'Некоторые знаки набраны символьным шрифтом, и прочитать их не удалось. Проверьте, не пропали ли они из текста.',
  },
  'document-partly-read': {
    en: 'The document holds something that could not be read, such as an embedded equation, chart or file.',
    ru: 'Часть документа прочитать не удалось: например, встроенную формулу, диаграмму или файл.',
  },
  'attachment-not-read': {
    en: 'The attachment “{name}” could not be read. Save it from the mail and attach it by itself.',
    ru: 'Вложение «{name}» прочитать не удалось. Сохраните его из письма и прикрепите отдельно.',
  },
  'attachment-has-warnings': {
    en: 'The next warnings are about the attachment “{name}”.',
    ru: 'Следующие предупреждения относятся к вложению «{name}».',
  },
} as const satisfies Record<string, Wording>;
