import type { Wording } from '../wording.ts';

export const hostErrors = {
  'port-unavailable': {
    en: 'Port {port} cannot be used ({reason}). Choose another with --port, or leave it out to take a free one.',
    ru: 'Порт {port} недоступен ({reason}). Укажите другой через --port или не указывайте его, чтобы занять свободный.',
  },
} as const satisfies Record<string, Wording>;
