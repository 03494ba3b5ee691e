import type { Advice } from '../wording.ts';

export const readingFailures = {
  'no-room-for-files': {
    en: 'The task, the step’s text, earlier results and the reply leave no room for the files in the context window of {model}, which is {window}. Shorten them, lower max_tokens, or use a larger window.',
    ru: 'Задача, текст шага, прежние результаты и ответ не оставляют места для файлов в контекстном окне {model}: оно вмещает {window}. Сократите их, уменьшите max_tokens или увеличьте окно.',
  },
  'replies-too-long-to-join': {
    en: 'The files were read in parts, but not even two of the replies fit the context window together, so they cannot be joined. Ask the step for shorter replies, or use a larger window.',
    ru: 'Файлы прочитаны по частям, но в контекстное окно не помещаются даже два ответа, поэтому объединить их нельзя. Попросите в шаге отвечать короче или увеличьте окно.',
  },
} as const satisfies Record<string, Advice>;
