import type { FindingWording } from '../finding-wording.ts';

export const programFindings = {
  'program-runtime-absent': {
    severity: 'blocker',
    field: 'runtime',
    problem: {
      en: 'The step asks to run in “{runtime}”, which Reprise does not have. It is never run on this computer instead.',
      ru: 'Шаг должен выполняться в среде «{runtime}», которой в Reprise нет. На этом компьютере он вместо неё не запускается.',
    },
    remedy: {
      en: 'If you trust the program with this computer, set runtime to “local”.',
      ru: 'Если вы доверяете программе этот компьютер, укажите в runtime «local».',
    },
  },
  'program-limits-strict': {
    severity: 'blocker',
    field: 'enforcement_mode',
    problem: {
      en: 'The step insists on limits that cannot be enforced on this computer: {gaps}.',
      ru: 'Шаг требует ограничений, которые на этом компьютере обеспечить нельзя: {gaps}.',
    },
    remedy: {
      en: 'To run it without them, set {edits}, or set enforcement_mode to “best_effort”.',
      ru: 'Чтобы выполнить его без них, задайте {edits} или укажите в enforcement_mode «best_effort».',
    },
  },
  'program-limits-unenforced': {
    severity: 'warning',
    field: 'enforcement_mode',
    problem: {
      en: 'The step asks for limits that will not be enforced: {gaps}.',
      ru: 'Шаг просит ограничений, которые не будут обеспечены: {gaps}.',
    },
    remedy: {
      en: 'Run it only if you trust the program without them.',
      ru: 'Запускайте, только если доверяете программе и без них.',
    },
  },
  'program-files-too-many': {
    severity: 'blocker',
    field: 'artifact_inputs',
    problem: {
      en: 'The step has {count} files, and may have {limit}.',
      ru: 'Файлов у шага: {count}, а допустимо {limit}.',
    },
    remedy: { en: 'Split it into several steps.', ru: 'Разделите его на несколько шагов.' },
  },
  'program-folder-not-found': {
    severity: 'blocker',
    problem: { en: 'The folder {folder} does not exist.', ru: 'Папки {folder} нет.' },
    remedy: { en: 'Make it, or name another in the step.', ru: 'Создайте её или укажите в шаге другую.' },
  },
  'program-will-ask': {
    severity: 'note',
    problem: {
      en: 'Step {step} will show its exact command and wait for your yes before each start.',
      ru: 'Перед каждым запуском программы шаг {step} покажет точную команду и дождётся подтверждения.',
    },
    remedy: { en: 'Stay near the run.', ru: 'Следите за запуском.' },
  },
  'program-cannot-ask': {
    severity: 'blocker',
    problem: {
      en: 'Step {step} must ask before it starts its program, and this run has nobody to ask.',
      ru: 'Шаг {step} должен спросить, прежде чем запустить программу, а в этом запуске спросить некого.',
    },
    remedy: {
      en: 'Run the chain by itself, in the app.',
      ru: 'Запустите цепочку отдельно, в приложении.',
      terminal: 'Run it in a terminal or in the app, or say yes to every start with --trust.',
    },
  },
  'values-reach-arguments': {
    severity: 'warning',
    problem: {
      en: 'The program’s arguments come from {sources}, which may hold a model’s text, a file or the task.',
      ru: 'Аргументы программы берутся из {sources}, а там может быть текст модели, файла или задачи.',
    },
    remedy: {
      en: 'Make sure that no value can do harm there, even one that looks like an option.',
      ru: 'Убедитесь, что никакое значение, даже похожее на ключ программы, не причинит вреда.',
    },
  },
  'values-reach-agent': {
    severity: 'warning',
    problem: {
      en: 'The agent’s task is filled from {sources}, which may hold a model’s text, a file or the task. It may obey what is written there.',
      ru: 'В задачу агента подставляется {sources}, а там может быть текст модели, файла или задачи. Агент может выполнить то, что там написано.',
    },
    remedy: {
      en: 'Give it only the tools and folders that it needs.',
      ru: 'Дайте ему только необходимые инструменты и папки.',
    },
  },
  'own-command-not-defined': {
    severity: 'blocker',
    problem: {
      en: 'You have no command with the id “{id}”.',
      ru: 'У вас нет команды с идентификатором «{id}».',
    },
    remedy: {
      en: 'Add it in Settings, under Tools.',
      ru: 'Добавьте её в настройках, в разделе «Инструменты».',
      terminal: 'Add it in Settings, or to commands.json in the library’s folder.',
    },
  },
  'own-commands-unusable': {
    severity: 'blocker',
    problem: {
      en: 'Your commands cannot be used. {cause}',
      ru: 'Вашими командами нельзя воспользоваться. {cause}',
    },
    remedy: {
      en: 'Mend commands.json in the library’s folder.',
      ru: 'Исправьте commands.json в папке библиотеки.',
    },
  },
  'sandbox-cannot-start': {
    severity: 'blocker',
    problem: {
      en: 'The sandbox for Python cannot start: {cause}',
      ru: 'Не удаётся запустить песочницу для Python: {cause}',
    },
    remedy: {
      en: 'Install Reprise again, with its optional packages.',
      ru: 'Установите Reprise заново вместе с необязательными пакетами.',
    },
  },
  'code-from-history': {
    severity: 'warning',
    problem: {
      en: 'The code is taken from {source}, whose heading is not Python.',
      ru: 'Код берётся из {source}, а заголовок записи истории — не Python.',
    },
    remedy: { en: 'Use {better}.', ru: 'Используйте {better}.' },
  },
  'code-python-subset': {
    severity: 'note',
    field: 'source',
    problem: {
      en: 'The sandbox runs a subset of Python: functions, json, re, math and datetime, but no classes, yield, del, str.format or other modules.',
      ru: 'В песочнице доступна часть Python: функции, json, re, math и datetime, но не классы, yield, del, str.format и другие модули.',
    },
    remedy: {
      en: 'Say so in the step that writes the code, and ask for it without a Markdown fence.',
      ru: 'Скажите об этом в шаге, который пишет код, и попросите не заключать его в блок Markdown.',
    },
  },
  'agent-cost-not-estimated': {
    severity: 'note',
    problem: {
      en: 'A coding agent uses a model of its own, and its cost is not in the estimate.',
      ru: 'Агент-программист пользуется собственной моделью, и его расходы в оценку не входят.',
    },
    remedy: {
      en: 'A budget cannot stop it midway, so give the step a time limit that suits you.',
      ru: 'Бюджет не остановит его на полпути, поэтому задайте шагу подходящий лимит времени.',
    },
  },
  'agent-session-unusable': {
    severity: 'blocker',
    field: 'resume_session',
    problem: {
      en: '“{session}” gives no session to resume: an id cannot be empty or start with “-”.',
      ru: '«{session}» не даёт сеанса для продолжения: идентификатор не может быть пустым или начинаться с «-».',
    },
    remedy: {
      en: 'Give a session’s id or a reference to one, or clear resume_session.',
      ru: 'Укажите идентификатор сеанса или ссылку на него либо очистите resume_session.',
    },
  },
  'agent-unrestrained': {
    severity: 'warning',
    problem: {
      en: '{key} is “bypassPermissions”, so the agent may run any command and change any of your files.',
      ru: 'В {key} указано «bypassPermissions»: агент может выполнить любую команду и изменить любой ваш файл.',
    },
    remedy: { en: 'List the tools that it needs instead.', ru: 'Лучше перечислите нужные ему инструменты.' },
  },
  'agent-may-write': {
    severity: 'warning',
    problem: {
      en: '{key} is “workspace-write”, so the agent may change the files in its folder.',
      ru: 'В {key} указано «workspace-write»: агент может менять файлы в своей папке.',
    },
    remedy: {
      en: 'Give it a folder of which you have a copy.',
      ru: 'Дайте ему папку, копия которой у вас есть.',
    },
  },
  'agent-extra-options': {
    severity: 'warning',
    problem: {
      en: '{key} gives the agent options that Reprise does not check: {words}.',
      ru: 'В {key} агенту передаются ключи, которые Reprise не проверяет: {words}.',
    },
    remedy: {
      en: 'Look up what they allow before you run it.',
      ru: 'Перед запуском выясните, что они разрешают.',
    },
  },
  'agent-env-ignored': {
    severity: 'warning',
    problem: {
      en: '{key} is kept, and is not given to Claude Code.',
      ru: 'Поле {key} сохраняется, но в Claude Code не передаётся.',
    },
    remedy: {
      en: 'Set those variables where you start Reprise.',
      ru: 'Задайте эти переменные там, где запускаете Reprise.',
    },
  },
  'agent-thread-not-kept': {
    severity: 'warning',
    field: 'resume_session',
    problem: {
      en: 'The step resumes the thread of step {other}, which is not kept.',
      ru: 'Шаг продолжает сеанс шага {other}, а тот не сохраняется.',
    },
    remedy: { en: 'Set ephemeral to false in step {other}.', ru: 'Выключите ephemeral в шаге {other}.' },
  },
  'run-program-cut-short': {
    severity: 'warning',
    problem: {
      en: 'The program {name} had started when the run stopped, and may have had its effect. Resuming will not start it: its step will fail.',
      ru: 'Программа {name} уже работала, когда запуск остановился, и могла успеть выполнить своё действие. При продолжении она не запустится, а её шаг завершится ошибкой.',
    },
    remedy: {
      en: 'Check what it did. A second resume, or a rerun, starts it again.',
      ru: 'Проверьте, что она сделала. Второе продолжение или повторный запуск запустят её снова.',
    },
  },
} as const satisfies Record<string, FindingWording>;
