import type { Advice } from '../wording.ts';

export const outsideErrors = {
  'program-missing': {
    en: 'The program “{program}” is not installed. Install it, or give its full path.',
    ru: 'Программа «{program}» не установлена. Установите её или укажите полный путь к ней.',
  },
  'program-not-started': {
    en: 'The program “{program}” could not be started: {cause}',
    ru: 'Не удалось запустить программу «{program}»: {cause}',
  },
  'program-output-too-long': {
    en: 'The program “{program}” printed more than {megabytes} MB and was stopped.',
    ru: 'Программа «{program}» вывела больше {megabytes} МБ и была остановлена.',
  },
  'python-missing': {
    en: 'Python (“{python}”) was not found. Install it, or name it in the tool settings.',
    ru: 'Python («{python}») не найден. Установите его или укажите путь в настройках инструментов.',
  },
  'docker-missing': {
    en: 'run_python needs Docker. Install it, or choose the built-in sandbox or your own Python in the tool settings.',
    ru: 'Для run_python нужен Docker. Установите его либо выберите в настройках инструментов встроенную песочницу или свой Python.',
  },
  'docker-failed': {
    en: 'Docker could not run the code. Check that it is started. It said: {cause}',
    ru: 'Docker не смог выполнить код. Проверьте, что он запущен. Его сообщение: {cause}',
  },
  'tool-file-kind': {
    en: '{file} is not a file of tools. Its name must end in .mjs, .js or .py.',
    ru: '{file} — не файл инструментов. Имя должно оканчиваться на .mjs, .js или .py.',
  },
  'tool-file-missing': { en: 'There is no file {file}.', ru: 'Файла {file} нет.' },
  'tool-file-not-loaded': {
    en: 'The tool file {file} did not load, so it was not added. {cause}',
    ru: 'Файл инструментов {file} не загрузился и не был добавлен. {cause}',
  },
  'tool-file-not-registered': {
    en: '{file} is not among the tool files in Settings.',
    ru: '{file} нет среди файлов инструментов в настройках.',
    terminal: '{file} is not among the registered tool files. “reprise tools” lists them.',
  },
  'tool-not-found': {
    en: 'There is no tool named “{tool}”. The available ones are in Settings.',
    ru: 'Инструмента «{tool}» нет. Доступные инструменты показаны в настройках.',
    terminal: 'There is no tool named “{tool}”. “reprise tools” lists those that there are.',
  },
  'tool-not-missing': {
    en: 'There is a tool named “{tool}” already, and only a missing tool can be mapped to another.',
    ru: 'Инструмент «{tool}» уже есть, а заменить можно только отсутствующий.',
  },
  'search-address-invalid': {
    en: 'The address of a SearXNG server begins with http:// or https://, and holds no password.',
    ru: 'Адрес сервера SearXNG должен начинаться с http:// или https:// и не содержать пароля.',
  },
  'search-needs-no-key': { en: '{provider} takes no key.', ru: 'Для {provider} ключ не нужен.' },
  'tool-setting-invalid': {
    en: 'The tool settings were not changed. {faults}',
    ru: 'Настройки инструментов не изменены. {faults}',
  },
  'module-name-invalid': {
    en: '“{module}” is not the name of a module. Write it with dots, as in my_tools.text.',
    ru: '«{module}» — не имя модуля. Запишите его через точки, например my_tools.text.',
  },
  'module-not-imported': {
    en: 'The module “{module}” could not be imported. Modules are sought beside the tool files, then by Python. {cause}',
    ru: 'Не удалось импортировать модуль «{module}». Модули ищутся рядом с файлами инструментов, затем средствами Python. {cause}',
  },
  'address-invalid': { en: '“{address}” is not a web address.', ru: '«{address}» — не веб-адрес.' },
  'search-provider-missing': {
    en: 'No search provider is set up. Choose one in the tool settings.',
    ru: 'Поисковый сервис не настроен. Выберите его в настройках инструментов.',
  },
  'search-key-missing': {
    en: 'The search provider {provider} has no key. Save one in the tool settings, or set {variable}.',
    ru: 'Для поискового сервиса {provider} нет ключа. Сохраните его в настройках инструментов или задайте переменную {variable}.',
  },
  'approval-is-missing': {
    group: 'approval',
    en: 'Not approved for this chain: {subject}. Approve it in preflight.',
    ru: 'Для этой цепочки нет разрешения: {subject}. Дайте его на странице проверки.',
    terminal:
      'Not approved for this chain: {subject}. Approve it in preflight or with “reprise approvals give”, or run with --trust.',
  },
  'approval-has-lapsed': {
    group: 'approval',
    en: 'Changed since it was approved: {subject}. Approve it again in preflight.',
    ru: 'Изменилось после выдачи разрешения: {subject}. Разрешите заново на странице проверки.',
    terminal:
      'Changed since it was approved: {subject}. Approve it again in preflight or with “reprise approvals give”, or run with --trust.',
  },
  'approval-not-found': {
    en: '“{subject}” is not among this chain’s approvals.',
    ru: '«{subject}» нет среди разрешений этой цепочки.',
    terminal:
      '“{subject}” is not in the list of this chain’s approvals. “reprise approvals list CHAIN” shows it.',
  },
  'search-key-not-stored': {
    en: 'The system’s key store is not available, so the key was not saved. Put it in the variable {variable}, or keep it in the app’s memory until it closes.',
    ru: 'Системное хранилище ключей недоступно, поэтому ключ не сохранён. Задайте его в переменной {variable} или оставьте в памяти приложения до его закрытия.',
  },
  'search-key-empty': {
    en: 'No key was given. Type it when asked, or pipe it to standard input.',
    ru: 'Ключ не введён. Наберите его по запросу или передайте на стандартный ввод.',
  },
  'approval-choice-missing': {
    en: 'Say which approvals: give their numbers or subjects, or --all.',
    ru: 'Укажите разрешения: перечислите их или добавьте --all.',
  },
  'private-host-refused': {
    en: '{host} is on this computer or a private network, and the chain does not name it. To allow it, approve the host in Settings.',
    ru: '{host} находится на этом компьютере или в частной сети, а в цепочке он не указан. Чтобы открыть доступ, разрешите этот адрес в настройках.',
    terminal:
      '{host} is on this machine or a private network, and the chain does not name it. To allow it, approve the host in Settings, or with “reprise approvals give CHAIN --host {host}”.',
  },
  'skill-input-refused': {
    en: 'An input of the skill is the file {path}, which is neither attached nor approved. Attach it to the chain.',
    ru: 'Навыку передан файл {path}, который не приложен и не разрешён. Прикрепите его к цепочке.',
    terminal:
      'An input of the skill is the file {path}, which is neither attached nor approved. Attach it, approve it with “reprise approvals give CHAIN --file”, or run with --trust.',
  },
  'skill-not-found': {
    en: 'The skill {skill} was not found. There is no SKILL.md in: {places}.',
    ru: 'Навык {skill} не найден. Файла SKILL.md нет здесь: {places}.',
  },
  'skill-package-missing': {
    en: 'The skill {skill} was not found, because Python has no such package.',
    ru: 'Навык {skill} не найден: в Python нет такого пакета.',
  },
  'skill-not-fetched': {
    en: 'The skill {skill} could not be fetched: {cause}',
    ru: 'Не удалось скачать навык {skill}: {cause}',
  },
  'skill-too-large': {
    en: 'The skill {skill} is too large. The limit is {limit}.',
    ru: 'Навык {skill} слишком велик. Предел: {limit}.',
  },
  'skill-not-utf8': {
    en: '{file} is not in UTF-8. Save it in that encoding.',
    ru: '{file} записан не в UTF-8. Сохраните его в этой кодировке.',
  },
  'skill-no-frontmatter': {
    en: '{file} must begin with a name and a description between two lines of “---”.',
    ru: '{file} должен начинаться с полей name и description между двумя строками «---».',
  },
  'skill-key-missing': {
    en: 'The frontmatter of {file} has no “{key}”.',
    ru: 'В заголовке файла {file} нет поля «{key}».',
  },
  'skill-pin-wrong': {
    en: '{file} is not the version that the chain is pinned to: its SHA-256 is {actual}, and skill_sha256 is {pin}.',
    ru: '{file} — не та версия, что закреплена в цепочке: его SHA-256 равен {actual}, а skill_sha256 — {pin}.',
  },
  'skill-file-changed': {
    en: 'The skill’s file {file} is not the one that the chain is pinned to: its SHA-256 is {actual}, and skill.sha256 has {pin}.',
    ru: 'Файл навыка {file} — не тот, что закреплён в цепочке: его SHA-256 равен {actual}, а в skill.sha256 указано {pin}.',
  },
  'skill-pinned-file-missing': {
    en: 'The skill has no file {file}, which skill.sha256 names.',
    ru: 'В навыке нет файла {file}, указанного в skill.sha256.',
  },
  'skill-no-script': {
    en: 'The skill “{skill}” has no .py, .sh or .js file under scripts/.',
    ru: 'У навыка «{skill}» нет файлов .py, .sh или .js в папке scripts/.',
  },
  'skill-several-scripts': {
    en: 'The skill “{skill}” has several scripts ({scripts}). Choose one with script_name.',
    ru: 'У навыка «{skill}» несколько скриптов ({scripts}). Выберите один в script_name.',
  },
  'skill-script-missing': { en: 'There is no script {script}.', ru: 'Скрипта {script} нет.' },
  'skill-working-folder-missing': {
    en: 'The working_dir {folder} is not a folder.',
    ru: 'working_dir {folder} — не папка.',
  },
  'skill-needs-sandbox': {
    en: 'The script was not run: the chain asks for the sandbox “{runtime}”, which Reprise does not have.',
    ru: 'Скрипт не запущен: цепочка требует песочницу «{runtime}», которой в Reprise нет.',
  },
  'packages-not-installed': {
    en: 'pip could not install {packages}: {cause}',
    ru: 'pip не смог установить {packages}: {cause}',
  },
} as const satisfies Record<string, Advice>;
