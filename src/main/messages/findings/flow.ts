import type { FindingWording } from '../finding-wording.ts';

export const flowFindings = {
  'branch-target-missing': {
    field: 'step_config.branches',
    severity: 'warning',
    problem: {
      en: 'A branch leads to step {target}, which does not exist. Taking it skips all the remaining steps.',
      ru: 'Ветка ведёт к шагу {target}, которого нет. Если она будет выбрана, все оставшиеся шаги пропустятся.',
    },
    remedy: { en: 'Point it at a step of the chain.', ru: 'Направьте её на существующий шаг.' },
  },
  'branch-target-independent': {
    field: 'step_config.branches',
    severity: 'warning',
    problem: {
      en: 'A branch leads to step {target}, which does not depend on this one and may run before the choice is made.',
      ru: 'Ветка ведёт к шагу {target}, который не зависит от этого и может выполниться ещё до выбора.',
    },
    remedy: {
      en: 'Make step {target} depend on this step. To go back to an earlier step, use a loop.',
      ru: 'Сделайте шаг {target} зависимым от этого. Для возврата к прошлому шагу используйте цикл.',
    },
  },
  'branch-skips-unrelated': {
    field: 'step_config.branches',
    severity: 'warning',
    problem: {
      en: 'Taking any branch also skips steps that belong to none of them: {steps}.',
      ru: 'При выборе любой ветки пропускаются и шаги, не входящие ни в одну из них: {steps}.',
    },
    remedy: {
      en: 'Make this step depend on them, or make them depend on the branches.',
      ru: 'Сделайте этот шаг зависимым от них либо их — от веток.',
    },
  },
  'branch-skips-needed': {
    field: 'step_config.branches',
    severity: 'warning',
    problem: {
      en: 'Choosing step {target} skips step {other}, which it depends on.',
      ru: 'При выборе шага {target} пропускается шаг {other}, от которого он зависит.',
    },
    remedy: {
      en: 'Make this step depend on step {other}, so that it runs before the choice.',
      ru: 'Сделайте этот шаг зависимым от шага {other}, чтобы тот выполнился до выбора.',
    },
  },
  'branch-no-default': {
    field: 'step_config.default_step',
    severity: 'warning',
    problem: {
      en: 'There is no default. If no condition holds, only the steps right after this one are skipped, and the rest run without them.',
      ru: 'Ветки по умолчанию нет. Если ни одно условие не выполнится, пропустятся лишь ближайшие шаги, а остальные пойдут без них.',
    },
    remedy: { en: 'Set default_step.', ru: 'Задайте default_step.' },
  },
  'choices-share-wave': {
    severity: 'warning',
    problem: {
      en: 'This step and step {other} choose branches in the same wave, so only what both choices spare will run.',
      ru: 'Этот шаг и шаг {other} выбирают ветки в одной волне: выполнится лишь то, что оставят оба.',
    },
    remedy: { en: 'Put one of them after the other.', ru: 'Поставьте один из них после другого.' },
  },
  'siblings-write-key': {
    severity: 'warning',
    problem: {
      en: 'This step and step {other} change {source} in the same wave. This one is listed later, so its change is applied last.',
      ru: 'Этот шаг и шаг {other} меняют {source} в одной волне. Этот стоит в списке позже, и его изменение применится последним.',
    },
    remedy: {
      en: 'Use different keys, or make one depend on the other.',
      ru: 'Используйте разные ключи или сделайте один шаг зависимым от другого.',
    },
  },
  'several-last-steps': {
    severity: 'note',
    problem: {
      en: 'The chain ends with several steps at once ({steps}). The answer is that of step {answer} alone.',
      ru: 'Цепочка заканчивается несколькими шагами сразу ({steps}). Ответом станет только результат шага {answer}.',
    },
    remedy: {
      en: 'To combine them, add a step that depends on them all.',
      ru: 'Чтобы объединить их, добавьте шаг, зависящий от всех.',
    },
  },
  'loops-share-wave': {
    severity: 'warning',
    problem: {
      en: 'This step and step {other} end loops in the same wave, but only one loop can restart in a wave.',
      ru: 'Этот шаг и шаг {other} замыкают циклы в одной волне, а перезапуститься за волну может лишь один цикл.',
    },
    remedy: { en: 'Put one loop after the other.', ru: 'Поставьте один цикл после другого.' },
  },
  'loop-empty': {
    field: 'loop_back_to',
    severity: 'warning',
    problem: {
      en: 'The loop goes back to {head}, a higher number than this step’s, so nothing repeats.',
      ru: 'Цикл возвращается к номеру {head}, который больше номера этого шага, поэтому ничего не повторяется.',
    },
    remedy: {
      en: 'Set loop_back_to to this step’s number or a lower one.',
      ru: 'Укажите в loop_back_to номер этого шага или меньший.',
    },
  },
  'loop-condition-text': {
    field: 'loop_config.condition_key',
    severity: 'warning',
    problem: {
      en: 'The loop’s condition {source} is text, and any text that is not empty counts as true, even “false”.',
      ru: 'Условие цикла {source} — текст, а любой непустой текст считается истиной, даже «false».',
    },
    remedy: {
      en: 'Use a true or false value from the result_data of a tool or a structured_output step.',
      ru: 'Используйте логическое значение из result_data шага tool или structured_output.',
    },
  },
  'loop-skips-exit': {
    field: 'loop_back_to',
    severity: 'warning',
    problem: {
      en: 'Staying in the loop skips step {target} for good: a later pass cannot choose it.',
      ru: 'Если цикл продолжится, шаг {target} будет пропущен навсегда: на следующих проходах его уже не выбрать.',
    },
    remedy: {
      en: 'Make step {target} depend on the loop’s last step, and end the loop with condition_key.',
      ru: 'Сделайте шаг {target} зависимым от последнего шага цикла, а цикл завершайте через condition_key.',
    },
  },
  'event-never-emitted': {
    field: 'triggered_by',
    severity: 'blocker',
    problem: {
      en: 'The step waits for the event “{name}”, which is not given, and the chain calls no tool that could emit it.',
      ru: 'Шаг ждёт события «{name}», но оно не задано, а инструментов, которые могли бы его отправить, в цепочке нет.',
    },
    remedy: {
      en: 'Add the tool that emits it, or remove it from triggered_by.',
      ru: 'Добавьте инструмент, который его отправляет, или уберите событие из triggered_by.',
      terminal: 'Give the event at the start of the run, or remove it from triggered_by.',
    },
  },
  'event-not-given': {
    field: 'triggered_by',
    severity: 'warning',
    problem: {
      en: 'The step waits for the event “{name}”. Unless a tool emits it, the run fails.',
      ru: 'Шаг ждёт события «{name}». Если ни один инструмент его не отправит, запуск завершится ошибкой.',
    },
    remedy: {
      en: 'If no tool does, give the event at the start of the run.',
      ru: 'Если инструменты его не отправляют, задайте событие при запуске.',
    },
  },
  'cache-without-key': {
    field: 'cache',
    severity: 'warning',
    problem: {
      en: 'The step is in a loop and cached without a key, so every pass gets the result of the first.',
      ru: 'Шаг стоит в цикле и кэшируется без ключа: каждый проход получит результат первого.',
    },
    remedy: {
      en: 'Set cache.key to what changes between passes, or remove the cache.',
      ru: 'Укажите в cache.key то, что меняется между проходами, или уберите кэш.',
    },
  },
  'cache-skips-write': {
    field: 'cache',
    severity: 'warning',
    problem: {
      en: 'The step is in a loop and cached. A cached pass does not repeat its change to memory.',
      ru: 'Шаг стоит в цикле и кэшируется. При ответе из кэша запись в память не повторяется.',
    },
    remedy: {
      en: 'Remove the cache, or change memory in another step.',
      ru: 'Уберите кэш или меняйте память в другом шаге.',
    },
  },
  'eager-runs-in-waves': {
    severity: 'note',
    problem: {
      en: 'The chain will run in waves, not eagerly, because of {cause}.',
      ru: 'Цепочка выполнится волнами, а не по готовности шагов. Причина: {cause}.',
    },
    remedy: {
      en: 'The result is the same as in an ordinary run.',
      ru: 'Результат будет таким же, как при обычном запуске.',
    },
  },
} as const satisfies Record<string, FindingWording>;
