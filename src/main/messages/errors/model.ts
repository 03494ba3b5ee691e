import type { Advice } from '../wording.ts';

export const modelErrors = {
  'base-url-invalid': {
    en: 'The base URL of the model server must be an address such as http://localhost:11434/v1, with no user name or password in it.',
    ru: 'Базовый URL сервера моделей должен быть адресом вида http://localhost:11434/v1, без имени пользователя и пароля.',
  },
  'base-url-needed': {
    en: '“{name}” is not a preset ({presets}), so it needs a base URL.',
    ru: '«{name}» нет среди готовых настроек ({presets}), поэтому нужен базовый URL.',
  },
  'endpoint-unknown': {
    en: 'There is no server named “{name}”. The saved ones are in Settings.',
    ru: 'Сервера «{name}» нет. Сохранённые серверы показаны в настройках.',
    terminal: 'There is no endpoint named “{name}”. Settings and “reprise models” list the saved ones.',
  },
  'endpoint-exists': {
    en: 'There is already an endpoint named “{name}”. Change that one, or choose another name.',
    ru: 'Подключение «{name}» уже есть. Измените его или выберите другое имя.',
  },
  'endpoint-unnamed': { en: 'Give the endpoint a name.', ru: 'Дайте подключению имя.' },
  'key-variable-invalid': {
    en: 'Give the name of the variable, such as MY_API_KEY, and not the key itself.',
    ru: 'Укажите имя переменной, например MY_API_KEY, а не сам ключ.',
  },
  'endpoint-failed': { en: '{cause}', ru: 'Не удалось получить список моделей. {cause}' },
  'model-not-set-up': {
    en: 'No model is set up. Choose one in Settings.',
    ru: 'Модель не настроена. Выберите её в настройках.',
    terminal: 'No model is set up. Choose one in Settings, or run “reprise models add”.',
  },
  'price-incomplete': {
    en: 'A price needs both its input and its output part, in US dollars for a million tokens.',
    ru: 'Для цены нужны обе части, входная и выходная, в долларах США за миллион токенов.',
  },
  'key-invalid': {
    en: 'The key is empty, or holds a character that no key has, such as a line break or a Cyrillic letter. Copy it again.',
    ru: 'Ключ пуст или содержит недопустимый знак, например перенос строки или кириллическую букву. Скопируйте его заново.',
  },
  'key-too-long': {
    en: 'The key has {length} characters, and the Windows key store holds at most {most}. Put it in an environment variable, and name that variable for the endpoint.',
    ru: 'Ключ слишком длинный (знаков: {length}): хранилище Windows вмещает не больше {most}. Положите его в переменную окружения и укажите её для подключения.',
  },
  'header-invalid': {
    en: 'Header {number} cannot be sent. Write it as “X-Team: legal”, in Latin letters, and give each name once. Host, Connection and the Content headers are Reprise’s own.',
    ru: 'Заголовок № {number} нельзя отправить. Запишите его в виде «X-Team: legal», латиницей, не повторяя имён. Заголовки Host, Connection и Content задаёт сам Reprise.',
  },
  'header-secret': {
    en: 'The header {name} seems to hold a secret, and secrets are not saved in the library. In its place write $KEY for the endpoint’s key, or $NAME for an environment variable.',
    ru: 'Похоже, в заголовке {name} секрет, а секреты в библиотеке не хранятся. Напишите вместо него $KEY (ключ подключения) или $NAME (переменная окружения).',
  },
  'header-unfilled': {
    en: 'The header {name} needs {variable}, which is not set or holds a character that a header cannot have.',
    ru: 'Для заголовка {name} нужно значение {variable}, но оно не задано или содержит недопустимый знак.',
  },
  'preset-unknown': {
    en: '“{name}” is not a preset ({presets}).',
    ru: '«{name}» нет среди готовых настроек ({presets}).',
  },
  'own-address-needed': {
    en: '{label} needs the address of your own resource, such as {example}.',
    ru: 'Для {label} нужен адрес вашего ресурса, например {example}.',
    terminal: '{label} needs the address of your own resource: give --base-url {example}.',
  },
  'folder-needed': {
    en: 'YandexGPT needs the ID of your Yandex Cloud folder, in Latin letters and digits.',
    ru: 'Для YandexGPT нужен идентификатор каталога Yandex Cloud из латинских букв и цифр.',
    terminal:
      'YandexGPT needs the ID of your Yandex Cloud folder, in Latin letters and digits: give --folder.',
  },
  'key-store-unavailable': {
    en: 'The system’s key store is not available ({reason}). Put the key in an environment variable and name that variable for the endpoint, or keep the key in the app’s memory until it closes.',
    ru: 'Системное хранилище ключей недоступно ({reason}). Положите ключ в переменную окружения и укажите её для подключения или оставьте ключ в памяти приложения до его закрытия.',
  },
  'proxy-unusable': {
    en: 'The proxy {proxy} cannot be used. Reprise works with http://, https:// and socks5:// proxies.',
    ru: 'Прокси {proxy} использовать нельзя. Reprise работает с прокси http://, https:// и socks5://.',
  },
  'ca-file-unreadable': {
    en: 'The CA file {path} cannot be read: {reason}',
    ru: 'Не удаётся прочитать файл сертификатов {path}: {reason}',
  },
  'ca-file-invalid': {
    en: '{path} holds no certificate in PEM form. Export the certificate as PEM (Base64).',
    ru: 'В {path} нет сертификата в формате PEM. Экспортируйте сертификат как PEM (Base64).',
  },
} as const satisfies Record<string, Advice>;
