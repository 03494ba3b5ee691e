import type { scans } from './scans.en.ts';
import type { Russian } from './translation.ts';

export const scansRu: Russian<typeof scans> = {
  recognising: 'Распознаётся «{{name}}»',
  pagesDone: 'Готово страниц: {{done, number}} из {{total, number}}',
  recognise: 'Распознать',
  addRussian: 'Скачать русский (4 МБ)',
  otherLanguage: 'Языки',
  title: 'Языки сканов',
  hint: 'Сканы распознаются на этом компьютере, сразу на всех этих языках. Если изменить список, каждый скан будет распознан заново, когда понадобится.',
  addFile: 'Добавить из файла',
  download: 'Скачать',
  sources: {
    'built-in': 'Встроен',
    library: 'Установлен',
    TESSDATA_PREFIX: 'Найден в папке, указанной в TESSDATA_PREFIX',
    'not-installed': 'Не установлен. Файл размером 4 МБ скачивается из проекта Tesseract на GitHub.',
  },
  removeTitle: 'Убрать язык «{{name}}»?',
  removeQuestion:
    'Сканы на этом языке не будут читаться, пока вы не добавите его снова. В прошлых запусках текст сохранится.',
};
