import type { Chain } from '../../chain/chain.ts';
import type { Needs, RequestNeed } from '../step-type.ts';
import { modelEvaluator, modeOf } from './fields.ts';
import { reviewText, rewriteText } from './self-critic.ts';
import { knownText, ownWords, type LlmStep } from './task.ts';

/** The requests and tools of one llm step, or of one sample. */
export function llmNeeds(step: LlmStep, chain: Chain): Needs {
  const config = step.own.llm_config;
  const mode = modeOf(step.own);
  // A conversation holds earlier replies much as the history does, so the estimate treats them alike.
  const answer: RequestNeed = {
    least: 1,
    most: 1,
    settings: [config, chain.default_llm_config],
    text: (language) => knownText(step, language),
    subject: ownWords(step),
    showsTask: true,
    showsHistory: true,
  };
  if (mode === 'messages') return { requests: [answer], waves: 'use_message_history' };
  if (mode === 'fast' || !config) return { requests: [answer] };

  const { self_critic_evaluators: evaluators, self_critic_max_revisions: rewrites } = config;
  const tools = evaluators.filter((name) => name !== modelEvaluator);
  const reviewers = evaluators.length - tools.length;
  const review: RequestNeed = {
    ...answer,
    least: reviewers,
    most: reviewers * (rewrites + 1),
    text: (language) => knownText(step, language) + reviewText(config.self_critic_instruction, language),
    ownReplies: 1,
    followsUp: true,
  };
  const rewrite: RequestNeed = {
    ...answer,
    least: 0,
    most: rewrites,
    text: (language) =>
      knownText(step, language) +
      rewriteText(Object.values(config.self_critic_disapprove_feedback), language),
    ownReplies: 1 + reviewers,
    followsUp: true,
  };
  return {
    requests: [answer, review, rewrite].filter(({ most }) => most > 0),
    tools: [...new Set(tools)].map((name) => ({ name })),
  };
}
