// What `reprise mcp` tells the assistant that called it.
import type { Advice } from '../wording.ts';

export const assistantErrors = {
  'assistant-tool-unknown': {
    en: 'There is no tool “{name}”. Its chain may have been renamed, or have lost its tag. List the tools again.',
    ru: 'Инструмента «{name}» нет. Возможно, цепочку переименовали или сняли с неё тег. Запросите список заново.',
  },
  'assistant-argument-unknown': {
    en: 'This tool takes no argument “{name}”. It takes: {known}.',
    ru: 'У этого инструмента нет аргумента «{name}». Его аргументы: {known}.',
  },
  'assistant-argument-invalid': {
    en: 'The argument “{name}” does not fit the tool’s schema.\n{words}',
    ru: 'Аргумент «{name}» не соответствует схеме инструмента.\n{words}',
  },
  'assistant-run-blocked': {
    en: 'The chain did not run.\n{blockers}\nCorrect your arguments if they are the cause. Anything else, such as an approval, is for the user alone: ask them to open “{chain}” in Reprise and settle it under Preflight, and then call again.',
    ru: 'Цепочка не запущена.\n{blockers}\nЕсли причина в аргументах, исправьте их. Всё остальное, например разрешения, решает только пользователь: попросите его открыть «{chain}» в Reprise и пройти проверку перед запуском, а затем повторите вызов.',
  },
  'assistant-run-ended': {
    en: 'The run gave no answer ({status}). {words}\nThe user can see it in Reprise, as run {run}.',
    ru: 'Запуск не дал ответа ({status}). {words}\nПользователь найдёт его в Reprise: запуск {run}.',
  },
} as const satisfies Record<string, Advice>;
