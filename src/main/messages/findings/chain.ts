import type { FindingWording } from '../finding-wording.ts';

export const chainFindings = {
  'step-type-unsupported': {
    severity: 'blocker',
    problem: {
      en: 'Reprise cannot run “{type}” steps.',
      ru: 'Reprise не умеет выполнять шаги типа «{type}».',
    },
    remedy: { en: 'Replace or remove the step.', ru: 'Замените или удалите этот шаг.' },
  },
  'format-newer': {
    severity: 'warning',
    problem: {
      en: 'The chain has format {format}, and Reprise knows formats up to {known}. Newer settings are kept but have no effect.',
      ru: 'У цепочки формат {format}, а Reprise знает форматы до {known}. Новые настройки сохраняются, но не действуют.',
    },
    remedy: {
      en: 'Check the result with care, or update Reprise.',
      ru: 'Внимательно проверьте результат или обновите Reprise.',
    },
  },
  'loose-spelling': {
    severity: 'note',
    problem: {
      en: 'The chain has spellings that Reprise reads but CARL would misread or refuse: {spellings}.',
      ru: 'В цепочке есть написания, которые Reprise понимает, а CARL прочтёт неверно или отклонит: {spellings}.',
    },
    remedy: {
      en: 'To run it in CARL, use step_type (in lower case), step_config, dependencies, title and number.',
      ru: 'Для запуска в CARL пишите step_type (строчными буквами), step_config, dependencies, title и number.',
    },
  },
  'task-empty': {
    severity: 'warning',
    problem: {
      en: 'The task is empty and no file is attached, so the steps have nothing to work on.',
      ru: 'Задача пуста и файлов нет: шагам не с чем работать.',
    },
    remedy: { en: 'Enter a task or attach a file.', ru: 'Введите задачу или приложите файл.' },
  },
  'key-unknown': {
    severity: 'warning',
    problem: {
      en: 'Reprise does not act on the key {key}. It is kept, and changes nothing in a run.',
      ru: 'Reprise не учитывает поле {key}. Оно сохраняется, но на запуск не влияет.',
    },
    remedy: {
      en: 'Check its spelling and its place, or remove it.',
      ru: 'Проверьте, верно ли оно написано и там ли стоит, или удалите его.',
    },
  },
  'key-idle': {
    severity: 'note',
    problem: {
      en: 'The key {key} is kept, but has no effect here, as in CARL.',
      ru: 'Поле {key} сохраняется, но здесь, как и в CARL, ни на что не влияет.',
    },
    remedy: { en: 'It can stay.', ru: 'Его можно оставить.' },
  },
  'chain-has-fault': {
    severity: 'blocker',
    problem: {
      en: 'This version of Reprise finds a fault in the chain: {fault}',
      ru: 'Эта версия Reprise нашла в цепочке ошибку: {fault}',
    },
    remedy: {
      en: 'Correct it in the editor. The chain cannot run until then.',
      ru: 'Исправьте её в редакторе: до этого цепочку не запустить.',
    },
  },
  'memory-schema-unenforced': {
    severity: 'note',
    problem: {
      en: 'memory_schema is kept, but writes are not checked against it.',
      ru: 'memory_schema сохраняется, но записи в память по ней не проверяются.',
    },
    remedy: {
      en: 'Use a structured_output step where a value’s shape matters.',
      ru: 'Если структура значения важна, используйте шаг structured_output.',
    },
  },
  'tool-unknown': {
    severity: 'blocker',
    problem: { en: 'No tool called “{tool}” is registered.', ru: 'Инструмент «{tool}» не зарегистрирован.' },
    remedy: {
      en: 'Add the file that defines it, or map it to another tool.',
      ru: 'Подключите файл, в котором он определён, или замените его другим инструментом.',
    },
  },
  'tool-unconfirmed': {
    severity: 'note',
    problem: {
      en: 'The tool “{tool}” is not registered yet. It may be found once the run has started.',
      ru: 'Инструмент «{tool}» пока не зарегистрирован. Возможно, он найдётся во время запуска.',
    },
    remedy: { en: 'If the step fails, check the name.', ru: 'Если шаг завершится ошибкой, проверьте имя.' },
  },
  'tool-withheld': {
    severity: 'blocker',
    problem: {
      en: 'The tool “{tool}” is not available here, because the nested chain does not inherit tools.',
      ru: 'Инструмент «{tool}» здесь недоступен: вложенная цепочка не наследует инструменты.',
    },
    remedy: {
      en: 'Turn on inherit_tools in the step that runs it.',
      ru: 'Включите inherit_tools в шаге, который её запускает.',
    },
  },
  'fallback-tool-unknown': {
    severity: 'warning',
    problem: {
      en: 'The fallback tool “{tool}” is not registered, so it cannot save the step.',
      ru: 'Запасной инструмент «{tool}» не зарегистрирован и не выручит при сбое.',
    },
    remedy: {
      en: 'Add the file that defines it, or map it to another tool.',
      ru: 'Подключите файл, в котором он определён, или замените его другим инструментом.',
    },
  },
  'tool-is-chain': {
    severity: 'blocker',
    problem: {
      en: '“{tool}” is listed in chain_tools without its chain_snapshot, so there is no chain to call.',
      ru: '«{tool}» указан в chain_tools без chain_snapshot, поэтому вызывать нечего.',
    },
    remedy: {
      en: 'Run that chain from an agent_handoff step.',
      ru: 'Запустите эту цепочку шагом agent_handoff.',
    },
  },
  'replan-checker-unknown': {
    severity: 'blocker',
    problem: {
      en: 'The RE-PLAN checker “{tool}” is not a registered tool.',
      ru: 'Проверка RE-PLAN «{tool}» не зарегистрирована как инструмент.',
    },
    remedy: {
      en: 'Add a tool of that name, or remove the checker.',
      ru: 'Подключите инструмент с таким именем или удалите проверку.',
    },
  },
  'replan-target-missing': {
    severity: 'warning',
    problem: {
      en: 'RE-PLAN may roll back to {target}, which the chain does not have. The run would then fail.',
      ru: 'RE-PLAN может откатиться к {target}, но в цепочке такого нет, и запуск завершится ошибкой.',
    },
    remedy: {
      en: 'Correct the target, or mark that step as a checkpoint.',
      ru: 'Исправьте цель отката или отметьте нужный шаг как контрольную точку.',
    },
  },
  'replan-mandatory-unknown': {
    severity: 'warning',
    problem: {
      en: 'The mandatory checker “{name}” is not among the RE-PLAN checkers, so it can never vote.',
      ru: 'Обязательной проверки «{name}» нет среди проверок RE-PLAN, и её голоса не будет никогда.',
    },
    remedy: { en: 'Correct the name in mandatory_checkers.', ru: 'Исправьте имя в mandatory_checkers.' },
  },
  'replan-errors-hidden': {
    severity: 'warning',
    problem: {
      en: 'The checker “{name}” acts on every failed step, so its error_substrings are never looked at.',
      ru: 'Проверка «{name}» срабатывает на любой сбой шага, поэтому её error_substrings не учитываются.',
    },
    remedy: { en: 'Turn off trigger_on_failed_step.', ru: 'Выключите trigger_on_failed_step.' },
  },
  'replan-feedback-lost': {
    severity: 'warning',
    problem: {
      en: 'None of the steps that RE-PLAN judges can read its feedback: {steps}.',
      ru: 'Ни один из шагов, которые проверяет RE-PLAN, не может прочесть его замечания: {steps}.',
    },
    remedy: {
      en: 'Judge an llm step that is not part of a conversation, or remove the feedback.',
      ru: 'Проверяйте шаг llm, не участвующий в диалоге, или уберите замечания.',
    },
  },
  'replan-feedback-unread': {
    severity: 'note',
    problem: {
      en: 'These steps cannot read RE-PLAN’s feedback, and would be retried unchanged: {steps}.',
      ru: 'Эти шаги не читают замечания RE-PLAN и будут повторены без изменений: {steps}.',
    },
    remedy: {
      en: 'Turn off replan_enabled where a retry cannot help.',
      ru: 'Выключите replan_enabled там, где повтор не поможет.',
    },
  },
  'replan-cached': {
    severity: 'warning',
    problem: {
      en: 'RE-PLAN may retry this step, but its cache would give the same result again.',
      ru: 'RE-PLAN может повторить этот шаг, но кэш вернёт прежний результат.',
    },
    remedy: {
      en: 'Remove its cache, or turn off its replan_enabled.',
      ru: 'Уберите у шага кэш или выключите replan_enabled.',
    },
  },
  'replan-repeats-effects': {
    severity: 'note',
    problem: {
      en: 'A rollback may repeat the tool calls, commands or questions of these steps: {steps}.',
      ru: 'При откате могут повториться вызовы инструментов, команды или вопросы этих шагов: {steps}.',
    },
    remedy: { en: 'Make sure that they are safe to repeat.', ru: 'Убедитесь, что их повтор безопасен.' },
  },
} as const satisfies Record<string, FindingWording>;
