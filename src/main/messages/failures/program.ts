// Why a step that runs a program or code failed, or is invalid.
import type { Advice } from '../wording.ts';

export const programFailures = {
  'the-program': { en: 'The program {name}', ru: 'Программа {name}' },
  'the-code': { en: 'The code', ru: 'Код' },
  'program-cut-short': {
    en: 'The program {name} had started when the run stopped, so it may have had its effect. It was not started again. Check, then resume once more or rerun from this step to start it.',
    ru: 'Программа {name} уже работала, когда запуск остановился, и могла успеть выполнить своё действие. Повторно она не запускалась. Проверьте это, а затем продолжите запуск ещё раз или повторите его с этого шага.',
  },
  'the-artifact': { en: 'The file “{name}”', ru: 'Файл «{name}»' },
  'program-folder-missing': { en: 'The folder {folder} does not exist.', ru: 'Папки {folder} нет.' },
  'program-unconfirmed': {
    en: 'The program {name} starts only after a yes, and there is nobody to ask.',
    ru: 'Программа {name} запускается только после подтверждения, а спросить некого.',
    terminal:
      'The program {name} starts only after a yes, and there is nobody to ask. Run in a terminal or in the app, or with --trust.',
  },
  'program-declined': {
    en: 'You chose not to start the program {name}.',
    ru: 'Вы отказались запускать программу {name}.',
  },
  'artifact-source-empty': {
    en: 'The file “{name}” has no content: {source} finds nothing.',
    ru: 'Для файла «{name}» нет содержимого: ссылка {source} ничего не находит.',
  },
  'artifact-damaged': {
    en: 'The content of the file “{name}” does not match its size and checksum.',
    ru: 'Содержимое файла «{name}» не соответствует его размеру и контрольной сумме.',
  },
  'artifact-too-large': {
    en: 'The file “{name}” has {size} bytes, and may have {limit}.',
    ru: 'Размер файла «{name}» в байтах — {size}, а допустимо {limit}.',
  },
  'artifacts-too-large': {
    en: 'The step’s files have more than {limit} bytes in all.',
    ru: 'Общий размер файлов шага больше допустимого (в байтах: {limit}).',
  },
  'artifact-missing': {
    en: 'The program did not write the file “{name}” to out/{path}.',
    ru: 'Программа не записала файл «{name}» в out/{path}.',
  },
  'artifact-not-a-file': {
    en: 'The output “{name}” at out/{path} is a link or a folder, and only a plain file is taken.',
    ru: 'Результат «{name}» в out/{path} — ссылка или папка, а принимается только обычный файл.',
  },
  'own-command-undefined': {
    en: 'You have no command with the id “{id}”.',
    ru: 'У вас нет команды с идентификатором «{id}».',
  },
  'own-command-invalid': {
    en: 'Your command “{id}” is faulty:\n{faults}',
    ru: 'В вашей команде «{id}» есть ошибки:\n{faults}',
  },
  'own-command-id-taken': {
    en: 'Two of your commands have the id “{id}”.',
    ru: 'У двух ваших команд один идентификатор: «{id}».',
  },
  'own-command-schema-invalid': {
    en: 'The parameters of your command “{id}” are not a valid JSON Schema: {fault}',
    ru: 'Параметры вашей команды «{id}» — недопустимая JSON Schema: {fault}',
  },
  'own-commands-unreadable': {
    en: '{file} could not be read: {cause}',
    ru: 'Не удалось прочитать {file}: {cause}',
  },
  'own-commands-not-a-list': {
    en: '{file} must hold a list of objects.',
    ru: 'В {file} должен быть список объектов.',
  },
  'plan-input-empty': {
    en: 'The input “{name}” is empty: {source} finds nothing.',
    ru: 'Входное значение «{name}» пусто: ссылка {source} ничего не находит.',
  },
  'plan-input-too-large': {
    en: 'The input “{name}” has more than {limit} bytes.',
    ru: 'Входное значение «{name}» больше допустимого (в байтах: {limit}).',
  },
  'plan-not-a-choice': {
    en: 'the value must be an object with just “capability_id” (one of {ids}) and “arguments” (an object)',
    ru: 'нужен объект только с ключами «capability_id» (одно из: {ids}) и «arguments» (объект)',
  },
  'plan-argument-unknown': {
    en: 'the command “{id}” does not take {names}',
    ru: 'команда «{id}» не принимает аргументы {names}',
  },
  'plan-missing': { en: 'There is no plan at {source}.', ru: 'По ссылке {source} нет плана.' },
  'plan-command-unlisted': {
    en: 'The plan chose the command “{id}”, which this step does not list.',
    ru: 'В плане выбрана команда «{id}», которой нет в списке этого шага.',
  },
  'plan-outdated': {
    en: 'The command “{id}” or its arguments have changed since the plan was made. Rerun from the step that makes it.',
    ru: 'Команда «{id}» или её аргументы изменились после составления плана. Повторите запуск с шага, который его составляет.',
  },
  'plan-arguments-unfit': {
    en: 'The plan’s arguments do not fit the command “{id}”: {faults}',
    ru: 'Аргументы плана не подходят команде «{id}»: {faults}',
  },
  'code-no-text': {
    en: 'There is no code to run: {source} gives no text.',
    ru: 'Выполнять нечего: ссылка {source} не даёт текста.',
  },
  'code-too-long': {
    en: 'The code has more than {limit} bytes.',
    ru: 'Код больше допустимого (в байтах: {limit}).',
  },
  'code-fenced': {
    en: 'The code is inside a Markdown fence. Have the step that writes it give bare Python.',
    ru: 'Код заключён в блок Markdown. Попросите в шаге, который его пишет, чистый Python без разметки.',
  },
  'code-no-entry': {
    en: 'The code must have exactly one top-level “def run(inputs)”, with no decorator, async or other parameter.',
    ru: 'В коде должна быть ровно одна функция верхнего уровня «def run(inputs)» без декораторов, async и других параметров.',
  },
  'code-unparsed': {
    en: 'The code is not valid Python. {cause}',
    ru: 'В коде синтаксическая ошибка. {cause}',
  },
  'code-inputs-too-large': {
    en: 'The code’s inputs have more than {limit} bytes.',
    ru: 'Входные данные кода больше допустимого (в байтах: {limit}).',
  },
  'code-inputs-unfit': {
    en: 'The code’s inputs do not fit their schema: {faults}',
    ru: 'Входные данные кода не подходят под схему: {faults}',
  },
  'code-not-finite': { en: 'a number is NaN or infinite', ru: 'среди чисел есть NaN или бесконечность' },
  'code-raised': { en: 'The code failed. {cause}', ru: 'Код завершился ошибкой. {cause}' },
  'code-unsupported': {
    en: 'The code needs what the sandbox lacks. It runs a subset of Python, with no files, network, clock or environment. {cause}',
    ru: 'Коду нужно то, чего в песочнице нет. В ней доступна лишь часть Python, без файлов, сети, часов и переменных окружения. {cause}',
  },
  'code-value-too-large': {
    en: 'The code’s value has more than {limit} bytes.',
    ru: 'Результат кода больше допустимого (в байтах: {limit}).',
  },
  'code-value-not-json': {
    en: 'The code’s value is not JSON: {cause}',
    ru: 'Результат кода нельзя записать в JSON: {cause}',
  },
  'code-value-unfit': {
    en: 'The code’s value does not fit its schema: {faults}',
    ru: 'Результат кода не подходит под схему: {faults}',
  },
  'sandbox-unavailable': {
    en: 'The sandbox could not start: {cause}',
    ru: 'Не удалось запустить песочницу: {cause}',
  },
  'agent-task-empty': {
    en: 'The task is empty once its values are filled in.',
    ru: 'После подстановки значений задача оказалась пустой.',
  },
  'agent-task-too-large': {
    en: 'With its values filled in, the task has more than {limit} bytes.',
    ru: 'После подстановки значений задача больше допустимого (в байтах: {limit}).',
  },
  'agent-failed': { en: '{name} reported a failure: {cause}', ru: '{name} сообщает об ошибке: {cause}' },
  'agent-silent': {
    en: '{name} ended without an answer{ending}',
    ru: '{name}: работа завершилась без ответа{ending}',
  },
  'agent-answer-unfit': {
    en: 'The agent’s answer does not fit its schema: {faults}',
    ru: 'Ответ агента не подходит под схему: {faults}',
  },
  'fault-has-nul': {
    en: 'Remove the NUL character.',
    ru: 'Уберите символ NUL.',
    terminal: 'must not hold a NUL character',
  },
  'fault-repeats': {
    en: 'Remove what is listed twice.',
    ru: 'Уберите повторы.',
    terminal: 'must not list anything twice',
  },
  'fault-repeats-in-any-case': {
    en: 'Names and paths must differ by more than their case.',
    ru: 'Имена и пути должны различаться не только регистром.',
    terminal: 'must have names and paths that differ by more than their case',
  },
  'fault-not-variable': {
    en: 'A name cannot be empty, hold =, or start with CARL_ARG_ or CARL_ARTIFACT_.',
    ru: 'Имя не может быть пустым, содержать = или начинаться с CARL_ARG_ или CARL_ARTIFACT_.',
    terminal: 'must have no name that is empty, holds =, or starts with CARL_ARG_ or CARL_ARTIFACT_',
  },
  'fault-not-inner-path': {
    en: 'Enter a relative path such as texts/in.txt, without “..”, “.” or a backslash.',
    ru: 'Введите относительный путь вида texts/in.txt, без «..», «.» и обратной косой черты.',
    terminal: 'must be a relative path with no backslash and no part that is empty, “.” or “..”',
  },
  'fault-key-reserved': {
    en: 'The step’s result has this key already. Choose another.',
    ru: 'Такой ключ уже есть в результате шага. Выберите другой.',
    terminal: 'must not be a key that the result has already',
  },
  'fault-not-size': {
    en: 'Enter a size such as 512m.',
    ru: 'Введите размер, например 512m.',
    terminal: 'must be a size such as 512m',
  },
  'fault-hosts-unused': {
    en: 'Hosts count only where the network is limited to a list.',
    ru: 'Узлы нужны, только если сеть ограничена списком.',
    terminal: 'must be empty unless network is "allowlist"',
  },
  'fault-only-with-plan': {
    en: 'This is only for a step that runs a plan.',
    ru: 'Это нужно только шагу, который выполняет план.',
    terminal: 'must be left out without plan_source',
  },
  'fault-not-with-plan': {
    en: 'A step that runs a plan takes this from the plan. Remove one or the other.',
    ru: 'Шаг, который выполняет план, берёт это из плана. Уберите одно из двух.',
    terminal: 'must be left out with plan_source',
  },
  'fault-not-plan': {
    en: 'Enter $steps.N.result_data.plan, where N is the step that makes the plan.',
    ru: 'Введите $steps.N.result_data.plan, где N — шаг, составляющий план.',
    terminal: 'must be $steps.N.result_data.plan, or start with $metadata.',
  },
  'fault-plan-not-above': {
    en: 'Step {step} must be a command plan that this step runs after.',
    ru: 'Шаг {step} должен быть планом команды и выполняться раньше этого шага.',
    terminal: 'names step {step}, which must be a command_plan that this step depends on',
  },
  'fault-plan-ids-unlisted': {
    en: 'Step {step} may also choose {ids}. List every command that it may choose.',
    ru: 'Шаг {step} может выбрать и {ids}. Перечислите все доступные ему команды.',
    terminal: 'must also list {ids}, which step {step} may choose',
  },
  'fault-no-dollar': {
    en: 'Choose a value of the run, which starts with $.',
    ru: 'Выберите значение из запуска: оно начинается с $.',
    terminal: 'must be a reference that starts with $',
  },
  'fault-not-simple-schema': {
    en: 'Mend {keyword}. Each part needs a type, and may have only the properties, required, additionalProperties, items and enum that suit it.',
    ru: 'Исправьте {keyword}. У каждой части должен быть type, а кроме него — только подходящие ей properties, required, additionalProperties, items и enum.',
    terminal:
      'is faulty at {keyword}: each part needs a type, and may have only the properties, required, additionalProperties, items and enum that suit it',
  },
  'fault-schema-not-object': {
    en: 'The type must be object.',
    ru: 'Тип должен быть object.',
    terminal: 'must have the type "object"',
  },
  'fault-inputs-lacking': {
    en: 'Add the inputs that the schema requires: {names}.',
    ru: 'Добавьте значения, которых требует схема: {names}.',
    terminal: 'lacks {names}, which input_schema requires',
  },
  'fault-inputs-undeclared': {
    en: 'The schema does not allow these inputs: {names}.',
    ru: 'Схема не допускает эти значения: {names}.',
    terminal: 'has {names}, which input_schema does not allow',
  },
} as const satisfies Record<string, Advice>;
