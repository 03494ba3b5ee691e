// Why a chain is invalid. The window says it as advice beside a field, and the terminal after the name of a key.
import type { Advice } from '../wording.ts';

export const chainFaults = {
  'fault-at': { en: '{place}: {problem}', ru: '{place}: {problem}' },
  'fault-listed': { en: '- {fault}', ru: '- {fault}' },
  'fault-key-of': { en: '{place}, {key}', ru: '{place}, {key}' },
  'place-chain': { en: 'the chain', ru: 'цепочка' },
  'place-step': { en: 'step {step}', ru: 'шаг {step}' },
  'place-agent': { en: 'agent {agent}', ru: 'агент {agent}' },
  'place-within': { en: '{outer} › {inner}', ru: '{outer} › {inner}' },
  'kind-text': { en: 'text', ru: 'текст' },
  'kind-boolean': { en: 'true or false', ru: 'true или false' },
  'kind-list': { en: 'a list', ru: 'список' },
  'kind-object': { en: 'an object', ru: 'объект' },
  'fault-required': { en: 'Fill this in.', ru: 'Заполните это поле.', terminal: 'is required' },
  'fault-empty': { en: 'Fill this in.', ru: 'Заполните это поле.', terminal: 'must not be empty' },
  'fault-not-name': {
    en: 'Use Latin letters, digits and _, and do not start with a digit.',
    ru: 'Используйте латинские буквы, цифры и _; первой не может быть цифра.',
    terminal: 'must be a name of Latin letters, digits and _, not starting with a digit',
  },
  'fault-not-id': {
    en: 'Start with a Latin letter, and use up to 128 letters, digits, dots, - and _.',
    ru: 'Начните с латинской буквы и используйте до 128 букв, цифр, точек, - и _.',
    terminal: 'must start with a Latin letter and have up to 128 letters, digits, dots, - and _',
  },
  'fault-required-for-checkpoint': {
    en: 'Fill this in.',
    ru: 'Заполните это поле.',
    terminal: 'is required for a named_checkpoint',
  },
  'fault-required-for-step': {
    en: 'Fill this in.',
    ru: 'Заполните это поле.',
    terminal: 'is required for a step_number target',
  },
  'fault-no-module': {
    en: 'Fill this in.',
    ru: 'Заполните это поле.',
    terminal: 'must name a "module", because a chain file cannot hold functions',
  },
  'fault-not-number': {
    en: 'Enter a number.',
    ru: 'Введите число.',
    terminal: 'must be a number, not {found}',
  },
  'fault-not-integer': {
    en: 'Enter a whole number.',
    ru: 'Введите целое число.',
    terminal: 'must be a whole number, not {found}',
  },
  'fault-wrong-kind': {
    en: 'This must be {kind}, not {found}.',
    ru: 'Здесь нужен другой тип значения: {kind}, а не {found}.',
    terminal: 'must be {kind}, not {found}',
  },
  'fault-not-object': {
    en: 'This must be an object.',
    ru: 'Здесь нужен объект.',
    terminal: 'must be an object',
  },
  'fault-not-one-of': {
    en: 'Choose one of: {values}.',
    ru: 'Выберите одно из значений: {values}.',
    terminal: 'must be one of {values}, not {found}',
  },
  'fault-below-least': {
    en: 'Enter {limit} or more.',
    ru: 'Введите число не меньше {limit}.',
    terminal: 'must be at least {limit}, not {found}',
  },
  'fault-not-above': {
    en: 'Enter more than {limit}.',
    ru: 'Введите число больше {limit}.',
    terminal: 'must be above {limit}, not {found}',
  },
  'fault-above-most': {
    en: 'Enter {limit} or less.',
    ru: 'Введите число не больше {limit}.',
    terminal: 'must be at most {limit}, not {found}',
  },
  'fault-too-short': {
    en: 'Give at least {limit}.',
    ru: 'Нужно не меньше {limit}.',
    terminal: 'must have a length of at least {limit}',
  },
  'fault-too-long': {
    en: 'Give at most {limit}.',
    ru: 'Нужно не больше {limit}.',
    terminal: 'must have a length of at most {limit}',
  },
  'fault-not-accepted': {
    en: 'This cannot be {found}.',
    ru: 'Значение {found} здесь недопустимо.',
    terminal: 'cannot be {found}',
  },
  'fault-not-chain': {
    en: 'A chain is an object with a list of steps.',
    ru: 'Цепочка — это объект со списком шагов.',
    terminal: 'must be an object with a list of steps',
  },
  'fault-too-deep': {
    en: 'This lies more than {limit} levels below the top chain.',
    ru: 'Вложенность цепочек больше допустимой ({limit}).',
    terminal: 'lies more than {limit} levels below the top chain',
  },
  'fault-no-steps': {
    en: 'Add at least one step.',
    ru: 'Добавьте хотя бы один шаг.',
    terminal: 'must be a list of at least one step',
  },
  'fault-too-many-steps': {
    en: 'There are {count} steps, and the limit is {limit}.',
    ru: 'Шагов слишком много: {count}, а допустимо {limit}.',
    terminal: 'has {count} steps, and the limit is {limit}',
  },
  'fault-workers': {
    en: 'Enter a whole number from 1, or “auto”.',
    ru: 'Введите целое число от 1 или «auto».',
    terminal: 'must be a whole number from 1, or "auto"',
  },
  'fault-two-groups': {
    en: 'Step {step} is in two groups.',
    ru: 'Шаг {step} входит в две группы.',
    terminal: 'puts step {step} in two groups',
  },
  'fault-not-agents': {
    en: 'This must be an object of names and chains.',
    ru: 'Здесь нужен объект с именами и цепочками.',
    terminal: 'must be an object of names and chains',
  },
  'fault-not-llm': {
    en: 'This must be an llm step.',
    ru: 'Здесь нужен шаг типа llm.',
    terminal: 'must be an llm step',
  },
  'fault-number-taken': {
    en: 'Another step has the same number. Change one of them in the JSON view.',
    ru: 'Такой же номер есть у другого шага. Измените один из них в JSON.',
    terminal: 'is used by more than one step',
  },
  'fault-no-such-step': {
    en: 'There is no step {step}.',
    ru: 'Шага {step} нет.',
    terminal: 'names step {step}, which does not exist',
  },
  'fault-cycle': {
    en: 'These steps wait for each other in a circle: {steps}.',
    ru: 'Эти шаги ждут друг друга по кругу: {steps}.',
    terminal: 'form a cycle: {steps}',
  },
  'fault-length': {
    en: 'Enter 1 to {limit} characters.',
    ru: 'Допустимая длина — от 1 до {limit}.',
    terminal: 'must have 1 to {limit} characters',
  },
  'fault-above-longest': {
    en: 'This is more than the longest answer.',
    ru: 'Это больше наибольшей длины ответа.',
    terminal: 'must not be above max_length',
  },
  'fault-secret-needs-key': {
    en: 'A secret answer needs a name to be stored under.',
    ru: 'Секретному ответу нужен ключ в памяти.',
    terminal: 'is required when the answer is sensitive',
  },
  'fault-retired': {
    en: 'This is not allowed from format_version {version} on.',
    ru: 'Начиная с format_version {version} это поле недопустимо.',
    terminal: 'is not allowed from format_version {version} on',
  },

  'fault-not-query': {
    en: 'Enter text, or an object with a “query” and perhaps a “search_strategy” of substring or vector.',
    ru: 'Введите текст или объект с полем «query» и, если нужно, «search_strategy» (substring или vector).',
    terminal:
      'must be text, or an object with a "query" and perhaps a "search_strategy" of substring or vector',
  },
  'fault-not-skill': {
    en: 'Enter text, or an object with a path, name, git_url or package.',
    ru: 'Введите текст или объект с полем path, name, git_url или package.',
    terminal: 'must be text, or an object with a path, name, git_url or package',
  },
  'fault-no-repository': {
    en: 'Name a repository, as in github://owner/repository.',
    ru: 'Укажите репозиторий, например github://owner/repository.',
    terminal: 'must name a repository, as in github://owner/repository',
  },
  'fault-skill-sources': {
    en: 'Give exactly one of path, name, git_url and package.',
    ru: 'Укажите ровно одно из полей: path, name, git_url или package.',
    terminal: 'must have exactly one of path, name, git_url and package',
  },
} as const satisfies Record<string, Advice>;
