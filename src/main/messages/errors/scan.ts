import type { Advice } from '../wording.ts';

export const scanErrors = {
  'document-scanned': {
    en: 'This is a scan in which no text could be recognised (languages tried: {languages}). Add its language in Settings, or scan it more clearly.',
    ru: 'Это скан, в котором не удалось распознать текст (языки распознавания: {languages}). Добавьте его язык в настройках или отсканируйте документ чётче.',
    terminal:
      'This is a scan in which no text could be recognised (languages tried: {languages}). Add its language with `reprise languages`, or scan it more clearly.',
  },
  'scan-cancelled': {
    en: 'Recognition was cancelled. The finished pages are kept, and it goes on from there next time.',
    ru: 'Распознавание отменено. Готовые страницы сохранены, и в следующий раз оно продолжится с того же места.',
  },
  'scan-language-invalid': {
    en: '{name} is not a language for recognition. Choose a Tesseract file with a name such as deu.traineddata.',
    ru: '{name} не является файлом языка для распознавания. Выберите файл Tesseract с именем вида deu.traineddata.',
  },
  'scan-language-built-in': {
    en: 'English is built in, and needs no file.',
    ru: 'Английский язык встроен, файл для него не нужен.',
  },
  'scan-language-not-added': {
    en: 'The language “{code}” was not added to this library, so it cannot be removed here.',
    ru: 'Язык «{code}» не был добавлен в эту библиотеку, поэтому удалить его здесь нельзя.',
  },
  'scan-language-not-offered': {
    en: 'There is no download for “{code}”, only for: {offered}. Add that language from its .traineddata file.',
    ru: 'Язык «{code}» скачать нельзя, доступны только: {offered}. Добавьте его из файла .traineddata.',
  },
  'scan-language-not-downloaded': {
    en: 'The language could not be downloaded from {url} ({cause}). Try again, or add it from a file.',
    ru: 'Не удалось скачать язык с {url} ({cause}). Повторите попытку или добавьте его из файла.',
  },
  'scan-language-altered': {
    en: 'What came from {url} is not the expected file, so it was not kept. Try again, or add the language from a file.',
    ru: 'С {url} получен не тот файл, который ожидался, поэтому он не сохранён. Повторите попытку или добавьте язык из файла.',
  },
} as const satisfies Record<string, Advice>;
