import type { Wording } from '../wording.ts';

export const engineNotes = {
  'eager-in-waves': {
    en: 'This chain runs in waves, not eagerly, because of {cause}.',
    ru: 'Цепочка выполняется волнами, а не по готовности шагов. Причина: {cause}.',
  },
  'metric-left-out': {
    en: 'The metric “{name}” was left out: {reason}',
    ru: 'Метрика «{name}» пропущена: {reason}',
  },
  'rerun-prompt-changed': {
    en: 'This step was not reused, because its prompt or model settings have changed.',
    ru: 'Шаг выполнен заново: изменился его запрос или настройки модели.',
  },
  'rerun-call-changed': {
    en: 'This step was not reused, because its call to “{name}” has changed.',
    ru: 'Шаг выполнен заново: изменился его вызов «{name}».',
  },
  'rerun-result-changed': {
    en: 'This step was not reused, because what it reads or how it is defined has changed.',
    ru: 'Шаг выполнен заново: изменились его входные данные или определение.',
  },
  'call-repeated': {
    en: 'The call to “{name}” had started when the run stopped, and may have had its effect. It is being made again.',
    ru: 'Вызов «{name}» был начат до остановки и мог успеть подействовать. Он выполняется повторно.',
  },
} as const satisfies Record<string, Wording>;
