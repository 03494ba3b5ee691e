import type { FindingWording } from '../finding-wording.ts';

export const flowStepFindings = {
  'wait-never-ends': {
    field: 'step_config.condition',
    severity: 'blocker',
    problem: {
      en: 'This step waits for an event that nothing can emit in this run: {events}.',
      ru: 'Шаг ждёт события, которое в этом запуске некому отправить: {events}.',
    },
    remedy: {
      en: 'Give the event at the start, or add a time limit to the condition.',
      ru: 'Задайте событие при запуске или добавьте в условие срок.',
      terminal:
        'Give it with --event NAME=JSON, add a time limit to the condition, or run the chain in the app.',
    },
  },
  'wait-outlasts-limit': {
    field: 'step_config.condition',
    severity: 'blocker',
    problem: {
      en: 'This step waits for {length}, but the time limit is {limit}.',
      ru: 'Шаг ждёт дольше ({length}), чем позволяет ограничение по времени ({limit}).',
    },
    remedy: {
      en: 'Raise the timeout of the step and of the chain, or wait less.',
      ru: 'Увеличьте лимит времени шага и цепочки или сократите ожидание.',
    },
  },
  'wait-takes': {
    field: 'step_config.condition',
    severity: 'note',
    problem: {
      en: 'This step waits for {length}.',
      ru: 'Шаг будет ждать {length} после своего начала.',
    },
    remedy: {
      en: 'The wait goes on after a restart.',
      ru: 'После перезапуска ожидание продолжится.',
    },
  },
  'wait-takes-at-most': {
    field: 'step_config.condition',
    severity: 'note',
    problem: {
      en: 'This step waits for an event, for at most {length}.',
      ru: 'Шаг будет ждать события не дольше чем {length} после своего начала.',
    },
    remedy: {
      en: 'The wait goes on after a restart.',
      ru: 'После перезапуска ожидание продолжится.',
    },
  },
  'wait-is-past': {
    field: 'step_config.condition',
    severity: 'note',
    problem: {
      en: 'The moment that this step waits for is past, so it ends at once.',
      ru: 'Момент, которого ждёт шаг, уже прошёл, и шаг сразу закончится.',
    },
    remedy: {
      en: 'Choose a later one if it should wait.',
      ru: 'Если шаг должен ждать, выберите более поздний.',
    },
  },
  'map-most-calls': {
    field: 'step_config.max_items',
    severity: 'note',
    problem: {
      en: 'This step calls {tool} once for each item, at most {count} times.',
      ru: 'Шаг вызовет {tool} для каждого элемента; наибольшее число вызовов — {count}.',
    },
    remedy: {
      en: 'A longer list fails the step. max_items sets the limit.',
      ru: 'С более длинным списком шаг завершится ошибкой. Предел задаёт max_items.',
    },
  },
  'list-source-is-text': {
    severity: 'warning',
    problem: {
      en: '{key} needs a list, but {source} is text, even if it holds JSON.',
      ru: 'Для {key} нужен список, а {source} — это текст, даже если в нём JSON.',
    },
    remedy: {
      en: 'Use {better} of a step that gives a list, or a path into it.',
      ru: 'Укажите {better} шага, который даёт список, или путь внутри этих данных.',
    },
  },
  'predicate-invalid': {
    field: 'step_config.predicate',
    severity: 'warning',
    problem: {
      en: 'The filter {source} cannot be evaluated at {sample}, so it drops every item.',
      ru: 'Условие отбора {source} не вычисляется из-за {sample}, поэтому будут отброшены все элементы.',
    },
    remedy: {
      en: "Write a Python expression about item, such as item['score'] > 5.",
      ru: "Напишите выражение на Python про item, например item['score'] > 5.",
    },
  },
  'predicate-assigns': {
    field: 'step_config.predicate',
    severity: 'warning',
    problem: {
      en: 'The filter {source} has a single =, so it compares nothing.',
      ru: 'В условии отбора {source} стоит одиночный знак =, поэтому оно ничего не сравнивает.',
    },
    remedy: {
      en: 'Write == to compare.',
      ru: 'Для сравнения пишите ==.',
    },
  },
  'step-below-end': {
    field: 'dependencies',
    severity: 'warning',
    problem: {
      en: 'This step comes after step {other}, which ends the chain, so it runs only if that step fails.',
      ru: 'Этот шаг идёт после шага {other}, который завершает цепочку, поэтому выполнится, только если тот закончится ошибкой.',
    },
    remedy: {
      en: 'Move it before step {other}, or put that step on a branch of a conditional.',
      ru: 'Поставьте его перед шагом {other} или перенесите тот шаг в ветку условия.',
    },
  },
  'step-beside-end': {
    field: 'dependencies',
    severity: 'warning',
    problem: {
      en: 'This step acts outside Reprise, and still runs when step {other}, which starts with it, ends the chain.',
      ru: 'Этот шаг действует за пределами Reprise и выполнится, даже если шаг {other}, который начинается вместе с ним, завершит цепочку.',
    },
    remedy: {
      en: 'If it should not, put the two on different branches of a conditional.',
      ru: 'Если это не нужно, разнесите их по разным веткам условия.',
    },
  },
} as const satisfies Record<string, FindingWording>;
