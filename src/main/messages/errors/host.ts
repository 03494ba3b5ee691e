import type { Wording } from '../wording.ts';

export const hostErrors = {
  'port-unavailable': {
    en: 'Port {port} cannot be used ({reason}). Choose another with --port, or leave it out to take a free one.',
    ru: 'Порт {port} недоступен ({reason}). Укажите другой через --port или не указывайте его, чтобы занять свободный.',
  },
  'api-needs-newer-node': {
    en: 'Running a chain needs Node {needed} or later, and this is {found}. Upgrade Node, or start your program with “npx node”, which finds the copy installed with Reprise.',
    ru: 'Для запуска цепочек нужен Node {needed} или новее, а сейчас работает {found}. Обновите Node или запустите программу через «npx node»: эта копия установлена вместе с Reprise.',
  },
  'context-files-unusable': {
    en: 'Not every file of the chain can be used:\n{causes}',
    ru: 'Не все файлы цепочки можно использовать:\n{causes}',
  },
} as const satisfies Record<string, Wording>;
