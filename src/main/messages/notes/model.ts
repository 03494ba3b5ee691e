import type { Wording } from '../wording.ts';

export const modelNotes = {
  'prompt-truncated': {
    en: 'The server counted only {tokens} tokens in a prompt of {characters} characters, so it dropped text and the answer may be wrong. Give the model a larger window.',
    ru: 'Сервер насчитал слишком мало токенов ({tokens}) для запроса такой длины (знаков: {characters}): часть текста он отбросил, и ответ может быть неверным. Увеличьте окно модели.',
  },
  'window-overrun': {
    en: 'The prompt and the reply together passed the window of {window} tokens, so {model} lost a part of the prompt while it wrote. Check the end of the answer, or give the model a larger window.',
    ru: 'Запрос вместе с ответом превысил окно (токенов: {window}), и по ходу ответа {model} потеряла часть запроса. Проверьте конец ответа или увеличьте окно модели.',
  },
  'finish-reason-unknown': {
    en: 'The server ended the reply for a reason that Reprise does not know ({reason}). Check that the reply is whole.',
    ru: 'Сервер завершил ответ по неизвестной Reprise причине ({reason}). Проверьте, полон ли ответ.',
  },
  'reasoning-turned-off': {
    en: 'This server lets {model} call tools only without reasoning, so such requests go with reasoning_effort “none”.',
    ru: 'На этом сервере {model} вызывает инструменты только без рассуждений, поэтому такие запросы уходят с reasoning_effort «none».',
  },
  'value-dropped': {
    en: 'The server refused {parameter} {value} for {model}, so the request went without it.',
    ru: 'Сервер не принял {parameter} {value} для {model}, поэтому запрос ушёл без этого параметра.',
  },
  'parameter-dropped': {
    en: 'The server refuses {parameter} for {model}, so requests go without it.',
    ru: 'Сервер не принимает {parameter} для {model}, поэтому запросы уходят без этого параметра.',
  },
  'parameter-renamed': {
    en: 'The server refuses max_tokens for {model}, so the limit is sent as max_completion_tokens.',
    ru: 'Сервер не принимает max_tokens для {model}, поэтому предел передаётся как max_completion_tokens.',
  },
  'schema-not-enforced': {
    en: 'The server refused a JSON Schema in response_format for {model}. Reprise still checks the reply against the schema.',
    ru: 'Сервер не принял JSON Schema в response_format для {model}. Reprise всё равно сверит ответ со схемой.',
  },
  'model-mapped': {
    en: '{to} answered in place of {from}, as set for this chain.',
    ru: 'Вместо {from} отвечала модель {to}: так настроено для этой цепочки.',
  },
  'assumed-replies': {
    en: 'A reply has from {least} to {most} tokens, or up to max_tokens where that is set.',
    ru: 'Длина ответа — от {least} до {most} токенов или до max_tokens, если он задан.',
  },
  'assumed-past-replies': {
    en: 'Replies are as long as in the latest runs of this chain.',
    ru: 'Длина ответов такая же, как в последних запусках этой цепочки.',
  },
  'assumed-results': {
    en: 'A step that asks no model adds up to {most} tokens to the history.',
    ru: 'Шаг без модели добавляет в историю до {most} токенов.',
  },
  'assumed-loops': {
    en: 'A loop that may end early runs from once to its limit.',
    ru: 'Цикл, который может закончиться раньше, выполняется от одного раза до своего предела.',
  },
  'assumed-replans': {
    en: 'At most, RE-PLAN uses all its rollbacks ({count}) and each repeats every step.',
    ru: 'В худшем случае RE-PLAN использует все откаты ({count}), и каждый повторяет все шаги.',
  },
  'assumed-branches': {
    en: 'The least takes the cheapest branches, and the most the dearest.',
    ru: 'Нижняя оценка идёт по самым дешёвым ветвям, верхняя — по самым дорогим.',
  },
  'assumed-pictures': {
    en: 'A picture counts as {tokens} tokens.',
    ru: 'Изображение считается за {tokens} токенов.',
  },
  'assumed-no-skill-text': {
    en: 'The instructions of a skill that is not on this computer yet are not counted.',
    ru: 'Инструкции навыка, которого ещё нет на этом компьютере, не учтены.',
  },
  'assumed-listed-prices': {
    en: 'Prices are those of the built-in list of {date}.',
    ru: 'Цены взяты из встроенного прейскуранта от {date}.',
  },
  'assumed-no-price': {
    en: 'The cost is unknown: no price is known for {models}.',
    ru: 'Стоимость неизвестна: нет цены для {models}.',
  },
  'the-model': { en: 'the model', ru: 'модели' },
  'excess-in-pages': {
    en: '“{name}” has {pages} pages to read, and {model} can take about {fit} at once.',
    ru: 'В файле «{name}» нужно прочесть {pages} стр., а {model} вмещает за раз около {fit}.',
  },
  'excess-in-share': {
    en: 'There is too much to read at once: {model} can take about {share}% of {names}.',
    ru: 'За раз столько не прочесть: {model} вмещает около {share}% текста ({names}).',
  },
  'assumed-cached': {
    en: 'The lowest cost assumes that the server reads {tokens} repeated tokens from its cache, and the highest that it caches nothing.',
    ru: 'Нижняя оценка предполагает, что повторные токены ({tokens}) сервер возьмёт из кеша, а верхняя — что кеша нет.',
  },
  'assumed-no-retries': {
    en: 'No request fails or is sent again.',
    ru: 'Запросы проходят без сбоев и повторов.',
  },
} as const satisfies Record<string, Wording>;
