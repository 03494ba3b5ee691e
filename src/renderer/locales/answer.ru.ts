import type { answer } from './answer.en.ts';
import type { Russian } from './translation.ts';

export const answerRu: Russian<typeof answer> = {
  title: 'Ответ',
  last: 'Последний результат до остановки',
  none: 'Запуск завершился без ответа.',
  files: 'Файлы',
  making: 'Как получен ответ',
  copy: 'Скопировать ответ',
  copied: 'Ответ скопирован',
  save: {
    label: 'Сохранить',
    docx: 'Сохранить для Word',
    xlsx: 'Сохранить для Excel',
    md: 'Сохранить как Markdown',
    json: 'Сохранить как JSON',
  },
  tally: {
    looking: 'Ищем источники…',
    failed: 'Поиск источников не удался. Повторить',
    files: 'В файлах найдено {{found, number}} из {{total, number}}',
    task: 'В задаче найдено {{found, number}} из {{total, number}}',
    both: 'В файлах и задаче найдено {{found, number}} из {{total, number}}',
    absent: 'Не найдено: {{total, number}}',
    elsewhere: 'На другой странице: {{total, number}}',
    meaning:
      'Числа, даты и цитаты. «Найдено» значит, что такое значение там есть, а не что утверждение верно.',
  },
  mark: {
    found: 'Найдено: {{place}}',
    elsewhere: 'На указанной странице нет, но найдено: {{place}}',
    absent: 'В файлах не найдено',
  },
  place: { task: 'задача', page: 'стр. {{page}}', slide: 'слайд {{page}}', row: 'строка {{row}}' },
  step: {
    next: 'Следующее значение',
    previous: 'Предыдущее значение',
    nextDoubtful: 'Следующее сомнительное значение',
  },
  panel: {
    label: 'Источник',
    close: 'Закрыть источник',
    position: '{{at, number}} из {{total, number}}',
    found: 'Найдено:',
    elsewhere: 'На указанной странице нет, но найдено:',
    recognised: 'Это скан, поэтому цифра могла быть распознана неверно.',
    absent: 'В файлах не найдено',
    absentValue:
      'Возможно, значение вычислено, записано иначе или выдумано. Проверьте его, прежде чем использовать.',
    absentWords: 'Возможно, это пересказ, перевод или выдумка. Проверьте эти слова, прежде чем цитировать.',
    pictures: 'На изображениях поиск идёт только по распознанному тексту.',
    ask: 'Спросить, откуда это',
  },
  ask: {
    title: 'Вопросы',
    label: 'Спросить об этом ответе',
    placeholder: 'Спросите об ответе или файлах…',
    send: 'Спросить',
    stop: 'Остановить ответ',
    waiting: 'Модель читает…',
    copy: 'Скопировать ответ на вопрос',
    fromPassages: 'По отрывкам, а не по всему тексту',
    settings: 'Настроить модель',
    whence: 'Откуда взято «{{value}}»?',
  },
};
