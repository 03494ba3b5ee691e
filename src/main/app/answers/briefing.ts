// What the model is told of a run before a question about it. What stays the same from one question to the next comes
// first, for the server's prompt cache.
import { taskText } from '../../engine/run-inputs.ts';
import { topScope } from '../../log/events.ts';
import { rowsOf } from '../../log/rows.ts';
import type { TokenCounter } from '../../reading/excerpts.ts';
import type { LoadedRun } from '../history/load.ts';

const wording = {
  en: {
    task: 'The task that was set',
    step: 'The result of the step',
    answer: 'The answer that the reader was given',
    last: 'The last result before the work stopped unfinished',
    earlier: 'An earlier question, and your reply',
    ask:
      'The reader has a question. Answer it from the material above, in the language of the question. Copy figures ' +
      'and quotations exactly, and say so if the material does not hold the answer.',
    passages: 'You see only passages of the files, so do not conclude that the files lack something.',
    pages: 'You see only the pages that the reader chose, so say so if the answer may be on another.',
    question: 'The question',
  },
  ru: {
    task: 'Поставленная задача',
    step: 'Результат шага',
    answer: 'Ответ, который получил читатель',
    last: 'Последний результат до того, как работа оборвалась',
    earlier: 'Прежний вопрос и ваш ответ',
    ask:
      'У читателя есть вопрос. Ответьте по материалам выше, на языке вопроса. Числа и цитаты приводите точно, а если ' +
      'ответа в материалах нет, так и скажите.',
    passages:
      'Вам показаны только отрывки из файлов, поэтому не утверждайте, что в самих файлах чего-то нет.',
    pages:
      'Вам показаны только страницы, которые выбрал читатель. Если ответ может быть на других, скажите это.',
    question: 'Вопрос',
  },
};

/** A text that is cut shorter than this says nothing. */
const leastTokens = 40;

/** The largest size to which all longer texts can be cut so that together they fit. */
function commonLimit(sizes: readonly number[], room: number): number {
  let left = room;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = left / (sizes.length - index);
    if (size > share) return share;
    left -= size;
  }
  return Infinity;
}

export interface Briefing {
  /** Goes before the files. */
  aboutRun: string;
  /** Goes after them. */
  conversation: string;
}

/** Within `room` tokens: the longest texts are cut, and then the first steps and the oldest questions are left out. */
export function briefingOf(run: LoadedRun, room: number, count: TokenCounter): Briefing {
  const { language } = run.setup.inputs;
  const words = wording[language];
  const headed = (heading: string, text: string): string[] =>
    text.trim() ? [`### ${heading}\n${text}\n\n`] : [];
  const most = Math.max(1, Math.floor(room / leastTokens / 4));
  const top = run.view.chains.get(topScope);
  const results = (top ? rowsOf(top) : []).flatMap(({ title, outcome }) =>
    outcome && outcome.role !== 'bookkeeping' && outcome.result.trim() !== run.answer
      ? headed(`${words.step} "${title}"`, outcome.result)
      : [],
  );
  const aboutRun = [
    ...headed(words.task, taskText(run.setup.inputs)),
    ...results.slice(-most),
    ...headed(run.summary.status === 'succeeded' ? words.answer : words.last, run.answer),
  ];
  const conversation = run.followUps
    .slice(-most)
    .flatMap(({ question, answer }) => headed(words.earlier, `${question}\n\n${answer}`));
  const limit = commonLimit([...aboutRun, ...conversation].map(count), room);
  const cut = (text: string): string =>
    count(text) <= limit
      ? text
      : `${text.slice(0, (text.length * limit) / count(text)).toWellFormed()} […]\n\n`;
  return { aboutRun: aboutRun.map(cut).join(''), conversation: conversation.map(cut).join('') };
}

export function questionText({ setup }: LoadedRun, question: string, isFromPassages: boolean): string {
  const words = wording[setup.inputs.language];
  const rules = [words.ask, setup.inputs.pages && words.pages, isFromPassages && words.passages];
  return `${rules.filter(Boolean).join(' ')}\n\n${words.question}: ${question}`;
}
