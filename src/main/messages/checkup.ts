// What the check of the set-up says about each part.
import type { Advice, Wording } from './wording.ts';

const keySources = {
  store: { en: 'key from the key store', ru: 'ключ из хранилища' },
  memory: { en: 'key in memory', ru: 'ключ в памяти' },
  environment: { en: 'key from the environment', ru: 'ключ из окружения' },
  none: { en: 'no key', ru: 'без ключа' },
};

export const programUses = {
  python: {
    en: 'Python tools and skill scripts need it.',
    ru: 'Нужен инструментам на Python и скриптам навыков.',
  },
  npx: {
    en: 'MCP servers from npm need it. It comes with Node.js.',
    ru: 'Нужен MCP-серверам из npm. Входит в Node.js.',
  },
  uvx: {
    en: 'MCP servers from PyPI need it. It comes with uv.',
    ru: 'Нужен MCP-серверам из PyPI. Входит в uv.',
  },
  git: { en: 'Some skills are fetched with it.', ru: 'Нужен для загрузки некоторых навыков.' },
  docker: {
    en: 'run_python needs it, unless it uses the built-in sandbox.',
    ru: 'Нужен run_python, если тот работает не во встроенной песочнице.',
  },
};

export const checkupWords = {
  library: (home: string, chains: number, runs: number): Wording => ({
    en: `${home} (chains: ${chains}, runs: ${runs})`,
    ru: `${home} (цепочек: ${chains}, запусков: ${runs})`,
  }),
  damaged: (home: string, fault: string): Wording => ({
    en: `${home} is damaged. Restore a backup: ${fault}`,
    ru: `Библиотека в ${home} повреждена. Восстановите резервную копию: ${fault}`,
  }),
  noServer: {
    en: 'None is set up. Add one under Models.',
    ru: 'Не настроена. Добавьте сервер в разделе «Модели».',
    terminal: 'None is set up. Add one with “reprise models add”.',
  },
  noModel: (baseUrl: string): Advice => ({
    en: `No model is chosen at ${baseUrl}. Choose one under Models.`,
    ru: `Для ${baseUrl} не выбрана модель. Выберите её в разделе «Модели».`,
    terminal: `No model is chosen at ${baseUrl}. See “reprise models list”.`,
  }),
  model: (model: string, baseUrl: string, window: number | null, key: keyof typeof keySources): Wording => ({
    en: `${model} at ${baseUrl} (window ${window ?? 'unknown'}, ${keySources[key].en}).`,
    ru: `${model} на ${baseUrl} (окно ${window ?? 'неизвестно'}, ${keySources[key].ru}).`,
  }),
  proxy: (host: string): Wording => ({
    en: `The proxy is ${host}, unless NO_PROXY names the server.`,
    ru: `Используется прокси ${host}, если сервер не указан в NO_PROXY.`,
  }),
  keyStore: { en: 'The system’s key store answers.', ru: 'Системное хранилище ключей доступно.' },
  noKeyStore: (fault: string): Advice => ({
    en: 'A key lasts until Reprise closes, unless it is in an environment variable.',
    ru: 'Ключ хранится до закрытия Reprise, если он не задан в переменной окружения.',
    terminal: `Keep keys in environment variables (“reprise models edit --key-env”). ${fault}`,
  }),
};
