// Why a step that runs a program or code failed.
import type { Advice } from '../wording.ts';

export const programFailures = {
  'the-program': { en: 'The program {name}', ru: 'Программа {name}' },
  'the-code': { en: 'The code', ru: 'Код' },
  'program-cut-short': {
    en: 'The program {name} had started when the run stopped, so it may have had its effect. It was not started again. Check, then resume once more or rerun from this step to start it.',
    ru: 'Программа {name} уже работала, когда запуск остановился, и могла успеть выполнить своё действие. Повторно она не запускалась. Проверьте это, а затем продолжите запуск ещё раз или повторите его с этого шага.',
  },
} as const satisfies Record<string, Advice>;
