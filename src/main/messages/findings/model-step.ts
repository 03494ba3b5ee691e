import type { FindingWording } from '../finding-wording.ts';

export const modelStepFindings = {
  'reference-in-text': {
    severity: 'warning',
    problem: {
      en: '{key} holds {reference}, which is not filled in: the model will see it as written.',
      ru: 'В поле {key} есть {reference}, но значение не подставляется: модель увидит эту запись как есть.',
    },
    remedy: {
      en: 'Say in words what the model should use.',
      ru: 'Опишите словами, чем модель должна воспользоваться.',
    },
  },
  'llm-timeout-ignored': {
    severity: 'warning',
    problem: { en: '{key}.timeout has no effect.', ru: 'Настройка {key}.timeout ни на что не влияет.' },
    remedy: {
      en: 'Set timeout on the step or on the chain instead.',
      ru: 'Задайте timeout у самого шага или у цепочки.',
    },
  },
  'default-mode-ignored': {
    severity: 'warning',
    problem: {
      en: 'default_llm_config sets a mode, but steps inherit only its model, temperature and max_tokens.',
      ru: 'В default_llm_config задан режим, но шаги наследуют оттуда только model, temperature и max_tokens.',
    },
    remedy: {
      en: 'Set execution_mode or use_message_history in the llm_config of each step that needs it.',
      ru: 'Задайте execution_mode или use_message_history в llm_config нужных шагов.',
    },
  },
  'self-critic-in-conversation': {
    severity: 'warning',
    problem: {
      en: 'This is a conversation step, so self_critic has no effect and its answer will not be reviewed.',
      ru: 'Это шаг диалога, поэтому режим self_critic не действует и ответ не будет проверен.',
    },
    remedy: {
      en: 'Turn off use_message_history or self_critic.',
      ru: 'Отключите use_message_history или self_critic.',
    },
  },
  'vector-search-as-substring': {
    severity: 'warning',
    problem: {
      en: 'Reprise has no vector search. This step’s queries will be matched word by word, with the default settings.',
      ru: 'В Reprise нет векторного поиска. Запросы этого шага будут искаться по словам, с настройками по умолчанию.',
    },
    remedy: {
      en: 'Choose the substring strategy, and use words that occur in the input.',
      ru: 'Выберите стратегию substring и используйте слова, которые встречаются во входных данных.',
    },
  },
  'output-schema-invalid': {
    field: 'step_config.output_schema',
    severity: 'blocker',
    problem: { en: 'output_schema cannot be used: {fault}.', ru: 'Схема output_schema непригодна: {fault}.' },
    remedy: {
      en: 'Write a self-contained JSON Schema of draft 4, 6, 7, 2019-09 or 2020-12.',
      ru: 'Нужна схема JSON Schema без внешних ссылок, версии 4, 6, 7, 2019-09 или 2020-12.',
    },
  },
  'nested-part-missing': {
    severity: 'blocker',
    problem: {
      en: 'The step has no {key}: CARL did not save nested parts before version 0.5.',
      ru: 'У шага нет {key}: до версии 0.5 CARL не сохранял вложенные части.',
    },
    remedy: {
      en: 'Save the chain again with CARL 0.5 or later, or add {key} in the editor.',
      ru: 'Сохраните цепочку заново в CARL 0.5 или новее либо добавьте {key} в редакторе.',
    },
  },
  'nested-chain-elsewhere': {
    severity: 'blocker',
    problem: {
      en: 'The step’s nested chain was not saved with it. It only points to “{pointer}” in its author’s own store.',
      ru: 'Вложенная цепочка не сохранена вместе с шагом. Есть только ссылка «{pointer}» на хранилище автора.',
    },
    remedy: {
      en: 'Save the chain again, nested chain included, with CARL 0.5 or later, or add sub_chain in the editor.',
      ru: 'Сохраните цепочку вместе с вложенной в CARL 0.5 или новее либо добавьте sub_chain в редакторе.',
    },
  },
  'template-stray-brace': {
    severity: 'blocker',
    problem: {
      en: '{key} has a brace that belongs to no placeholder.',
      ru: 'В шаблоне {key} есть непарная фигурная скобка.',
    },
    remedy: {
      en: 'Double each brace that is meant literally.',
      ru: 'Удвойте скобки, которые должны остаться в тексте.',
    },
  },
  'template-unknown-placeholder': {
    severity: 'blocker',
    problem: {
      en: '{key} uses {placeholder}, which this step does not offer.',
      ru: 'В шаблоне {key} есть подстановка {placeholder}, которой у этого шага нет.',
    },
    remedy: {
      en: 'Use one of {offered}, or double the braces to keep them as text.',
      ru: 'Доступны {offered}. Чтобы скобки остались в тексте, удвойте их.',
    },
  },
  'template-lacks-placeholder': {
    severity: 'warning',
    problem: {
      en: '{key} lacks {placeholder}, so the model will not see what it has to decide on.',
      ru: 'В шаблоне {key} нет {placeholder}, поэтому модель не увидит того, о чём должна судить.',
    },
    remedy: { en: 'Add {placeholder} to the template.', ru: 'Добавьте {placeholder} в шаблон.' },
  },
  'nested-result-unused': {
    severity: 'warning',
    problem: {
      en: 'Nothing will use this step’s result: no step reads it, and the history gets only a status line.',
      ru: 'Результат этого шага пропадёт: его не читает ни один шаг, а в историю попадает лишь строка состояния.',
    },
    remedy: {
      en: 'Read {reference} in a later step, such as a transform, to bring it into the history.',
      ru: 'Прочитайте {reference} в одном из следующих шагов, например в transform: так он попадёт в историю.',
    },
  },
  'fallback-agent-unknown': {
    severity: 'warning',
    problem: {
      en: 'fallback_agent is “{name}”, but no agent has exactly that name, so there is no fallback.',
      ru: 'В fallback_agent указано «{name}», но агента с точно таким именем нет, и запасной вариант не сработает.',
    },
    remedy: { en: 'Use one of: {agents}.', ru: 'Укажите одно из имён: {agents}.' },
  },
  'debate-role-unknown': {
    severity: 'warning',
    problem: {
      en: '{key} has an entry for “{name}”, which is not a role of this debate and will be ignored.',
      ru: 'В {key} есть запись для «{name}», но такой роли в дебатах нет, и запись не будет учтена.',
    },
    remedy: {
      en: 'Remove it, or rename it to one of: {roles}.',
      ru: 'Удалите её или укажите одну из ролей: {roles}.',
    },
  },
  'too-many-samples': {
    severity: 'blocker',
    problem: {
      en: 'n_samples is {count}, and Reprise sends at most {limit} samples at once.',
      ru: 'В n_samples указано {count}, а Reprise запрашивает не более {limit} вариантов за раз.',
    },
    remedy: { en: 'Lower n_samples.', ru: 'Уменьшите n_samples.' },
  },
  'nobody-to-ask': {
    severity: 'warning',
    problem: {
      en: 'This step asks a person, but there is nobody to ask in this run, so it will fail.',
      ru: 'Шаг задаёт вопрос человеку, но в этом запуске ответить некому, и он завершится ошибкой.',
    },
    remedy: {
      en: 'Run the chain by itself to answer its questions.',
      ru: 'Чтобы ответить на вопросы, запустите цепочку отдельно.',
      terminal: 'Pass --answer, or run the chain in a terminal or in the app.',
    },
  },
  'nobody-to-ask-fallback': {
    severity: 'warning',
    problem: {
      en: 'There is nobody to ask in this run, so the step will take its fallback text, “{text}”, as the answer.',
      ru: 'В этом запуске ответить некому, поэтому ответом станет запасной текст шага: «{text}».',
    },
    remedy: {
      en: 'To answer yourself, run the chain by itself.',
      ru: 'Чтобы ответить самостоятельно, запустите цепочку отдельно.',
      terminal: 'To answer yourself, pass --answer, or run the chain in a terminal or in the app.',
    },
  },
  'defaults-skip-nested-chain': {
    severity: 'note',
    problem: {
      en: 'The chain’s default_llm_config does not reach a nested chain, which will use the run’s model settings.',
      ru: 'Настройки default_llm_config не передаются вложенной цепочке: она возьмёт настройки модели из запуска.',
    },
    remedy: {
      en: 'To change that, give the nested chain a default_llm_config of its own.',
      ru: 'Если нужно иначе, задайте вложенной цепочке собственный default_llm_config.',
    },
  },
  'defaults-skip-judge': {
    severity: 'note',
    problem: {
      en: 'The judge of the samples uses the run’s model settings, not the chain’s default_llm_config.',
      ru: 'Судья, который выбирает вариант, использует настройки модели из запуска, а не default_llm_config цепочки.',
    },
    remedy: {
      en: 'To change the judge, choose another model for the run.',
      ru: 'Чтобы сменить судью, выберите для запуска другую модель.',
    },
  },
} as const satisfies Record<string, FindingWording>;
