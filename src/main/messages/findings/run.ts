import type { FindingWording } from '../finding-wording.ts';

export const runFindings = {
  // These two quote the reader's own words, which they are given in each language.
  'run-file-refused': {
    severity: 'blocker',
    problem: { en: '“{name}” cannot be read. {cause}', ru: 'Файл «{name}» не удалось прочитать. {cause}' },
    remedy: { en: 'Then attach it again, or detach it.', ru: 'Затем прикрепите его снова или открепите.' },
  },
  'run-file-doubtful': {
    severity: 'warning',
    problem: { en: '“{name}”: {cause}', ru: '«{name}»: {cause}' },
    remedy: {
      en: 'Look at the text that was read from it.',
      ru: 'Посмотрите, какой текст из него получен.',
    },
  },
  'scan-not-recognised': {
    severity: 'warning',
    problem: { en: '“{name}”: {cause}', ru: '«{name}»: {cause}' },
    remedy: {
      en: 'That takes a few seconds a page, once. Until then the size and the cost leave these pages out.',
      ru: 'Это делается один раз, по несколько секунд на страницу. До тех пор объём и стоимость указаны без этих страниц.',
    },
  },
  'run-file-from-record': {
    severity: 'warning',
    problem: {
      en: '“{name}” is no longer at {path}, so the earlier run’s copy is used.',
      ru: 'Файла «{name}» больше нет по пути {path}, поэтому взята копия из прежнего запуска.',
    },
    remedy: {
      en: 'Attach today’s file if you want that one.',
      ru: 'Если нужен актуальный файл, прикрепите его.',
    },
  },
  'run-nothing-to-reuse': {
    severity: 'warning',
    problem: {
      en: 'That run was imported as a result, with no record of its prompts and calls, so every step will run afresh.',
      ru: 'Этот запуск импортирован как результат, без записи запросов и вызовов, поэтому все шаги выполнятся заново.',
    },
    remedy: {
      en: 'The new run can be rerun from any step.',
      ru: 'Новый запуск можно будет повторить с любого шага.',
    },
  },
  'run-model-differs': {
    severity: 'warning',
    problem: {
      en: 'The earlier run used the model {before}, and OPENAI_MODEL now names {now}.',
      ru: 'В прежнем запуске была модель {before}, а в OPENAI_MODEL сейчас указана {now}.',
    },
    remedy: {
      en: 'To keep the earlier one, start Reprise without that variable.',
      ru: 'Чтобы оставить прежнюю, запустите Reprise без этой переменной.',
      terminal: 'To keep the earlier one, name it with --model.',
    },
  },
  'run-call-may-repeat': {
    severity: 'warning',
    problem: {
      en: 'The call to “{name}” had started when the run stopped, and may have had its effect. Resuming makes it again.',
      ru: 'Вызов «{name}» был начат до остановки и мог успеть подействовать. При продолжении он повторится.',
    },
    remedy: {
      en: 'Check what it did if doing it twice would matter.',
      ru: 'Если повтор нежелателен, сначала проверьте, что он успел сделать.',
    },
  },
} as const satisfies Record<string, FindingWording>;
