// About the steps in which a model chooses, and chains that are offered as tools.
import type { FindingWording } from '../finding-wording.ts';

export const choosingFindings = {
  'inputs-unmapped': {
    severity: 'warning',
    field: 'input_mapping',
    problem: {
      en: 'This step has no inputs, so its model sees neither the task nor earlier results.',
      ru: 'У шага нет входных данных, поэтому его модель не видит ни задачи, ни прежних результатов.',
    },
    remedy: {
      en: 'Add an input, such as $outer_context for the task.',
      ru: 'Добавьте их: например, $outer_context передаёт задачу.',
    },
  },
  'agent-reaches-out': {
    severity: 'warning',
    field: 'tools',
    problem: {
      en: 'The model writes its own arguments for {tools}, so anything that it reads can be sent out or run as code.',
      ru: 'Модель сама пишет аргументы для {tools}, поэтому всё, что она прочитает, может уйти в сеть или выполниться как код.',
    },
    remedy: {
      en: 'Give this agent nothing confidential, or take those tools away.',
      ru: 'Не давайте этому агенту конфиденциальных данных или уберите эти инструменты.',
    },
  },
  'agent-files-too-long': {
    severity: 'warning',
    field: 'max_transcript_chars',
    problem: {
      en: 'The agent is given {length} characters of files, and its whole conversation may have {limit}.',
      ru: 'Файлы не помещаются в переписку агента. Символов в файлах: {length}, предел: {limit}.',
    },
    remedy: {
      en: 'Raise max_transcript_chars, or give it the tools search_files and read_file, so that it reads only what it needs.',
      ru: 'Увеличьте max_transcript_chars или дайте ему инструменты search_files и read_file, чтобы он читал только нужное.',
    },
  },
  'approve-decision': {
    group: 'approval',
    severity: 'blocker',
    problem: {
      en: 'The chain will send your key and its data to a decision model: {subject}.',
      ru: 'Цепочка отправит ваш ключ и свои данные модели решений: {subject}.',
    },
    remedy: {
      en: 'Approve it only if that key is meant for that address.',
      ru: 'Разрешайте, только если этот ключ предназначен для этого адреса.',
      terminal:
        'If that key is meant for that address, approve it (“reprise approvals give”), or run once with --trust.',
    },
  },
  'decision-key-absent': {
    severity: 'blocker',
    problem: { en: 'The key {variable} is not set.', ru: 'Ключ {variable} не задан.' },
    remedy: {
      en: 'Save a key under that name, or set that environment variable.',
      ru: 'Сохраните ключ под этим именем или задайте одноимённую переменную окружения.',
      terminal: 'Set that environment variable, or save the key with “reprise tools key {variable}”.',
    },
  },
  'decision-key-strays': {
    severity: 'warning',
    field: 'base_url',
    problem: {
      en: 'The key {variable} would go to {host}, which is not its provider.',
      ru: 'Ключ {variable} будет отправлен на {host}, а это не его поставщик.',
    },
    remedy: {
      en: 'Unless that is your own gateway, name another key in api_key_env.',
      ru: 'Если это не ваш собственный шлюз, укажите в api_key_env другой ключ.',
    },
  },
  'decision-price-unknown': {
    severity: 'note',
    problem: {
      en: 'The price of the decision model {model} is unknown, so the estimate leaves this step out.',
      ru: 'Цена модели решений {model} неизвестна, поэтому в оценку этот шаг не входит.',
    },
    remedy: { en: 'See its provider’s price list.', ru: 'Уточните её у поставщика.' },
  },
  'decision-source-unused': {
    severity: 'warning',
    field: 'state_source',
    problem: {
      en: 'state_source has no effect beside state_template.',
      ru: 'При заданном state_template поле state_source не действует.',
    },
    remedy: { en: 'Remove one of them.', ru: 'Оставьте одно из двух.' },
  },
  'decision-sees-no-files': {
    severity: 'note',
    field: 'state_source',
    problem: {
      en: 'The decision model is not sent the attached files.',
      ru: 'Приложенные файлы модели решений не отправляются.',
    },
    remedy: {
      en: 'To ask about one, point the step at $memory.input.NAME or at an earlier result.',
      ru: 'Чтобы спросить о файле, укажите в шаге $memory.input.ИМЯ или результат прежнего шага.',
    },
  },
  'chain-tool-undeclared': {
    severity: 'blocker',
    problem: {
      en: 'The chain of the tool “{tool}” calls “{name}”, which is not among its allowed_tools.',
      ru: 'Цепочка инструмента «{tool}» вызывает «{name}», а его нет в её allowed_tools.',
    },
    remedy: { en: 'Add it there.', ru: 'Добавьте его в этот список.' },
  },
  'chain-tool-schema-invalid': {
    severity: 'blocker',
    problem: {
      en: 'A schema of the tool “{tool}” is not valid: {fault}.',
      ru: 'В схеме инструмента «{tool}» ошибка: {fault}.',
    },
    remedy: { en: 'Correct it in chain_tools.', ru: 'Исправьте её в chain_tools.' },
  },
} as const satisfies Record<string, FindingWording>;
