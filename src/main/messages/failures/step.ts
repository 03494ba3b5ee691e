// Why a step fails.
import type { Advice } from '../wording.ts';

export const stepFailures = {
  'step-type-not-runnable': {
    en: 'Reprise cannot run "{type}" steps.',
    ru: 'Reprise не выполняет шаги типа «{type}».',
  },
  'history-of-one': {
    en: '$history[{index}] is out of range: the history has 1 entry.',
    ru: 'Записи $history[{index}] нет: в истории всего одна запись.',
  },
  'history-too-short': {
    en: '$history[{index}] is out of range: the history has {count} entries.',
    ru: 'Записи $history[{index}] нет. Записей в истории: {count}.',
  },
  'append-needs-list': {
    en: 'Cannot append to {address}: it does not hold a list.',
    ru: 'Нельзя добавить значение в {address}: там хранится не список.',
  },
  'tool-not-registered': {
    en: 'No tool called "{name}" is registered.',
    ru: 'Инструмент «{name}» не подключён.',
  },
  'fallback-failed': {
    en: '{cause}\nThe fallback "{tool}" failed too: {second}',
    ru: '{cause}\nЗапасной инструмент «{tool}» тоже не сработал: {second}',
  },
  'evaluator-unknown': {
    en: 'The evaluator "{name}" was not found. Register a tool of that name, or use "llm".',
    ru: 'Оценщик «{name}» не найден. Подключите инструмент с таким именем или укажите «llm».',
  },
  'evaluation-failed': { en: 'EVALUATION FAILED: {critique}', ru: 'Оценка не пройдена: {critique}' },
  'reply-unfit': {
    en: 'The reply failed validation against output_schema, and no repair is left: {faults}.',
    ru: 'Ответ не прошёл проверку по output_schema, а попыток исправления не осталось: {faults}.',
  },
  'reply-unfit-twice': {
    en: 'The reply failed validation against output_schema twice: {faults}.',
    ru: 'Ответ дважды не прошёл проверку по output_schema: {faults}.',
  },
  'delegate-failed': { en: '{who} failed: {cause}', ru: '{who}: ошибка. {cause}' },
  'no-step-succeeded': { en: 'no step succeeded.', ru: 'Ни один шаг не выполнен.' },
  'route-names-none': {
    en: 'The routing reply {reply} names none of the agents ({agents}), and no fallback_agent applies.',
    ru: 'В ответе модели {reply} не назван ни один из агентов ({agents}), а подходящего fallback_agent нет.',
  },
  'all-samples-failed': {
    en: 'All {total} samples failed. The first: {cause}',
    ru: 'Не получен ни один вариант из {total}. Первая ошибка: {cause}',
  },
  'strict-all-differ': {
    en: 'The step is strict, and no two samples agreed.',
    ru: 'Шаг строгий, а все варианты оказались разными.',
  },
  'strict-none-named': {
    en: 'The step is strict, and the judge named no candidate.',
    ru: 'Шаг строгий, а судья не назвал ни одного из вариантов.',
  },
  'strict-judge-failed': {
    en: "The step is strict, and the judge's request failed.",
    ru: 'Шаг строгий, а запрос к судье не удался.',
  },
  'nobody-to-ask': {
    en: 'There is nobody to ask. Run the chain by itself, and answer its question.',
    ru: 'Спросить некого. Запустите цепочку отдельно и ответьте на её вопрос.',
    terminal: 'There is nobody to ask. Pass --answer, or run the chain in a terminal or in the app.',
  },
  'answer-length-wrong': {
    en: 'The answer must have {least} to {most} characters.',
    ru: 'Допустимая длина ответа в знаках — от {least} до {most}.',
  },
  'mcp-tool-silent': {
    en: 'The MCP tool failed, and gave no reason.',
    ru: 'Инструмент MCP завершился ошибкой и не назвал причины.',
  },
  'skill-answer-not-json': {
    en: 'The answer must be JSON alone. {cause}',
    ru: 'Ответ должен состоять только из JSON. {cause}',
  },
  'skill-answer-unfit': {
    en: 'The answer does not fit output_schema: {fault}.',
    ru: 'Ответ не соответствует output_schema: {fault}.',
  },
  'metric-tool-unknown': {
    en: 'The tool "{name}" is not registered.',
    ru: 'Инструмент «{name}» не подключён.',
  },
  'metric-no-number': {
    en: 'The tool "{name}" returned {value}, which is no finite number.',
    ru: 'Инструмент «{name}» вернул {value}, а нужно конечное число.',
  },
  'metric-type-unknown': { en: 'Its type, {type}, is unknown.', ru: 'Её тип, {type}, неизвестен.' },
  'metric-needs-text': { en: 'It needs a text in "{field}".', ru: 'В поле «{field}» нужен текст.' },
} as const satisfies Record<string, Advice>;
