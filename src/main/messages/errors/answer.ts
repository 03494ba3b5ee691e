import type { Advice } from '../wording.ts';

export const answerErrors = {
  'answer-missing': {
    en: 'The run {run} gave no answer, so there is nothing to save.',
    ru: 'Запуск {run} не дал ответа, сохранять нечего.',
  },
  'answer-file-unnamed': {
    en: 'A Word or Excel file cannot be printed. Give it a name.',
    ru: 'Файл Word или Excel нельзя вывести на экран. Укажите имя файла.',
    terminal: 'A Word or Excel file cannot be printed. Give it a name with --out.',
  },
  'question-empty': { en: 'Type a question first.', ru: 'Сначала введите вопрос.' },
  'question-model-not-chosen': {
    en: 'A question needs a model, and none is chosen at {baseUrl}. Choose one in Settings.',
    ru: 'Для вопроса нужна модель, а на сервере {baseUrl} она не выбрана. Выберите её в настройках.',
    terminal:
      'A question needs a model, and none is chosen at {baseUrl}. Choose one in Settings, or give --model.',
  },
  'question-too-long': {
    en: 'The question leaves no room for the run in the model’s window. Shorten it, or choose a model with a larger window.',
    ru: 'Вопрос не оставляет в окне модели места для самого запуска. Сократите его или выберите модель с окном побольше.',
  },
  'question-failed': {
    en: 'The question got no reply. {cause}',
    ru: 'Ответить на вопрос не удалось. {cause}',
  },
  'question-cancelled': {
    en: 'The question was cancelled, and is not kept.',
    ru: 'Вопрос отменён и не сохранён.',
  },
} as const satisfies Record<string, Advice>;
