import type { FindingWording } from '../finding-wording.ts';

const raiseBudget = {
  en: 'Raise the budget now, or resume the run with more later.',
  ru: 'Увеличьте бюджет сейчас или позже продолжите запуск с бюджетом побольше.',
} as const;

export const modelFindings = {
  'model-not-set-up': {
    severity: 'blocker',
    problem: {
      en: 'This chain asks a model, and no model is set up.',
      ru: 'Цепочке нужна модель, но она не настроена.',
    },
    remedy: {
      en: 'Choosing one takes a minute, and serves every chain.',
      ru: 'Выбор займёт минуту и подойдёт для всех цепочек.',
      terminal: 'Choose one in Settings, run “reprise models add”, or set OPENAI_BASE_URL and OPENAI_MODEL.',
    },
  },
  'model-not-chosen': {
    severity: 'blocker',
    problem: { en: 'No model is chosen at {baseUrl}.', ru: 'Для {baseUrl} не выбрана модель.' },
    remedy: {
      en: 'Choose one of the server’s models.',
      ru: 'Выберите одну из моделей сервера.',
      terminal: 'Choose one in Settings, or give --model or OPENAI_MODEL.',
    },
  },
  'model-not-served': {
    severity: 'warning',
    problem: {
      en: 'The model “{model}” is not among those that {baseUrl} lists ({available}).',
      ru: 'Модели «{model}» нет в списке сервера {baseUrl} ({available}).',
    },
    remedy: {
      en: 'Another can stand in for it, in this chain only.',
      ru: 'Её можно заменить другой только для этой цепочки.',
      terminal: 'Map it to another for this chain (“reprise models map”), or choose another endpoint.',
    },
  },
  'ollama-window-unknown': {
    severity: 'warning',
    problem: {
      en: 'Ollama has not loaded {model} yet, so its window is unknown. It is often 4,096 tokens, and the prompt may reach {tokens}.',
      ru: 'Ollama ещё не загрузила {model}, поэтому её окно неизвестно. Часто оно вмещает 4096 токенов, а в запросе их может быть до {tokens}.',
    },
    remedy: {
      en: 'A step whose prompt does not fit will fail. Raise the context length in Ollama’s settings (OLLAMA_CONTEXT_LENGTH).',
      ru: 'Шаг, чей запрос не поместится, завершится ошибкой. Увеличьте длину контекста в настройках Ollama (OLLAMA_CONTEXT_LENGTH).',
    },
  },
  'endpoint-unreachable': {
    severity: 'note',
    problem: {
      en: 'The model and its window could not be checked. {cause}',
      ru: 'Не удалось проверить модель и её окно. {cause}',
    },
    remedy: {
      en: 'Start the server, or check its address.',
      ru: 'Запустите сервер или проверьте его адрес.',
    },
  },
  'key-refused': {
    severity: 'warning',
    problem: { en: 'The key was not accepted. {cause}', ru: 'Ключ не принят. {cause}' },
    remedy: {
      en: 'Check the key and enter it again.',
      ru: 'Проверьте ключ и введите его заново.',
      terminal: 'Enter the key in Settings, or with “reprise models key”.',
    },
  },
  'key-unusable': {
    severity: 'blocker',
    problem: { en: 'The key cannot be used. {cause}', ru: 'Ключ нельзя использовать. {cause}' },
    remedy: { en: 'Then check again.', ru: 'Затем повторите проверку.' },
  },
  'prompt-too-large': {
    severity: 'blocker',
    problem: {
      en: 'The prompt has about {tokens} tokens and does not fit the context window of {model}, which is {window}.',
      ru: 'Запрос не помещается в контекстное окно {model}: токенов в нём около {tokens}, а окно вмещает {window}.',
    },
    remedy: {
      en: 'Shorten the task or the files, load the model with a larger window, or choose another model.',
      ru: 'Сократите задачу или файлы, загрузите модель с окном побольше или выберите другую.',
    },
    given: {
      param: 'excess',
      problem: {
        en: '{excess}',
        ru: '{excess}',
        terminal: '{excess} The prompt has about {tokens} tokens, and the context window is {window}.',
      },
      remedy: {
        en: 'Choose how to read it. The chain will remember.',
        ru: 'Выберите, как читать. Цепочка запомнит выбор.',
        terminal: 'Give --reading parts, --reading passages or --pages, or use a larger window.',
      },
    },
  },
  'prompt-may-not-fit': {
    severity: 'warning',
    problem: {
      en: 'The prompt may reach {tokens} tokens, and the context window of {model} is {window}.',
      ru: 'Запрос может не поместиться в контекстное окно {model}: токенов в нём до {tokens}, а окно вмещает {window}.',
    },
    remedy: {
      en: 'Limit earlier replies with max_tokens, shorten the files, or use a larger window.',
      ru: 'Ограничьте предыдущие ответы через max_tokens, сократите файлы или увеличьте окно.',
    },
  },
  'cost-unknown': {
    severity: 'blocker',
    problem: {
      en: 'The price of “{model}” is unknown, so a budget in dollars cannot be kept.',
      ru: 'Цена «{model}» неизвестна, поэтому бюджет в деньгах соблюсти нельзя.',
      terminal: 'The price of “{model}” is unknown, so a cost budget (--max-cost) cannot be kept.',
    },
    remedy: {
      en: 'Set its price, or give the budget in tokens.',
      ru: 'Укажите цену или задайте бюджет в токенах.',
      terminal: 'Set its price in Settings or with “reprise models set”, or limit tokens instead.',
    },
  },
  'token-budget-too-small': {
    severity: 'warning',
    problem: {
      en: 'The run needs about {least} tokens at the least, and its budget is {limit}, so it will stop early.',
      ru: 'Запуск остановится раньше времени: токенов нужно не меньше {least}, а бюджет — {limit}.',
    },
    remedy: raiseBudget,
  },
  'cost-budget-too-small': {
    severity: 'warning',
    problem: {
      en: 'The run costs about {least} at the least, and its budget is {limit}, so it will stop early.',
      ru: 'Запуск остановится раньше времени: он стоит не меньше {least}, а бюджет — {limit}.',
    },
    remedy: raiseBudget,
  },
} as const satisfies Record<string, FindingWording>;
