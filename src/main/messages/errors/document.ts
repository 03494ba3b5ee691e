import type { Wording } from '../wording.ts';

export const documentErrors = {
  'document-locked': {
    en: 'This document has a password: open it and save a copy without one.',
    ru: 'Документ защищён паролем: откройте его и сохраните копию без пароля.',
  },
  'document-damaged': {
    en: 'This file is damaged or cut off: download or save it again.',
    ru: 'Файл повреждён или получен не полностью: скачайте или сохраните его заново.',
  },
  'document-closed': {
    en: 'This document is no longer open. Open it again.',
    ru: 'Документ уже закрыт. Откройте его заново.',
  },
  'document-old-format': {
    en: 'This file is in the {format} format, which cannot be read: open it and save it as {extension}.',
    ru: 'Формат {format} не поддерживается: откройте файл и сохраните его как {extension}.',
  },
  'document-archive': {
    en: 'This is an archive, which is not supported as a document: unpack it and attach the files inside.',
    ru: 'Это архив, а не документ: распакуйте его и прикрепите нужные файлы.',
  },
  'document-binary': {
    en: 'This is an unsupported binary file: save it as text, PDF, .docx, .xlsx, .pptx or a PNG or JPEG picture.',
    ru: 'Это двоичный файл неподдерживаемого типа: сохраните его как текст, PDF, .docx, .xlsx, .pptx или изображение PNG либо JPEG.',
  },
  'document-too-large': {
    en: 'This file is too large, over the limit of {megabytes} MB: split it into smaller files.',
    ru: 'Файл больше допустимых {megabytes} МБ: разделите его на части.',
  },
  'picture-too-large': {
    en: 'This picture is too large, over the limit of {megabytes} MB: save a smaller copy.',
    ru: 'Изображение больше допустимых {megabytes} МБ: сохраните уменьшенную копию.',
  },
  'document-unpacks-too-large': {
    en: 'This document is too large once unpacked, over the limit of {gigabytes} GB: split it into smaller files.',
    ru: 'В распакованном виде документ больше допустимого ({gigabytes} ГБ): разделите его на части.',
  },
  'document-too-long': {
    en: 'This document is too large, over the limit of {millions} million characters: split it into smaller files.',
    ru: 'В документе больше допустимых {millions} млн знаков: разделите его на части.',
  },
  'document-too-slow': {
    en: 'Reading this document took longer than the limit of {minutes} minutes: split it into smaller files.',
    ru: 'Чтение документа заняло больше допустимых {minutes} минут: разделите его на части.',
  },
  'document-out-of-memory': {
    en: 'Reading this document needs more memory than the limit of {gigabytes} GB: split it into smaller files.',
    ru: 'Для чтения документа нужно больше допустимых {gigabytes} ГБ памяти: разделите его на части.',
  },
  'encoding-unknown': {
    en: 'There is no encoding called “{encoding}”: use a name such as utf-8, windows-1251, koi8-r or cp866.',
    ru: 'Кодировка «{encoding}» неизвестна: укажите, например, utf-8, windows-1251, koi8-r или cp866.',
  },
  'path-not-found': {
    en: 'There is nothing at {path}: check the path.',
    ru: 'По пути {path} ничего нет: проверьте путь.',
  },
  'path-not-a-file': {
    en: '{path} is a folder or a device: name a file.',
    ru: '{path} — это папка или устройство: укажите файл.',
  },
  'path-unreadable': {
    en: '{path} cannot be opened ({cause}): check its permissions, and that no other program holds it.',
    ru: 'Не удаётся открыть {path} ({cause}): проверьте права доступа и не занят ли файл другой программой.',
  },
} as const satisfies Record<string, Wording>;
