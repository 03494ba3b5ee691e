// Why a step in which a model chooses failed, or makes its chain invalid.
import type { Advice } from '../wording.ts';

export const choosingFailures = {
  'agent-max_iterations': {
    en: 'The agent used all its turns ({limit}) and did not finish. Allow more (max_iterations), or narrow its goal.',
    ru: 'Агент израсходовал все ходы ({limit}) и не закончил работу. Разрешите больше (max_iterations) или сузьте цель.',
  },
  'agent-transcript_limit': {
    en: 'The agent’s conversation grew past {limit} characters. Allow more (max_transcript_chars), or give it less to read.',
    ru: 'Переписка агента превысила предел в символах: {limit}. Увеличьте его (max_transcript_chars) или дайте агенту меньше текста.',
  },
  'agent-token_limit': {
    en: 'The agent used all its tokens ({limit}) and did not finish. Allow more (max_tokens), or narrow its goal.',
    ru: 'Агент израсходовал все токены ({limit}) и не закончил работу. Разрешите больше (max_tokens) или сузьте цель.',
  },
  'agent-tool_call_limit': {
    en: 'The agent made all its tool calls ({limit}) and asked for another. Allow more (max_tool_calls), or narrow its goal.',
    ru: 'Агент израсходовал все вызовы инструментов ({limit}) и запросил ещё один. Разрешите больше (max_tool_calls) или сузьте цель.',
  },
  'agent-model_timeout': {
    en: 'The agent’s model did not answer within {limit} s. Allow longer (model_timeout_seconds).',
    ru: 'Модель агента не ответила за {limit} с. Дайте ей больше времени (model_timeout_seconds).',
  },
  'agent-step_timeout': {
    en: 'The agent did not finish within {limit} s. Resume the run to let it go on, or allow longer (timeout_seconds).',
    ru: 'Агент не закончил работу за {limit} с. Продолжите запуск или дайте ему больше времени (timeout_seconds).',
  },
  'the-decision': { en: 'The request to {name}', ru: 'Запрос к модели {name}' },
  'decision-state-empty': {
    en: 'There is nothing to decide about: {source} is empty.',
    ru: 'Решать не о чем: значение {source} пусто.',
  },
  'decision-state-too-large': {
    en: 'The material for the decision is {size} bytes, and max_state_bytes allows {limit}.',
    ru: 'Материал для решения слишком велик. Размер в байтах: {size}, предел (max_state_bytes): {limit}.',
  },
  'decision-refused': {
    en: 'The decision model at {host} answered with HTTP {status}.',
    ru: 'Модель решений на {host} ответила HTTP {status}.',
  },
  'decision-key-refused': {
    en: 'The decision model at {host} answered with HTTP {status}. Check the key {variable}.',
    ru: 'Модель решений на {host} ответила HTTP {status}. Проверьте ключ {variable}.',
  },
  'decision-no-answers': {
    en: 'The decision model’s response holds no answers. Check the step’s provider and address.',
    ru: 'В отклике модели решений нет ответов. Проверьте поставщика и адрес в настройках шага.',
  },
  'decision-answered-twice': {
    en: 'The decision model answered the question “{name}” twice.',
    ru: 'Модель решений дважды ответила на вопрос «{name}».',
  },
  'decision-answer-unusable': {
    en: 'The answer to the question “{name}” cannot be used: its {key} has {found}.',
    ru: 'Ответ на вопрос «{name}» непригоден: в поле {key} указано {found}.',
  },
  'decision-uncertain': {
    en: 'The decision model refused or was not sure enough: {names}. Give the question a fallback, or turn off fail_on_uncertain.',
    ru: 'Модель решений отказалась отвечать или недостаточно уверена: {names}. Задайте вопросу запасной ответ или отключите fail_on_uncertain.',
  },
  'chain-tool-input-large': {
    en: 'The arguments are over the limit of {limit} bytes.',
    ru: 'Аргументы слишком велики. Предел в байтах: {limit}.',
  },
  'chain-tool-output-large': {
    en: 'The chain’s output is over the limit of {limit} bytes.',
    ru: 'Результат цепочки слишком велик. Предел в байтах: {limit}.',
  },
  'chain-tool-input-unfit': {
    en: 'The arguments do not fit input_schema: {faults}.',
    ru: 'Аргументы не подходят под input_schema: {faults}.',
  },
  'chain-tool-output-unfit': {
    en: 'The chain’s output does not fit output_schema: {faults}.',
    ru: 'Результат цепочки не подходит под output_schema: {faults}.',
  },
  'chain-tool-too-deep': {
    en: 'Chains call each other as tools more than {limit} deep.',
    ru: 'Превышена глубина вызовов цепочек как инструментов: {limit}.',
  },
  'fault-repeated': { en: '“{value}” is listed twice', ru: '«{value}» повторяется' },
  'fault-reserved': { en: 'cannot be “{name}”', ru: 'не может быть «{name}»' },
  'fault-too-many': { en: 'must have at most {limit} items', ru: 'допускается элементов: не больше {limit}' },
  'fault-count-between': {
    en: 'must have from {least} to {most} items',
    ru: 'требуется элементов: от {least} до {most}',
  },
  'fault-action-name': {
    en: 'needs a name of 1 to {limit} characters',
    ru: 'нужно имя длиной от 1 до {limit} символов',
  },
  'fault-planner-loop': {
    en: 'a chain with a planner cannot have a loop, and step {step} has one',
    ru: 'в цепочке с планировщиком не может быть цикла, а у шага {step} он есть',
  },
  'fault-planner-replan': {
    en: 'a chain with a planner cannot have a RE-PLAN policy in force',
    ru: 'в цепочке с планировщиком нельзя включать возврат к прошлым шагам (RE-PLAN)',
  },
  'fault-planner-budget': {
    en: 'the planners can add {total} steps, and max_injections allows {limit}',
    ru: 'планировщики могут добавить шагов: {total}, а max_injections допускает {limit}',
  },
  'fault-not-for-question': {
    en: 'does not apply to a question of the type {type}',
    ru: 'не применяется к вопросу типа {type}',
  },
  'fault-decision-address': {
    en: 'must be an https address, or an http one on this computer, with no user name, query or fragment',
    ru: 'нужен адрес https (или http на этом компьютере) без имени пользователя, параметров и якоря',
  },
  'fault-mapping-needs-template': {
    en: 'has no use without state_template',
    ru: 'не имеет смысла без state_template',
  },
  'fault-state-template': {
    en: 'may hold in braces only the bare names of input_mapping; double any other brace',
    ru: 'в фигурных скобках допустимы только имена из input_mapping; остальные скобки удвойте',
  },
} as const satisfies Record<string, Advice>;
