import type { Wording } from '../wording.ts';

export const scanNotes = {
  'pages-to-recognise': {
    en: 'Scanned pages, whose text will be recognised before a run uses it: {pages}.',
    ru: 'Отсканированные страницы, текст которых будет распознан перед запуском: {pages}.',
  },
  'pages-recognised': {
    en: 'Pages recognised from a picture (OCR): {pages}. A digit or a word can be wrong, so check what matters against the original.',
    ru: 'Страницы, распознанные по изображению (OCR): {pages}. В цифрах и словах возможны ошибки, поэтому сверяйте важное с оригиналом.',
  },
  'pages-poorly-recognised': {
    en: 'Pages that were recognised poorly: {pages}. The scan may be blurred, or in a language other than these: {languages}.',
    ru: 'Страницы, распознанные плохо: {pages}. Возможно, скан нечёткий или его языка нет среди установленных: {languages}.',
  },
  'pages-unreadable': {
    en: 'Pages with a picture in which no text could be recognised: {pages}. Languages tried: {languages}.',
    ru: 'Страницы с изображением, на котором не удалось распознать текст: {pages}. Языки распознавания: {languages}.',
  },
  'pages-with-unknown-signs': {
    en: 'Pages with signs that their font does not name, which are shown as □: {pages}.',
    ru: 'Страницы со знаками, которые не удалось определить по шрифту (они заменены на □): {pages}.',
  },
} as const satisfies Record<string, Wording>;
