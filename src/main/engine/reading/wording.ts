// What takes the place of the files in a prompt that cannot hold them. It names no step and counts no parts, so that
// the same part reads the same in every prompt.
import type { Piece } from '../../log/chat.ts';
import type { FileRead } from '../../log/events.ts';
import type { Language } from '../../messages/wording.ts';
import { writePageList } from '../../reading/pages.ts';
import { section } from '../prompts/input.ts';

const words = {
  en: {
    part: 'One part of the attached files',
    aboutPart:
      'The other parts are read separately, and all replies will be joined. Do the task for this part alone. Keep the ' +
      'exact figures and names that it needs, with their pages. Leave out what this part does not say, whatever form ' +
      'is asked for, and if nothing here bears on the task, say so in one line.',
    passages: 'Passages of the attached files',
    aboutPassages:
      'These passages were picked by a search, and the rest of the files is not shown. If they do not hold what the ' +
      'task needs, say that it was not found in them, not that the files lack it.',
    replies: 'Replies to this task, one for each part of the attached files',
    aboutReplies:
      'The files were too long to read at once, so these replies stand in for them. Join them into one reply to the ' +
      'task. Keep every finding that it asks for, with exact figures, and drop repeats. A part that found nothing ' +
      'does not count against one that did. Do not mention the parts.',
    pages: 'pages',
  },
  ru: {
    part: 'Одна часть приложенных файлов',
    aboutPart:
      'Другие части читаются отдельно, потом ответы объединят. Выполните задание только по этой части. Сохраните ' +
      'нужные числа и названия точно, со страницами. Чего в этой части нет, то опустите, какой бы ни была форма ' +
      'ответа, а если к заданию ничего не относится, скажите это одной строкой.',
    passages: 'Отрывки из приложенных файлов',
    aboutPassages:
      'Отрывки отобраны поиском, остальной текст не показан. Если нужного в них нет, скажите, что оно не найдено в ' +
      'отрывках, но не утверждайте, что его нет в файлах.',
    replies: 'Ответы на это задание, по одному на каждую часть приложенных файлов',
    aboutReplies:
      'Файлы слишком велики, чтобы прочесть их сразу, поэтому их заменяют эти ответы. Объедините их в один ответ на ' +
      'задание. Сохраните всё нужное из найденного, с точными числами, и уберите повторы. Если в одной части ничего ' +
      'нет, это не отменяет найденного в другой. О частях не упоминайте.',
    pages: 'стр.',
  },
};

/** What a model said of some of the files. */
export interface PartReply {
  text: string;
  files: Pick<FileRead, 'name' | 'pages'>[];
}

export const showPart = (text: string, language: Language): Piece[] =>
  section(words[language].part, text, `\n\n${words[language].aboutPart}`);

export const showPassages = (text: string, language: Language): Piece[] =>
  section(words[language].passages, text, `\n\n${words[language].aboutPassages}`);

export function showReplies(replies: readonly PartReply[], language: Language): Piece[] {
  const wording = words[language];
  const titleOf = ({ name, pages }: PartReply['files'][number]): string =>
    pages.length > 0 ? `${name}, ${wording.pages} ${writePageList(pages)}` : name;
  return section(
    wording.replies,
    ...replies.flatMap(({ text, files }) => [`=== ${files.map(titleOf).join('; ')} ===\n`, text, '\n\n']),
    wording.aboutReplies,
  );
}
