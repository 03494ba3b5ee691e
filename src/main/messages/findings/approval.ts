import type { FindingWording } from '../finding-wording.ts';

const approveIt = {
  en: 'Approve it only if you trust this chain.',
  ru: 'Разрешайте, только если доверяете цепочке.',
  terminal: 'Approve it if you trust this chain (“reprise approvals give”), or run once with --trust.',
} as const;

const readAndApprove = {
  en: 'Read its files before you approve it.',
  ru: 'Прежде чем разрешить навык, прочитайте его файлы.',
  terminal: 'Read its files, then approve it (“reprise approvals give”), or run once with --trust.',
} as const;

export const approvalFindings = {
  'approve-command': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain starts a program on this computer: {subject}.',
      ru: 'Цепочка запускает программу на этом компьютере: {subject}.',
    },
    remedy: approveIt,
  },
  'approve-script': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain runs a script on this computer, with your rights: {subject}.',
      ru: 'Цепочка выполняет сценарий на этом компьютере, с вашими правами: {subject}.',
    },
    remedy: approveIt,
  },
  'approve-coding-agent': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain gives a task to a coding agent, which acts on this computer with your rights: {subject}.',
      ru: 'Цепочка поручает задачу агенту-программисту, который действует на этом компьютере с вашими правами: {subject}.',
    },
    remedy: approveIt,
  },
  'approve-server': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain sends data to the MCP server at {subject}.',
      ru: 'Цепочка отправляет данные MCP-серверу {subject}.',
    },
    remedy: approveIt,
  },
  'approve-network-tool': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain reaches the internet with the tool {subject}.',
      ru: 'Цепочка выходит в интернет с помощью инструмента {subject}.',
    },
    remedy: approveIt,
  },
  'approve-code': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain runs Python code with {subject}, in a container that can reach the network.',
      ru: 'Цепочка выполняет код на Python через {subject} в контейнере с доступом к сети.',
    },
    remedy: approveIt,
  },
  'approve-unsandboxed-code': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain runs Python code with {subject}, on this computer and with no sandbox.',
      ru: 'Цепочка выполняет код на Python через {subject} на этом компьютере, без песочницы.',
    },
    remedy: approveIt,
  },
  'approve-module': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain imports the module {subject}, which runs its code.',
      ru: 'Цепочка импортирует модуль {subject}, а значит, выполняет его код.',
    },
    remedy: approveIt,
  },
  'approve-download': {
    group: 'approval',
    severity: 'blocker',
    problem: { en: 'The chain downloads a skill: {subject}.', ru: 'Цепочка скачивает навык: {subject}.' },
    remedy: {
      en: 'Once it is downloaded, you will see its files before they are used.',
      ru: 'После загрузки вы увидите файлы навыка до того, как они будут использованы.',
      terminal:
        'Approve the download (“reprise approvals give”) to see its files before they are used, or run once with --trust.',
    },
  },
  'approve-skill': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain gives the model the instructions of the skill {subject}.',
      ru: 'Цепочка передаёт модели инструкции навыка {subject}.',
    },
    remedy: readAndApprove,
  },
  'approve-skill-scripts': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain runs a script of the skill {subject}, on this computer and with no sandbox.',
      ru: 'Цепочка запускает скрипт навыка {subject} на этом компьютере, без песочницы.',
    },
    remedy: readAndApprove,
  },
  'approve-skill-agent': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'With the skill {subject}, the model can run its scripts, and code that the model writes itself, on this computer and with no sandbox.',
      ru: 'С навыком {subject} модель может запускать его скрипты и код, который напишет сама, на этом компьютере, без песочницы.',
    },
    remedy: readAndApprove,
  },
  'approve-packages': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain installs Python packages, which runs their code: {subject}.',
      ru: 'Цепочка устанавливает пакеты Python, а значит, выполняет их код: {subject}.',
    },
    remedy: approveIt,
  },
  'approve-copy': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain hands the file {subject} to a skill.',
      ru: 'Цепочка передаёт навыку файл {subject}.',
    },
    remedy: approveIt,
  },
  'approval-lapsed': {
    severity: 'note',
    problem: {
      en: 'This was approved before, and has changed since: {subject}.',
      ru: 'Это уже разрешалось, но с тех пор изменилось: {subject}.',
    },
    remedy: {
      en: 'Look at it afresh before you approve it.',
      ru: 'Посмотрите на него заново, прежде чем разрешать.',
    },
  },
} as const satisfies Record<string, FindingWording>;
