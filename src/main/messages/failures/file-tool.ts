// Why a tool that reads the attached files gave no text. An agent's model reads these too.
import type { Advice } from '../wording.ts';

export const fileToolFailures = {
  'no-files-to-read': {
    en: 'This step has no attached document to read.',
    ru: 'У этого шага нет приложенных документов.',
  },
  'no-such-attached-file': {
    en: 'No attached file is called “{name}”. These are attached: {names}.',
    ru: 'Приложенного файла «{name}» нет. Приложены: {names}.',
  },
  'attached-file-ambiguous': {
    en: 'Give the exact name of one of these files as “path”: {names}.',
    ru: 'Укажите в «path» точное имя одного из файлов: {names}.',
  },
  'attached-file-is-picture': {
    en: '“{name}” is a picture, and has no text to read.',
    ru: '«{name}» — изображение, текста в нём нет.',
  },
  'attached-file-has-no-pages': {
    en: '“{name}” has no pages. Read it by offset.',
    ru: 'В файле «{name}» нет страниц. Читайте его по смещению (offset).',
  },
  'attached-pages-unknown': {
    en: '“{list}” is not a list of the pages of “{name}”, which are {pages}.',
    ru: '«{list}» — не список страниц файла «{name}». Его страницы: {pages}.',
  },
  'offset-past-end': {
    en: 'The offset is past the end of the text, which has {length} characters.',
    ru: 'Смещение выходит за конец текста. Символов в нём: {length}.',
  },
  'argument-not-whole': {
    en: 'The argument "{name}" must be a whole number, {least} or more.',
    ru: 'Аргумент «{name}» должен быть целым числом не меньше {least}.',
  },
} as const satisfies Record<string, Advice>;
