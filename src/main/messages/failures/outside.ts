// Failures of tools, servers and other processes.
import type { Advice } from '../wording.ts';

export const outsideFailures = {
  'process-exited': {
    en: '{who} exited with code {code}{ending}',
    ru: '{who}: завершение с кодом {code}{ending}',
  },
  'process-signalled': {
    en: '{who} was ended by {signal}{ending}',
    ru: '{who}: завершение по сигналу {signal}{ending}',
  },
  'process-crashed': { en: '{who} crashed: {cause}', ru: '{who}: сбой. {cause}' },
  'process-stopped': { en: '{who} was stopped.', ru: '{who}: работа остановлена.' },
  'the-tool-process': { en: 'The process of the {language} tools', ru: 'Процесс инструментов {language}' },
  'the-mcp-server': { en: 'The MCP server "{name}"', ru: 'Сервер MCP «{name}»' },
  'mcp-command-missing': {
    en: 'The MCP server "{name}" has no command.',
    ru: 'У сервера MCP «{name}» не указана команда.',
  },
  'mcp-url-missing': {
    en: 'The MCP server "{name}" has no url that starts with http:// or https://.',
    ru: 'У сервера MCP «{name}» нет адреса, который начинается с http:// или https://.',
  },
  'mcp-other-revision': {
    en: '{cause}\nThe server may speak only a later revision of the protocol. Reprise speaks these: {revisions}.',
    ru: '{cause}\nВозможно, сервер поддерживает только более новую редакцию протокола. Reprise поддерживает такие: {revisions}.',
  },
  'mcp-private-authority': {
    en: '{cause}\nIf a private authority issued its certificate, name that CA file in the tool settings.',
    ru: '{cause}\nЕсли его сертификат выдан частным центром сертификации, укажите файл этого центра в настройках инструментов.',
    terminal:
      '{cause}\nIf a private authority issued its certificate, name that CA file with “reprise tools settings --ca-file”.',
  },
  'mcp-request-failed': {
    en: 'The request to the MCP server "{name}" failed: {words}',
    ru: 'Запрос к серверу MCP «{name}» не удался: {words}',
  },
  'mcp-last-words': {
    en: "{cause}\nThe server's standard error: {words}",
    ru: '{cause}\nПоток ошибок сервера: {words}',
  },
  'host-not-found': { en: '{host} could not be found: {words}', ru: 'Не удалось найти {host}: {words}' },
  'host-unreachable': {
    en: 'The request to {host} failed: {words}',
    ru: 'Запрос к {host} не удался: {words}',
  },
  'host-redirects-endlessly': {
    en: '{host} redirected more than {limit} times.',
    ru: 'Число перенаправлений с {host} превысило {limit}.',
  },
  'host-answered': { en: '{address} answered with HTTP {status}.', ru: 'Ответ от {address}: HTTP {status}.' },
  'search-answered': {
    en: 'The search provider {provider} answered with HTTP {status}.',
    ru: 'Поисковый сервис {provider} ответил HTTP {status}.',
  },
  'search-said': { en: '{cause} It said: {words}', ru: '{cause} Его ответ: {words}' },
  'search-json-refused': {
    en: 'The SearXNG server refused to answer in JSON (HTTP 403). Add “json” to search.formats in its settings.yml, or use another server.',
    ru: 'Сервер SearXNG отказался отвечать в формате JSON (HTTP 403). Добавьте «json» в search.formats в его settings.yml или выберите другой сервер.',
  },
  'search-key-refused': {
    en: 'The search provider {provider} answered with HTTP {status}. Check its key in the tool settings.',
    ru: 'Поисковый сервис {provider} ответил HTTP {status}. Проверьте его ключ в настройках инструментов.',
  },
  'search-answer-unreadable': {
    en: 'The search provider {provider} sent an answer that Reprise cannot read.',
    ru: 'Поисковый сервис {provider} прислал ответ, который Reprise не может прочитать.',
  },
  'argument-not-taken': {
    en: '{tool} takes no argument "{name}".',
    ru: 'У инструмента {tool} нет аргумента «{name}».',
  },
  'argument-empty': { en: 'The argument "{name}" is empty.', ru: 'Аргумент «{name}» пуст.' },
  'tool-not-in-toolbox': { en: 'There is no tool named "{name}".', ru: 'Инструмента «{name}» нет.' },
  'module-lacks-function': {
    en: 'The module has no function "{name}".',
    ru: 'В модуле нет функции «{name}».',
  },
  'event-unnamed': {
    en: 'An event needs a name that is not blank.',
    ru: 'У события должно быть непустое имя.',
  },
  'value-endless': {
    en: 'The value contains itself, or is nested too deeply for JSON.',
    ru: 'Значение содержит само себя или вложено слишком глубоко для JSON.',
  },
  'value-not-json': {
    en: 'JSON cannot hold a value of type {type}.',
    ru: 'В JSON нельзя записать значение типа {type}.',
  },
  'limit-archive': { en: '300 MB', ru: '300 МБ' },
  'limit-unpacked': { en: '1 GB, 100,000 files', ru: '1 ГБ, 100 000 файлов' },
  'limit-files': { en: '{count} files', ru: '{count} файлов' },
  'download-answered': { en: 'the server answered with HTTP {status}.', ru: 'сервер ответил HTTP {status}.' },
  'download-digest-differs': {
    en: 'its SHA-256 is {actual}, not {expected}.',
    ru: 'его SHA-256 — {actual}, а ожидался {expected}.',
  },
  'download-git-failed': { en: 'git exited with code {code}.', ru: 'git завершился с кодом {code}.' },
  'download-no-manifest': { en: 'it has no SKILL.md.', ru: 'в нём нет файла SKILL.md.' },
  'download-no-manifest-in': {
    en: 'it has no SKILL.md in {folder}.',
    ru: 'в папке {folder} нет файла SKILL.md.',
  },
} as const satisfies Record<string, Advice>;
