import type { Chain, Step } from '../../chain/chain.ts';
import { historyEntry } from '../history-entry.ts';
import { answerLlmStep } from '../llm/answer.ts';
import { checkDefaultConfig, checkLlmFields } from '../llm/check.ts';
import { llmFields, modeOf, type LlmFields } from '../llm/fields.ts';
import { llmNeeds } from '../llm/needs.ts';
import type { StepType } from '../step-type.ts';

/** Looks backwards, so that asking it of every step of a chain takes linear time in all. */
function isFirstLlmStep({ position }: Step, { steps }: Chain): boolean {
  for (let index = position - 1; index >= 0; index--) if (steps[index]?.step_type === 'llm') return false;
  return true;
}

export const llmStep: StepType<LlmFields> = {
  traits: { family: 'model', usual: true, textOnly: true },
  blank: () => ({ aim: '' }),
  schema: llmFields,
  needs: (step, chain) => ({ ...llmNeeds(step, chain), readsFeedback: modeOf(step.own) !== 'messages' }),

  check: (step, { chain }) => [
    ...(isFirstLlmStep(step, chain) ? checkDefaultConfig(chain) : []),
    ...checkLlmFields(step.own, chain),
  ],

  async run(step, context) {
    const { text, turns } = await answerLlmStep(step, context);
    const mode = modeOf(step.own);
    const label = mode === 'fast' ? undefined : mode;
    const entry = historyEntry(step, context.inputs.language, { label, body: text });
    return { result: text, data: null, entry, ...(turns && { turns }) };
  },
};
