import { isJsonObject, own, type Json } from '../../chain/json.ts';
import type { LlmConfig } from '../../chain/model-settings.ts';
import { textOf } from '../../log/chat.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { note } from '../../messages/notes/index.ts';
import type { Language, Message } from '../../messages/wording.ts';
import { findJson } from '../prompts/find-json.ts';
import { assistantMessage, userMessage, wholePieces, type PromptMessage } from '../prompts/messages.ts';
import { resultText } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';
import { modelEvaluator } from './fields.ts';

/** Sends one request with the step's settings, and gives the reply's text. */
export type Ask = (purpose: Message, messages: PromptMessage[]) => Promise<string>;

export interface Critique {
  task: PromptMessage[];
  stepNumber: number;
  config: LlmConfig;
  ask: Ask;
}

const verdictShape = '{"verdict": "APPROVE" | "DISAPPROVE", "review": "..."}';

const wording = {
  en: {
    review:
      'Now act as a demanding reviewer of the answer above. Is it correct, is it complete, and does it keep to the task?',
    reviewForm: `Reply with nothing but this JSON object, and always give your reasons in "review": ${verdictShape}`,
    rejected: 'That answer did not pass review.',
    rewrite:
      'Write it again, better. Reply with the new answer alone, in full, and do not mention the review.',
  },
  ru: {
    review:
      'Теперь выступите строгим рецензентом ответа выше. Верен ли он, полон ли и отвечает ли поставленной задаче?',
    reviewForm: `В ответе дайте только такой объект JSON и обязательно объясните решение в "review": ${verdictShape}`,
    rejected: 'Этот ответ не прошёл проверку.',
    rewrite: 'Напишите его заново и лучше. Дайте только новый ответ, целиком, не упоминая о проверке.',
  },
};

const paragraphs = (...texts: string[]): string => texts.filter(Boolean).join('\n\n');

export function reviewText(instruction: string, language: Language): string {
  return paragraphs(wording[language].review, instruction, wording[language].reviewForm);
}

export function rewriteText(objections: readonly string[], language: Language): string {
  const list = objections.map((objection) => `- ${objection}`).join('\n');
  return paragraphs(wording[language].rejected, list, wording[language].rewrite);
}

function readVerdict(value: Json | undefined): { approved: boolean; review: string } {
  // Models often give a review as a list of points.
  const field = (key: string): string => (isJsonObject(value) ? resultText(value[key] ?? '').trim() : '');
  const review = field('review');
  return { approved: field('verdict').toUpperCase() === 'APPROVE' && review !== '', review };
}

const followUp = (task: PromptMessage[], candidate: string, request: string): PromptMessage[] => [
  ...task,
  assistantMessage(candidate),
  userMessage([request]),
];

/** Asks every evaluator. Null if all approve; otherwise what the rewrite is told, which may be nothing. */
async function objectionsTo(
  candidate: string,
  round: number,
  { task, stepNumber, config, ask }: Critique,
  context: StepContext,
): Promise<string[] | null> {
  const evaluate = async (name: string): Promise<Json | undefined> => {
    if (name === modelEvaluator) {
      const request = reviewText(config.self_critic_instruction, context.inputs.language);
      return findJson(await ask(message('review', { number: round }), followUp(task, candidate, request)))
        ?.value;
    }
    const taskText = paragraphs(...task.map(({ content }) => textOf(wholePieces(content))));
    return context.callTool(name, { task: taskText, candidate, step_number: stepNumber }, null);
  };

  const fixed = config.self_critic_disapprove_feedback;
  const objections: string[] = [];
  for (const name of config.self_critic_evaluators) {
    const { approved, review } = readVerdict(await evaluate(name));
    if (!approved) objections.push(review, own(fixed, name) ?? own(fixed, '*') ?? '');
  }
  return objections.length > 0 ? [...new Set(objections)].filter(Boolean) : null;
}

/** The first candidate that every evaluator approves, or the last one that the revisions allow. */
export async function answerUnderReview(critique: Critique, context: StepContext): Promise<string> {
  const { task, config, ask } = critique;
  const unknown = config.self_critic_evaluators.find(
    (name) => name !== modelEvaluator && !context.findTool(name),
  );
  if (unknown !== undefined) throw new RepriseError('evaluator-unknown', { name: unknown });

  let candidate = await ask(message('answer'), task);
  for (let round = 1; ; round++) {
    const objections = await objectionsTo(candidate, round, critique, context);
    if (!objections) return candidate;
    if (round > config.self_critic_max_revisions) {
      context.note(note('answer-not-approved', { rewrites: round - 1 }));
      return candidate;
    }
    const request = rewriteText(objections, context.inputs.language);
    candidate = await ask(message('nth-rewrite', { number: round }), followUp(task, candidate, request));
  }
}
