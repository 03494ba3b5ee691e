// What an llm step sends. The parts that every step of a run shares come first, for the log's sake and for
// providers' prompt caches.
import type { Step } from '../../chain/chain.ts';
import type { ChatMessage } from '../../log/chat.ts';
import type { Language } from '../../messages/wording.ts';
import { showInput } from '../prompts/input.ts';
import { isFileSlot, userMessage, type PromptMessage, type PromptPiece } from '../prompts/messages.ts';
import { taskText } from '../run-inputs.ts';
import type { StepContext } from '../step-context.ts';
import { findLines, searchOf } from './context-queries.ts';
import { textKeys, type LlmFields } from './fields.ts';

export type LlmStep = Pick<Step<LlmFields>, 'number' | 'title' | 'own'>;

const wording = {
  en: {
    history: 'Results of earlier steps',
    step: (number: number, title: string) =>
      `You are now at step ${number}, "${title}". Using the text above, do the following.`,
    stage_action: 'What to do',
    reasoning_questions: 'Questions to answer',
    example_reasoning: 'A sample of the reasoning wanted',
    query: 'Lines of the input that bear on',
    noLines: 'No line matches.',
    feedback: 'An earlier attempt at this step fell short. This time, heed the following',
    manner:
      'You are carrying out one step of a longer task. Build on earlier results, answer briefly in plain text ' +
      'unless the step calls for another form, and ask no questions.\n\n',
  },
  ru: {
    history: 'Результаты предыдущих шагов',
    step: (number: number, title: string) =>
      `Сейчас шаг ${number}, «${title}». Опираясь на текст выше, сделайте следующее.`,
    stage_action: 'Что сделать',
    reasoning_questions: 'На какие вопросы ответить',
    example_reasoning: 'Образец рассуждения',
    query: 'Строки входных данных по запросу',
    noLines: 'Подходящих строк нет.',
    feedback: 'Прошлая попытка выполнить этот шаг не удалась. На этот раз учтите следующее',
    manner:
      'Вы выполняете один шаг большой задачи. Опирайтесь на прежние результаты, отвечайте по-русски, кратко и обычным текстом, ' +
      'если сам шаг не требует иного, и не задавайте вопросов.\n\n',
  },
};

const labelled = (label: string, text: string): string => `${label}:\n${text}\n\n`;

/** The step's own texts end the prompt: a small model repeats general advice that comes last, instead of answering. */
function stepText({ number, title, own }: LlmStep, language: Language, details = ''): string {
  const words = wording[language];
  const texts = textKeys
    .filter((key) => own[key])
    .map((key) => (key === 'aim' ? `${own.aim}\n\n` : labelled(words[key], own[key])));
  return `${words.step(number, title)}\n\n${texts.join('')}${details}`.trimEnd();
}

/** The part of a step's prompt that is known before the run. */
export function knownText(step: LlmStep, language: Language): string {
  return wording[language].manner + stepText(step, language);
}

/** What a step asks about. Its sample of reasoning is about something else. */
export function ownWords({ own }: LlmStep): string {
  const queries = own.step_context_queries.map((query) => (typeof query === 'string' ? query : query.query));
  return [own.aim, own.stage_action, own.reasoning_questions, ...queries].join('\n');
}

function queriesText({ own }: LlmStep, { chain, inputs, shownFiles }: StepContext): string {
  const words = wording[inputs.language];
  const texts = [taskText(inputs), ...shownFiles.map((file) => file.text)];
  return own.step_context_queries
    .map((query) => searchOf(query, chain))
    .map((search) =>
      labelled(`${words.query} "${search.text}"`, findLines(search, texts).join('\n') || words.noLines),
    )
    .join('');
}

const systemMessage = (content: PromptPiece[]): PromptMessage[] =>
  content.length > 0 ? [{ role: 'system', content }] : [];

export function taskMessages(step: LlmStep, context: StepContext): PromptMessage[] {
  const { language, systemPrompt } = context.inputs;
  const words = wording[language];
  const history = context.history();
  const hints = context.feedback.map((hint) => `- ${hint}`).join('\n');
  return [
    ...systemMessage(systemPrompt ? [systemPrompt] : []),
    userMessage([
      words.manner,
      ...showInput(taskText(context.inputs), context.shownFiles, language),
      ...(history.length > 0 ? [`## ${words.history}\n`, ...history, '\n'] : []),
      stepText(step, language, queriesText(step, context) + (hints && labelled(words.feedback, hints))),
    ]),
  ];
}

/** A conversation step's request, and the turn of it that joins the run's conversation. */
export function conversationMessages(
  step: LlmStep,
  context: StepContext,
): { messages: PromptMessage[]; turn: ChatMessage } {
  const { language, systemPrompt } = context.inputs;
  const shown = showInput(taskText(context.inputs), context.shownFiles, language);
  const turn = userMessage([stepText(step, language, queriesText(step, context))]);
  const [opening, ...rest] = [...context.conversation, turn];
  // Servers take pictures only from the user, so they go with the first turn instead of the system message.
  const isText = (piece: PromptPiece): boolean => typeof piece === 'string' || isFileSlot(piece);
  const pictures = shown.filter((piece) => !isText(piece));
  const texts = [wording[language].manner, ...shown.filter(isText)];
  return {
    turn,
    messages: [
      ...systemMessage(systemPrompt ? [systemPrompt, '\n\n', ...texts] : texts),
      { ...opening, content: [...pictures, ...opening.content] },
      ...rest,
    ],
  };
}
