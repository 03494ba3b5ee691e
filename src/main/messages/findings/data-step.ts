import type { FindingWording } from '../finding-wording.ts';

export const dataStepFindings = {
  'python-left-out': {
    severity: 'blocker',
    problem: {
      en: '“{source}” uses a part of Python that Reprise does not run: {sample}.',
      ru: 'В «{source}» есть конструкция Python, которую Reprise не выполняет: {sample}.',
    },
    remedy: { en: 'Say the same without it.', ru: 'Запишите то же самое без неё.' },
  },
  'pattern-invalid': {
    severity: 'blocker',
    problem: {
      en: 'The pattern “{source}” does not compile, at “{sample}”.',
      ru: 'В регулярном выражении «{source}» ошибка, начиная с «{sample}».',
    },
    remedy: {
      en: 'Correct it. A special character that stands for itself needs a backslash.',
      ru: 'Исправьте его. Чтобы искать сам спецсимвол, поставьте перед ним обратную косую черту.',
    },
  },
  'format-invalid': {
    severity: 'blocker',
    problem: {
      en: 'The template in {key} cannot be filled, at “{sample}”.',
      ru: 'Шаблон в {key} нельзя заполнить: ошибка в «{sample}».',
    },
    remedy: {
      en: 'Use {placeholder} for the value, and double every other brace.',
      ru: 'Значение подставляется через {placeholder}; остальные фигурные скобки удвойте.',
    },
  },
  'condition-syntax': {
    severity: 'warning',
    problem: {
      en: '“{source}” is not an expression that can be evaluated (at “{sample}”), so it counts as false.',
      ru: '«{source}» нельзя вычислить как выражение (ошибка в «{sample}»), поэтому условие считается ложным.',
    },
    remedy: {
      en: 'Write one such as len(value) > 20, or a shorthand such as contains:yes.',
      ru: 'Напишите выражение вида len(value) > 20 или краткую форму вида contains:да.',
    },
  },
  'condition-unknown-name': {
    severity: 'warning',
    problem: {
      en: '“{source}” uses {sample}, which is unknown here, so it counts as false.',
      ru: 'В «{source}» есть неизвестное имя {sample}, поэтому условие считается ложным.',
    },
    remedy: {
      en: 'The value is called value, text needs quotes, and the constants are True, False and None.',
      ru: 'Значение называется value, текст берётся в кавычки, а константы пишутся так: True, False, None.',
    },
  },
  'condition-assigns': {
    severity: 'warning',
    problem: {
      en: '“{source}” has a single =, so it compares nothing: only its right side counts.',
      ru: 'В «{source}» одиночный знак =: сравнения нет, учитывается только правая часть.',
    },
    remedy: { en: 'Write == to compare.', ru: 'Для сравнения пишите ==.' },
  },
  'history-entry-compared': {
    severity: 'warning',
    problem: {
      en: '“{use}” is given a whole history entry, which starts with the step’s number and title and ends with a line break.',
      ru: 'В «{use}» попадает вся запись истории: с номером и названием шага в начале и переводом строки в конце.',
    },
    remedy: { en: 'Read {better} instead of {source}.', ru: 'Вместо {source} используйте {better}.' },
  },
  'branch-never-holds': {
    severity: 'warning',
    field: 'step_config.branches',
    problem: {
      en: 'The test “{condition}” can never hold: {source} is always one of {values}.',
      ru: 'Условие «{condition}» никогда не выполнится: {source} принимает только значения {values}.',
    },
    remedy: {
      en: 'Test for one of those values, spelled exactly so.',
      ru: 'Сравнивайте с одним из этих значений, в точно таком написании.',
    },
  },
  'transform-key-ignored': {
    severity: 'warning',
    problem: {
      en: 'A transform of the type “{type}” ignores {key}. It goes by {used}.',
      ru: 'Преобразование типа «{type}» не учитывает {key}: оно использует {used}.',
    },
    remedy: {
      en: 'Empty {key}, or choose the type that reads it.',
      ru: 'Очистите {key} или выберите тип, который его использует.',
    },
  },
  'tool-tags-refused': {
    severity: 'blocker',
    problem: {
      en: 'The tool “{tool}” has none of the tags that the step allows ({tags}).',
      ru: 'У инструмента «{tool}» нет ни одной из меток, разрешённых шагу ({tags}).',
    },
    remedy: {
      en: 'Give the tool one of them, or change allowed_tool_tags.',
      ru: 'Добавьте инструменту одну из них или измените allowed_tool_tags.',
    },
  },
  'fallback-tags-refused': {
    severity: 'warning',
    problem: {
      en: 'The fallback “{tool}” has none of the allowed tags ({tags}), so it is not called.',
      ru: 'У запасного инструмента «{tool}» нет разрешённых меток ({tags}), поэтому он не вызывается.',
    },
    remedy: {
      en: 'Choose another fallback, or allow one of its tags.',
      ru: 'Выберите другой запасной инструмент или разрешите одну из его меток.',
    },
  },
  'condition-reference-unread': {
    field: 'step_config.branches',
    severity: 'warning',
    problem: {
      en: 'A condition holds {source}, which is read as a reference only from format_version {format} on.',
      ru: 'В условии есть {source}, но как ссылка это читается только начиная с format_version {format}.',
    },
    remedy: {
      en: 'Raise the format version in the chain’s settings, or write the value itself.',
      ru: 'Повысьте версию формата в настройках цепочки или впишите само значение.',
    },
  },
  'discovery-from-git': {
    field: 'step_config.source',
    severity: 'blocker',
    problem: {
      en: 'This step loads Python code from the repository {url}, which Reprise does not do.',
      ru: 'Шаг загружает код на Python из репозитория {url}, а Reprise этого не делает.',
    },
    remedy: {
      en: 'Download the file yourself, add it as a file of tools, and remove this step.',
      ru: 'Скачайте файл сами, добавьте его как файл инструментов и удалите этот шаг.',
    },
  },
  'fallback-tags-unchecked': {
    severity: 'warning',
    problem: {
      en: 'The fallback “{tool}” has none of the allowed tags ({tags}), but would be called all the same.',
      ru: 'У запасного инструмента «{tool}» нет разрешённых меток ({tags}), но он всё равно будет вызван.',
    },
    remedy: {
      en: 'Choose another fallback if the tags are meant as a safeguard.',
      ru: 'Если метки служат защитой, выберите другой запасной инструмент.',
    },
  },
  'tool-argument-unknown': {
    field: 'step_config.input_mapping',
    severity: 'warning',
    problem: {
      en: 'The tool “{tool}” takes no argument “{name}”. It takes: {names}.',
      ru: 'Инструмент «{tool}» не принимает аргумент «{name}». Он принимает: {names}.',
    },
    remedy: {
      en: 'Rename or remove it in input_mapping.',
      ru: 'Переименуйте или удалите его в input_mapping.',
    },
  },
  'tool-argument-missing': {
    field: 'step_config.input_mapping',
    severity: 'warning',
    problem: {
      en: 'The tool “{tool}” needs the argument “{name}”, which the step does not pass.',
      ru: 'Инструменту «{tool}» нужен аргумент «{name}», а шаг его не передаёт.',
    },
    remedy: { en: 'Add it to input_mapping.', ru: 'Добавьте его в input_mapping.' },
  },
  'parameter-default-unused': {
    severity: 'warning',
    problem: {
      en: 'The default of the parameter “{name}” is never passed to the tool.',
      ru: 'Значение по умолчанию параметра «{name}» инструменту не передаётся.',
    },
    remedy: {
      en: 'Put the value in input_mapping, in quotes.',
      ru: 'Укажите это значение в input_mapping, в кавычках.',
    },
  },
  'calculator-invalid': {
    severity: 'blocker',
    problem: {
      en: 'The calculator cannot work out “{source}”, because of “{sample}”.',
      ru: 'Калькулятор не сможет вычислить «{source}»: мешает «{sample}».',
    },
    remedy: {
      en: 'Use numbers, operators and its own functions, such as sqrt and round. A reference inside a text is not filled in.',
      ru: 'Используйте числа, операторы и его функции, например sqrt и round. Ссылки внутри текста не подставляются.',
    },
  },
  'calculator-exclusive-or': {
    severity: 'warning',
    problem: {
      en: 'In “{source}”, ^ means exclusive or: 2 ^ 3 is 1.',
      ru: 'В «{source}» знак ^ означает исключающее ИЛИ: 2 ^ 3 равно 1.',
    },
    remedy: { en: 'Write ** for a power.', ru: 'Для возведения в степень пишите **.' },
  },
  'evaluation-other-source': {
    severity: 'warning',
    problem: {
      en: 'The step says that it evaluates step {named}, but it reads {source}.',
      ru: 'Указано, что оценивается шаг {named}, но на самом деле читается {source}.',
    },
    remedy: {
      en: 'Set input_source to $steps.{named}.result.',
      ru: 'Укажите в input_source $steps.{named}.result.',
    },
  },
  'evaluation-word-count': {
    severity: 'warning',
    problem: {
      en: '“{source}” never holds, because its count is not a whole number.',
      ru: 'Критерий «{source}» не выполнится никогда: число слов должно быть целым.',
    },
    remedy: { en: 'Write it as min_words:50.', ru: 'Запишите его в виде min_words:50.' },
  },
  'evaluation-rule-is-prose': {
    severity: 'warning',
    problem: {
      en: '“{source}” is checked as a rule and cannot be read as one, so it always fails.',
      ru: 'Критерий «{source}» проверяется как правило, но правилом не является и не выполнится никогда.',
    },
    remedy: {
      en: 'Set evaluation_method to llm to have a model judge it, or write a rule such as contains:total.',
      ru: 'Чтобы его оценивала модель, укажите llm в evaluation_method. Или напишите правило вида contains:итого.',
    },
  },
  'evaluation-other-model': {
    severity: 'warning',
    problem: {
      en: 'The evaluation asks the run’s model, not the chain’s “{model}”.',
      ru: 'Оценку выполнит модель запуска, а не указанная в цепочке «{model}».',
    },
    remedy: {
      en: 'Choose that model for the run if it should judge too.',
      ru: 'Если оценивать должна она же, выберите её для запуска.',
    },
  },
  'rewrite-unused': {
    severity: 'warning',
    problem: {
      en: 'No step reads the rewritten text, so later steps and the answer keep the original.',
      ru: 'Переписанный текст не читает ни один шаг: следующие шаги и ответ получат исходный.',
    },
    remedy: {
      en: 'Read $steps.{number}.result_data.improved_response, or change on_fail.',
      ru: 'Используйте $steps.{number}.result_data.improved_response или измените on_fail.',
    },
  },
  'metric-unusable': {
    field: 'metrics',
    severity: 'warning',
    problem: {
      en: 'The metric “{name}” cannot give a real score: its {key} is missing, unknown or invalid.',
      ru: 'Метрика «{name}» не даст оценки: поле {key} не задано или задано неверно.',
    },
    remedy: { en: 'Correct or remove the metric.', ru: 'Исправьте или удалите метрику.' },
  },
} as const satisfies Record<string, FindingWording>;
