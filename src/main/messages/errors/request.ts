// What can go wrong with a request to a model server. A server's or the system's own words are quoted as they came.
import type { Advice } from '../wording.ts';

export const requestErrors = {
  verbatim: { en: '{text}', ru: '{text}' },
  'with-advice': { en: '{cause}\n{advice}', ru: '{cause}\n{advice}' },
  'server-answered': { en: 'The model server answered {status}.', ru: 'Сервер моделей ответил {status}.' },
  'server-said': {
    en: 'The model server answered {status}: {words}',
    ru: 'Сервер моделей ответил {status}: {words}',
  },
  'server-no-connection': {
    en: 'There is no connection to the model server at {baseUrl}: {reason}',
    ru: 'Нет соединения с сервером моделей {baseUrl}: {reason}',
  },
  'server-silent': {
    en: '{baseUrl} did not answer within {seconds} s.',
    ru: 'Сервер {baseUrl} не ответил за {seconds} с.',
  },
  'server-not-started': {
    en: 'Start the server on this computer, or correct the port in its address.',
    ru: 'Запустите сервер на этом компьютере или исправьте порт в его адресе.',
  },
  'server-no-list': {
    en: '{baseUrl} gave no list of models.',
    ru: 'По адресу {baseUrl} нет списка моделей.',
  },
  'server-long-wait': {
    en: 'It asks for a wait of {seconds} s. Resume the run after {time}.',
    ru: 'Он просит подождать {seconds} с. Продолжите запуск после {time}.',
  },
  'server-no-key': { en: 'No key is saved or given for {baseUrl}.', ru: 'Для {baseUrl} не указан ключ.' },
  'server-no-version': {
    en: 'A base URL usually ends in /v1, and {baseUrl} does not.',
    ru: 'Адрес обычно оканчивается на /v1, а {baseUrl} — нет.',
  },
  'server-redirects': {
    en: 'It redirects to {location}. Correct the base URL.',
    ru: 'Он перенаправляет на {location}. Исправьте адрес.',
  },
  'server-private-authority': {
    en: 'If a private authority issued its certificate, give the endpoint that CA file.',
    ru: 'Если сертификат выдан частным удостоверяющим центром, укажите файл его сертификата.',
  },
  'reply-ended-in-error': {
    en: 'The model server broke its reply off (finish reason: {reason}).',
    ru: 'Сервер моделей прервал ответ (причина: {reason}).',
  },
  'reply-chunk-broken': {
    en: 'The stream of the reply broke off in the middle of a chunk.',
    ru: 'Передача ответа оборвалась посреди фрагмента.',
  },
  'reply-incomplete': {
    en: 'The stream ended before the reply was complete.',
    ru: 'Передача закончилась раньше, чем ответ был завершён.',
  },
  'reply-missing': {
    en: 'The model server answered 200, but not with a model reply.',
    ru: 'Сервер моделей ответил 200, но прислал не ответ модели.',
  },
  'reply-quoted': { en: '{cause} It sent: {words}', ru: '{cause} Он прислал: {words}' },
  'reply-cut-off': {
    en: 'The reply was cut off (finish reason: length). Raise max_tokens, or use a model with a larger window.',
    ru: 'Ответ оборван (причина: length). Увеличьте max_tokens или выберите модель с окном побольше.',
  },
  'reply-withheld': {
    en: 'The server withheld the reply (finish reason: {reason}).',
    ru: 'Сервер не выдал ответ (причина: {reason}).',
  },
  'reply-refused': {
    en: 'The model refused to answer: {words}',
    ru: 'Модель отказалась отвечать: {words}',
  },
  'reply-stopped': {
    en: 'The reply passed the limit on its length, about {limit} tokens, so Reprise stopped it. The model may be repeating itself. If the reply should be that long, raise “Longest reply” in the server’s settings, and resume.',
    ru: 'Ответ превысил предел длины (токенов: около {limit}), и Reprise остановил его. Возможно, модель повторяется. Если ответ должен быть таким длинным, увеличьте «Предел ответа» в настройках сервера и продолжите запуск.',
    terminal:
      'The reply passed the limit on its length, about {limit} tokens, so Reprise stopped it. The model may be repeating itself. If the reply should be that long, give --max-tokens, or raise the limit with “reprise models edit NAME --reply-limit” and resume.',
  },
  'prompt-cut': {
    en: 'The prompt does not fit the window of {window} tokens that Ollama gave {model}. Ollama dropped a part of it, so the reply is not used. Raise the context length in Ollama’s settings (OLLAMA_CONTEXT_LENGTH), or read the files in parts.',
    ru: 'Запрос не помещается в окно, которое Ollama выделила модели {model} (токенов: {window}). Часть запроса отброшена, поэтому ответ не принят. Увеличьте длину контекста в настройках Ollama (OLLAMA_CONTEXT_LENGTH) или читайте файлы по частям.',
  },
  'prompt-cut-unmeasured': {
    en: 'Ollama gave {model} only {tokens} tokens of the prompt and dropped the rest, so the reply is not used. Raise the context length in Ollama’s settings (OLLAMA_CONTEXT_LENGTH), or read the files in parts.',
    ru: 'Ollama передала модели {model} только часть запроса (токенов: {tokens}), поэтому ответ не принят. Увеличьте длину контекста в настройках Ollama (OLLAMA_CONTEXT_LENGTH) или читайте файлы по частям.',
  },
  'token-refused': {
    en: 'GigaChat gave no access token. {cause} Check the authorization key and its scope, which is set to {scope}.',
    ru: 'GigaChat не выдал токен доступа. {cause} Проверьте ключ авторизации и его scope: сейчас указан {scope}.',
  },
  'token-missing': {
    en: '{address} answered with no access token.',
    ru: 'В ответе {address} нет токена доступа.',
  },
  'pictures-not-taken': {
    en: 'Reprise cannot send pictures to GigaChat. Leave them out, or choose another server.',
    ru: 'Reprise не умеет отправлять изображения в GigaChat. Уберите их или выберите другой сервер.',
  },
  'reply-empty': { en: 'The model gave an empty reply.', ru: 'Модель дала пустой ответ.' },
} as const satisfies Record<string, Advice>;
