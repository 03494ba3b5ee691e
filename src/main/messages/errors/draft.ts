import type { Advice } from '../wording.ts';

export const draftErrors = {
  'draft-description-empty': {
    en: 'Say what the chain should do, in a sentence or two.',
    ru: 'Опишите в одном-двух предложениях, что должна делать цепочка.',
  },
  'draft-model-not-chosen': {
    en: 'Drafting needs a model, and none is chosen at {baseUrl}. Choose one in Settings.',
    ru: 'Для черновика нужна модель, а на сервере {baseUrl} она не выбрана. Выберите её в настройках.',
    terminal:
      'Drafting needs a model, and none is chosen at {baseUrl}. Choose one in Settings, or give --model.',
  },
  'draft-request-failed': {
    en: 'The request to {model} failed, so there is no draft. {cause}',
    ru: 'Запрос к модели {model} не удался, поэтому черновика нет. {cause}',
  },
  'draft-failed': {
    en: '{model} proposed no chain that could run in {attempts} attempts, and nothing was saved. Describe the steps more plainly, or try a stronger model. The faults of the last attempt:\n{faults}',
    ru: 'Модель {model} не предложила работоспособной цепочки (попыток: {attempts}), ничего не сохранено. Опишите шаги проще или выберите модель посильнее. Ошибки последней попытки:\n{faults}',
  },
  'draft-cancelled': {
    en: 'Drafting was cancelled, and nothing was saved.',
    ru: 'Составление черновика отменено, ничего не сохранено.',
  },
  'draft-too-long': {
    en: 'The reply was too long and was cut off.',
    ru: 'Ответ оказался слишком длинным и был оборван.',
    terminal: 'the reply was too long and was cut off. Keep it short.',
  },
  'draft-unnamed': { en: 'the chain has no name.', ru: 'у цепочки нет названия.' },
  'draft-condition-other': {
    en: 'step {step}: the condition is not a yes_no field of an extract step. Use one of: {conditions}.',
    ru: 'шаг {step}: условие должно быть полем «да или нет» из шага извлечения. Подходят: {conditions}.',
  },
  'draft-condition-none': {
    en: 'step {step}: the condition is not a yes_no field of an extract step. Add such a step before it.',
    ru: 'шаг {step}: условие должно быть полем «да или нет» из шага извлечения, а такого шага перед ним нет.',
  },
} as const satisfies Record<string, Advice>;
