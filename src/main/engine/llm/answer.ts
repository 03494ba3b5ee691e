import type { ChatMessage } from '../../log/chat.ts';
import { message } from '../../messages/index.ts';
import { note } from '../../messages/notes/index.ts';
import type { Message } from '../../messages/wording.ts';
import { assistantMessage } from '../prompts/messages.ts';
import type { StepContext } from '../step-context.ts';
import { modeOf } from './fields.ts';
import { answerUnderReview, type Ask } from './self-critic.ts';
import { conversationMessages, taskMessages, type LlmStep } from './task.ts';

export interface LlmAnswer {
  text: string;
  /** Of a conversation step: what it adds to the run's conversation. */
  turns?: ChatMessage[];
}

async function answerInMode(step: LlmStep, context: StepContext, ask: Ask): Promise<LlmAnswer> {
  const mode = modeOf(step.own);
  if (mode === 'messages') {
    const { messages, turn } = conversationMessages(step, context);
    const text = await ask(message('answer'), messages);
    return { text, turns: [turn, assistantMessage(text)] };
  }
  const task = taskMessages(step, context);
  const config = step.own.llm_config;
  if (mode === 'fast' || !config) return { text: await ask(message('answer'), task) };
  return { text: await answerUnderReview({ task, stepNumber: step.number, config, ask }, context) };
}

const inSample = (number: number, purpose: Message): Message =>
  purpose.code === 'answer' ? message('sample', { number }) : message('within-sample', { number, purpose });

/** Does the work of an llm step, in any mode. `sample`, a number, keeps apart the requests of samples that run side by side. */
export async function answerLlmStep(
  step: LlmStep,
  context: StepContext,
  sample?: number,
): Promise<LlmAnswer> {
  const { llm_config, retry_max } = step.own;
  let tokens = 0;
  const ask: Ask = async (purpose, messages) => {
    const { text, usage } = await context.askModel({
      purpose: sample === undefined ? purpose : inSample(sample, purpose),
      messages,
      settings: [llm_config, context.chain.default_llm_config],
      retryMax: retry_max,
    });
    tokens += usage ? usage.prompt + usage.completion : 0;
    return text;
  };
  try {
    return await answerInMode(step, context, ask);
  } finally {
    const threshold = llm_config?.token_budget_warning ?? Infinity;
    if (tokens >= threshold) context.note(note('token-warning-reached', { tokens, threshold }));
  }
}
