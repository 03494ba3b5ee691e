import type { FindingWording } from '../finding-wording.ts';
import { approvalFindings } from './approval.ts';
import { skillFindings } from './skill.ts';

export const outsideFindings = {
  ...approvalFindings,
  ...skillFindings,
  'tool-file-broken': {
    severity: 'blocker',
    problem: {
      en: 'The tool file {file} did not load. {cause}',
      ru: 'Файл инструментов {file} не загрузился. {cause}',
    },
    remedy: { en: 'Mend the file, or leave it out.', ru: 'Исправьте файл или уберите его.' },
  },
  'tool-file-skipped': {
    severity: 'warning',
    problem: {
      en: 'The tool file {file} did not load, but the chain has its tools without it. {cause}',
      ru: 'Файл инструментов {file} не загрузился, но нужные цепочке инструменты есть и без него. {cause}',
    },
    remedy: {
      en: 'Mend the file, or remove it from the tool settings.',
      ru: 'Исправьте файл или удалите его из настроек инструментов.',
    },
  },
  'tool-stands-in': {
    severity: 'note',
    problem: {
      en: 'The tool “{standIn}” is used in place of “{tool}”.',
      ru: 'Вместо инструмента «{tool}» используется «{standIn}».',
    },
    remedy: {
      en: 'To undo that, remove the mapping for this chain.',
      ru: 'Чтобы отменить это, удалите замену для этой цепочки.',
    },
  },
  'program-not-installed': {
    severity: 'blocker',
    problem: { en: 'The program “{program}” is not installed.', ru: 'Программа «{program}» не установлена.' },
    remedy: {
      en: 'Install it, or give its full path in the chain.',
      ru: 'Установите её или укажите в цепочке полный путь к ней.',
    },
  },
  'python-not-installed': {
    severity: 'blocker',
    problem: { en: 'Python (“{python}”) was not found.', ru: 'Python («{python}») не найден.' },
    remedy: {
      en: 'Install it, or name it in the tool settings.',
      ru: 'Установите его или укажите путь в настройках инструментов.',
    },
  },
  'docker-not-installed': {
    severity: 'blocker',
    problem: {
      en: 'run_python needs Docker, which is not installed.',
      ru: 'Для run_python нужен Docker, а он не установлен.',
    },
    remedy: {
      en: 'Use the built-in sandbox, which has a subset of Python and no network. For more, install Docker, or allow your own Python in the tool settings.',
      ru: 'Возьмите встроенную песочницу: в ней часть Python и нет сети. Если этого мало, установите Docker или разрешите свой Python в настройках инструментов.',
      terminal:
        'Use the built-in sandbox (“reprise tools settings --sandboxed-python”), which has a subset of Python and no network. For more, install Docker, or allow your own Python with --unsandboxed-python.',
    },
  },
  'search-not-set-up': {
    severity: 'blocker',
    problem: {
      en: 'web_search needs a search provider, and none is set up.',
      ru: 'Для web_search нужен поисковый сервис, а он не настроен.',
    },
    remedy: {
      en: 'Choose one in the tool settings.',
      ru: 'Выберите его в настройках инструментов.',
      terminal: 'Choose one in the tool settings (“reprise tools settings”).',
    },
  },
  'search-address-absent': {
    severity: 'blocker',
    problem: { en: 'SearXNG is chosen, and has no address.', ru: 'Выбран SearXNG, но его адрес не указан.' },
    remedy: {
      en: 'Give its address in the tool settings.',
      ru: 'Укажите адрес в настройках инструментов.',
      terminal: 'Give it with “reprise tools settings --search-address URL”.',
    },
  },
  'search-key-absent': {
    severity: 'blocker',
    problem: {
      en: 'The search provider {provider} has no key.',
      ru: 'Для поискового сервиса {provider} нет ключа.',
    },
    remedy: {
      en: 'Save one in the tool settings, or set {variable}.',
      ru: 'Сохраните его в настройках инструментов или задайте переменную {variable}.',
    },
  },
  'module-name-wrong': {
    field: 'step_config.source.module',
    severity: 'blocker',
    problem: { en: '“{module}” is not the name of a module.', ru: '«{module}» — не имя модуля.' },
    remedy: {
      en: 'Write it with dots, as in my_tools.text.',
      ru: 'Запишите его через точки, например my_tools.text.',
    },
  },
  'mcp-no-command': {
    field: 'step_config.server.command',
    severity: 'blocker',
    problem: {
      en: 'The MCP server “{server}” has no command.',
      ru: 'У MCP-сервера «{server}» не указана команда.',
    },
    remedy: {
      en: 'Give the program that starts it in “command”.',
      ru: 'Укажите в «command» программу, которая его запускает.',
    },
  },
  'mcp-no-url': {
    field: 'step_config.server.url',
    severity: 'blocker',
    problem: {
      en: 'The MCP server “{server}” has no web address.',
      ru: 'У MCP-сервера «{server}» не указан веб-адрес.',
    },
    remedy: {
      en: 'Give a “url” that starts with http:// or https://.',
      ru: 'Укажите «url», начинающийся с http:// или https://.',
    },
  },
  'mcp-key-ignored': {
    severity: 'warning',
    problem: {
      en: '“{key}” of the MCP server “{server}” is ignored.',
      ru: 'Поле «{key}» MCP-сервера «{server}» не учитывается.',
    },
    remedy: {
      en: 'Pass what the server needs in its arguments, or start it through a script.',
      ru: 'Передайте серверу нужное в аргументах или запускайте его через скрипт.',
    },
  },
  'reference-sent-as-text': {
    severity: 'warning',
    problem: {
      en: '“{name}” in {field} is sent as the text {value}, not as its value.',
      ru: '«{name}» в {field} передаётся как текст {value}, а не как значение ссылки.',
    },
    remedy: { en: 'Move it to {instead}.', ru: 'Перенесите его в {instead}.' },
  },
} as const satisfies Record<string, FindingWording>;
