import type { FindingWording } from '../finding-wording.ts';

export const referenceFindings = {
  'reference-unknown': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is not a reference that has a value, so it is null.',
      ru: 'Ссылка {source} в {key} ни на что не указывает и даст null.',
    },
    remedy: {
      en: 'Use $outer_context, $steps.N.result, $memory.namespace.key or $history[n], or put plain text in quotes.',
      ru: 'Используйте $outer_context, $steps.N.result, $memory.раздел.ключ или $history[n], а обычный текст возьмите в кавычки.',
    },
  },
  'reference-to-inputs': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is null: nothing ever fills $inputs.',
      ru: 'Ссылка {source} в {key} даст null: $inputs никогда не заполняется.',
    },
    remedy: {
      en: 'Use $outer_context for the whole task, or {better} with a task that is JSON.',
      ru: 'Используйте $outer_context для всей задачи или {better}, если задача записана в JSON.',
    },
  },
  'reference-long-term': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is null: Reprise has no long-term memory.',
      ru: 'Ссылка {source} в {key} даст null: в Reprise нет долговременной памяти.',
    },
    remedy: {
      en: 'Pass the value in the task or in an attached file.',
      ru: 'Передайте значение в задаче или в приложенном файле.',
    },
  },
  'reference-bare-word': {
    severity: 'warning',
    problem: {
      en: '“{source}” in {key} names nothing that a step sets, so it has no value.',
      ru: '«{source}» в {key} не задаётся ни одним шагом, поэтому значения не будет.',
    },
    remedy: {
      en: 'Use a reference such as $steps.N.result, or put plain text in quotes.',
      ru: 'Используйте ссылку вида $steps.N.result, а обычный текст возьмите в кавычки.',
    },
  },
  'history-suffix-ignored': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is read as {read}: the rest is ignored.',
      ru: 'Ссылка {source} в {key} читается как {read}: остальное отбрасывается.',
    },
    remedy: {
      en: 'Use $history[n] for one entry, or $steps.N.result for a step’s result.',
      ru: 'Для одной записи используйте $history[n], для результата шага — $steps.N.result.',
    },
  },
  'history-empty': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is null, because no step runs before this one.',
      ru: 'Ссылка {source} в {key} даст null: до этого шага ничего не выполняется.',
    },
    remedy: {
      en: 'Add a dependency, or read $outer_context.',
      ru: 'Добавьте зависимость или используйте $outer_context.',
    },
  },
  'history-out-of-range': {
    severity: 'blocker',
    problem: {
      en: '{source} in {key} is out of range. Entries in the history by then: at most {count}.',
      ru: 'Ссылка {source} в {key} выходит за пределы истории. Записей в ней к этому моменту: не больше {count}.',
    },
    remedy: {
      en: 'Entries are counted from 0. $steps.N.result names a step by its number.',
      ru: 'Записи нумеруются с нуля. Обратиться к шагу по номеру можно через $steps.N.result.',
    },
  },
  'history-not-dependency': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is the entry of step {other}, which this step does not depend on.',
      ru: 'Ссылка {source} в {key} даст запись шага {other}, от которого этот шаг не зависит.',
    },
    remedy: { en: 'Read $steps.{dependency}.result instead.', ru: 'Используйте $steps.{dependency}.result.' },
  },
  'reference-step-missing': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} names a step that the chain does not have.',
      ru: 'Ссылка {source} в {key} указывает на шаг, которого нет в цепочке.',
    },
    remedy: { en: 'Correct the number.', ru: 'Исправьте номер.' },
  },
  'reference-step-later': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is null, because step {other} has not ended when it is read.',
      ru: 'Ссылка {source} в {key} даст null: шаг {other} к этому моменту ещё не завершён.',
    },
    remedy: {
      en: 'Make this step depend on step {other}, or read an earlier one.',
      ru: 'Сделайте этот шаг зависимым от шага {other} или обратитесь к более раннему.',
    },
  },
  'reference-into-text': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is null: the result of step {other} is text, and no path leads into text.',
      ru: 'Ссылка {source} в {key} даст null: результат шага {other} — текст, а у текста нет полей.',
    },
    remedy: {
      en: 'Read $steps.{other}.result. For fields, use the result_data of a tool or a structured_output step.',
      ru: 'Используйте $steps.{other}.result. Поля есть в result_data шагов tool и structured_output.',
    },
  },
  'reference-field-unknown': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} reads the field “{field}”, which step {other} does not ask for.',
      ru: 'Ссылка {source} в {key} читает поле «{field}», которого нет в схеме шага {other}.',
    },
    remedy: {
      en: 'Add it to that step, or read one of the fields that are there: {fields}.',
      ru: 'Добавьте его в тот шаг или выберите одно из имеющихся полей: {fields}.',
    },
  },
  'reference-step-field': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is null: a step has no field “{field}”.',
      ru: 'Ссылка {source} в {key} даст null: у шага нет поля «{field}».',
    },
    remedy: {
      en: 'Read $steps.{other}.result, or a path under $steps.{other}.result_data.',
      ru: 'Используйте $steps.{other}.result или путь внутри $steps.{other}.result_data.',
    },
  },
  'memory-unwritten': {
    severity: 'warning',
    problem: {
      en: 'Nothing writes {source}, which {key} reads.',
      ru: 'В {source} ничего не записывается, а {key} читает оттуда.',
    },
    remedy: {
      en: 'Correct the name, or write the key in an earlier step.',
      ru: 'Исправьте имя или запишите этот ключ в одном из предыдущих шагов.',
    },
  },
  'memory-written-later': {
    severity: 'warning',
    problem: {
      en: '{source} is written by step {other}, which has not ended when {key} reads it.',
      ru: '{source} записывает шаг {other}, но он ещё не завершён, когда {key} читает значение.',
    },
    remedy: {
      en: 'Make this step depend on step {other}.',
      ru: 'Сделайте этот шаг зависимым от шага {other}.',
    },
  },
  'memory-path': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} looks like a path into {stored}, but memory is only read whole, so it is null.',
      ru: 'Ссылка {source} в {key} похожа на путь внутри {stored}, но память читается только целиком, и ссылка даст null.',
    },
    remedy: {
      en: 'Read the field through $steps.N.result_data, or store it under a key of its own.',
      ru: 'Обратитесь к полю через $steps.N.result_data или сохраните его под отдельным ключом.',
    },
  },
  'file-not-attached': {
    severity: 'warning',
    problem: {
      en: 'The step reads the file “{name}”, which is not attached.',
      ru: 'Шаг читает файл «{name}», но он не приложен.',
    },
    remedy: {
      en: 'Attach a file of exactly that name, or correct the reference.',
      ru: 'Приложите файл с точно таким именем или исправьте ссылку.',
    },
  },
  'input-not-json': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is null, because the task is not a JSON object or list.',
      ru: 'Ссылка {source} в {key} даст null: задача не является объектом или списком JSON.',
    },
    remedy: {
      en: 'Give the task as JSON, or read the whole of $outer_context.',
      ru: 'Запишите задачу в JSON или используйте $outer_context целиком.',
    },
  },
  'input-lacks-path': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is null, because the task has no “{path}”.',
      ru: 'Ссылка {source} в {key} даст null: в задаче нет «{path}».',
    },
    remedy: {
      en: 'Add it to the task, or correct the path.',
      ru: 'Добавьте это поле в задачу или исправьте путь.',
    },
  },
  'event-never-read': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is null: the event is not given, and the chain calls no tool that could emit it.',
      ru: 'Ссылка {source} в {key} даст null: событие не задано, а инструментов, которые могли бы его отправить, в цепочке нет.',
    },
    remedy: {
      en: 'Add the tool that emits it, or change the reference.',
      ru: 'Добавьте инструмент, который его отправляет, или измените ссылку.',
      terminal: 'Give the event at the start of the run.',
    },
  },
  'eager-unseen': {
    severity: 'warning',
    problem: {
      en: 'In an eager run the step sees only the steps that it depends on, and none of them gives {source}.',
      ru: 'При запуске по готовности шаг видит только то, от чего зависит, а {source} эти шаги не дают.',
    },
    remedy: {
      en: 'Make it depend on step {other}, or run in waves.',
      ru: 'Сделайте его зависимым от шага {other} или запустите цепочку волнами.',
    },
  },
} as const satisfies Record<string, FindingWording>;
