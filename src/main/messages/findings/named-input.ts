import type { FindingWording } from '../finding-wording.ts';

const correct = { en: 'Correct the value.', ru: 'Исправьте значение.' } as const;

export const namedInputFindings = {
  'named-input-missing': {
    severity: 'blocker',
    problem: {
      en: '“{name}” is required, and has no value.',
      ru: 'Обязательное поле «{name}» не заполнено.',
    },
    remedy: { en: 'Fill it in.', ru: 'Заполните его.', terminal: 'Give it with --set {key}=VALUE.' },
  },
  'named-input-unreadable': {
    severity: 'blocker',
    problem: {
      en: '“{name}” must be {wanted}, and is “{value}”.',
      ru: 'В поле «{name}» указано «{value}», а ожидается {wanted}.',
    },
    remedy: correct,
  },
  'named-input-invalid': {
    severity: 'blocker',
    problem: {
      en: '“{name}” does not fit the chain: {cause}.',
      ru: 'Поле «{name}» заполнено неверно: {cause}.',
    },
    remedy: correct,
  },
  'named-inputs-invalid': {
    severity: 'blocker',
    problem: {
      en: 'The named inputs do not fit the chain: {cause}.',
      ru: 'Параметры не подходят цепочке: {cause}.',
    },
    remedy: { en: 'Correct them.', ru: 'Исправьте их.' },
  },
  'named-input-unknown': {
    severity: 'warning',
    problem: { en: 'The chain does not ask for “{name}”.', ru: 'У цепочки нет параметра «{name}».' },
    remedy: {
      en: 'Check its spelling. The chain asks for: {names}.',
      ru: 'Проверьте написание. Её параметры: {names}.',
    },
  },
  'named-input-unset': {
    severity: 'warning',
    problem: {
      en: '{source} in {key} is null, because “{name}” has no value.',
      ru: 'Ссылка {source} в {key} даст null: параметр «{name}» не заполнен.',
    },
    remedy: { en: 'Give it one, if the step needs it.', ru: 'Заполните его, если он нужен этому шагу.' },
  },
  'named-inputs-schema-invalid': {
    severity: 'blocker',
    problem: {
      en: 'The chain’s runtime_input_schema is not a valid JSON Schema: {fault}.',
      ru: 'В схеме параметров цепочки (runtime_input_schema) ошибка: {fault}.',
    },
    remedy: { en: 'Correct it in the chain.', ru: 'Исправьте её в цепочке.' },
  },
} as const satisfies Record<string, FindingWording>;
