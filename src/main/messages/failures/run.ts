// Why a run stops. RE-PLAN rules look for the words "timed out", so every message of a time limit has them.
import type { Advice } from '../wording.ts';

export const runFailures = {
  'timed-out': { en: '{what} timed out.', ru: '{what}: время истекло.' },
  'timed-out-after': {
    en: '{what} timed out after {seconds} s.',
    ru: '{what}: истекло время ({seconds} с).',
  },
  'timed-out-saying': { en: '{cause} {words}', ru: '{cause} {words}' },
  'the-step': { en: 'The step', ru: 'Шаг' },
  'the-chain': { en: 'The chain', ru: 'Цепочка' },
  'the-nested-chain': { en: 'The nested chain', ru: 'Вложенная цепочка' },
  'the-agent': { en: 'The agent "{name}"', ru: 'Агент «{name}»' },
  'the-tool': { en: 'The tool "{name}"', ru: 'Инструмент «{name}»' },
  'the-mcp-call': { en: 'The MCP request "{name}"', ru: 'Запрос MCP «{name}»' },
  'the-skill': { en: 'The skill "{name}"', ru: 'Навык «{name}»' },
  'the-module-loading': { en: 'Loading the module "{name}"', ru: 'Загрузка модуля «{name}»' },
  'the-named-question': { en: 'The question "{name}"', ru: 'Вопрос «{name}»' },
  'the-question': { en: 'The question', ru: 'Вопрос' },
  'the-request': { en: 'The request', ru: 'Запрос' },
  'the-expression': { en: 'The expression', ru: 'Выражение' },
  'the-pattern': { en: 'The pattern', ru: 'Регулярное выражение' },
  'the-script': { en: 'The script {name}', ru: 'Скрипт {name}' },
  'the-download': { en: 'The download', ru: 'Скачивание' },
  'the-loading': { en: 'Loading', ru: 'Загрузка' },
  'the-mcp-start': { en: 'The start of the MCP server "{name}"', ru: 'Запуск сервера MCP «{name}»' },
  'the-mcp-request': { en: 'The request to the MCP server "{name}"', ru: 'Запрос к серверу MCP «{name}»' },
  'failed-at-step': { en: 'Step {step} ({title}): {cause}', ru: 'Шаг {step} ({title}): {cause}' },
  'stop-cancelled': { en: 'The run was cancelled.', ru: 'Запуск отменён.' },
  'stop-interrupted': { en: 'The run was interrupted.', ru: 'Запуск был прерван.' },
  'stop-not-saved': { en: 'The run could not be saved: {cause}', ru: 'Не удалось сохранить запуск: {cause}' },
  'stop-fail-fast': {
    en: 'Step {step} failed, so nothing more was started.',
    ru: 'Шаг {step} завершился ошибкой, поэтому остальные не запускались.',
  },
  'stop-missing-event': {
    en: 'Nothing is left that could emit an event, but {waits}.',
    ru: 'Отправить событие больше некому, но {waits}.',
  },
  'waits-for-event': { en: 'step {step} waits for "{events}"', ru: 'шаг {step} ждёт события "{events}"' },
  'one-and-another': { en: '{first}; {second}', ru: '{first}; {second}' },
  'stop-unexplained': {
    en: 'The record does not say why the run failed.',
    ru: 'В записи не сказано, почему запуск не удался.',
  },
  'stop-token-budget': {
    group: 'budget',
    en: 'The budget of {limit} tokens is spent: {used} used or in flight, and the next request needs about {next}. Resume the run with a larger budget.',
    ru: 'Бюджет токенов ({limit}) исчерпан: израсходовано или в работе {used}, а следующему запросу нужно около {next}. Продолжите запуск с бо́льшим бюджетом.',
  },
  'stop-cost-budget': {
    group: 'budget',
    en: 'The budget of {limit} is spent: {used} used or in flight, and the next request needs about {next}. Resume the run with a larger budget.',
    ru: 'Бюджет {limit} исчерпан: израсходовано или в работе {used}, а следующему запросу нужно около {next}. Продолжите запуск с бо́льшим бюджетом.',
  },
  'stop-price-unknown': {
    group: 'budget',
    en: 'The price of "{model}" is unknown, so a cost budget cannot be kept. Set its price, then resume the run.',
    ru: 'Цена модели «{model}» неизвестна, поэтому денежный бюджет соблюсти нельзя. Укажите цену и продолжите запуск.',
  },
  'stop-checker-missing': {
    en: 'The RE-PLAN checker "{name}" is not a registered tool.',
    ru: 'Проверки RE-PLAN «{name}» нет среди инструментов.',
  },
  'checker-failed': {
    en: 'The checker "{name}" failed: {cause}',
    ru: 'Проверка «{name}» не удалась: {cause}',
  },
  'checker-reply-unfit': {
    en: 'The reply to the checker "{name}" is not a verdict.',
    ru: 'В ответе на проверку «{name}» нет решения.',
  },
  'checker-saw-failure': { en: '{name}: the step failed.', ru: '{name}: шаг завершился ошибкой.' },
  'checker-no-match': { en: '{name}: no rule matched.', ru: '{name}: ни одно правило не сработало.' },
  'checker-matched-error': {
    en: "{name}: the step's error matched error_substrings.",
    ru: '{name}: в ошибке шага найден текст из error_substrings.',
  },
  'checker-matched-result': {
    en: "{name}: the step's result matched result_substrings.",
    ru: '{name}: в результате шага найден текст из result_substrings.',
  },
  'stop-replan': { en: 'RE-PLAN ended the run.', ru: 'RE-PLAN завершил запуск.' },
  'stop-replan-because': { en: 'RE-PLAN ended the run. {cause}', ru: 'RE-PLAN завершил запуск. {cause}' },
  'replan-budget-spent': {
    en: 'The RE-PLAN budget {budget} is used up.',
    ru: 'Лимит RE-PLAN {budget} исчерпан.',
  },
  'replan-endless': {
    en: 'The run has been rolled back too many times.',
    ru: 'Запуск откатывался слишком много раз.',
  },
  'replan-no-target': {
    en: 'There is no {kind} {target} to go back to.',
    ru: 'Вернуться некуда: нет {kind} {target}.',
  },
  'replan-no-verdict': { en: 'its value is not a verdict.', ru: 'возвращённое значение — не вердикт.' },
  'step-has-ended': { en: 'The step has ended.', ru: 'Шаг уже завершился.' },
  'run-has-ended': { en: 'The run has ended.', ru: 'Запуск уже завершился.' },
} as const satisfies Record<string, Advice>;
