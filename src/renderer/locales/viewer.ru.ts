import type { Russian } from './translation.ts';
import type { viewer } from './viewer.en.ts';

export const viewerRu: Russian<typeof viewer> = {
  view: 'Вид',
  pages: 'Страницы',
  text: 'Текст для модели',
  page: 'Страница',
  slide: 'Слайд',
  ofAll: 'из {{all, number}}',
  goTo: 'Перейти',
  beginning: 'Начало',
  notes: 'Примечания',
  zoomIn: 'Увеличить',
  zoomOut: 'Уменьшить',
  find: 'Найти в документе',
  findShort: 'Найти',
  match: '{{number, number}} из {{all, number}}',
  matchOfMany: '{{number, number}} из первых {{all, number}}',
  noMatches: 'Не найдено',
  previous: 'Предыдущее совпадение',
  next: 'Следующее совпадение',
  recognised: 'Распознано со скана: цифры могут быть неверны',
  unread: 'Скан, ещё не распознан',
  empty: 'В этом файле нет текста',
  notDrawn: 'Эту страницу не удаётся показать',
  notMarked: 'Отметить фрагмент на странице не удалось. Он отмечен в режиме «Текст для модели».',
  readAnew:
    'Файл прочитан заново, чтобы найти страницы, поэтому текст отличается от того, что получила модель.',
  given: 'Это текст, который получила модель.',
  showGiven: 'Показать текст запуска',
  showReadAnew: 'Прочитать заново',
};
