import { findStepType, needsOf, parseChain } from '../../src/main/engine/registry.ts';
import type { CheckContext } from '../../src/main/engine/step-type.ts';

const chainOf = (document: any) => parseChain(Array.isArray(document) ? { steps: document } : document);

/** The codes of the findings that the steps' own types make. */
export async function stepFindings(document: any, facts: Partial<CheckContext> = {}) {
  const chain = chainOf(document);
  const context: CheckContext = {
    chain,
    inputs: {
      input: '',
      files: [],
      language: 'en',
      systemPrompt: '',
      model: { model: 'm', temperature: 0.7, max_tokens: null },
    },
    person: { answers: 0, reachable: true },
    findTool: () => undefined,
    canBeEmitted: () => false,
    isRead: () => false,
    stepBehind: () => undefined,
    shapeBehind: () => ({}),
    givesAnswer: true,
    ...facts,
  };
  const found = await Promise.all(
    chain.steps.map(async (step) => (await findStepType(step.step_type)!.check?.(step, context)) ?? []),
  );
  return found.flat().map(({ code }) => code);
}

/** The least and the most requests that the first step says it makes. */
export function requestRange(document: any) {
  const chain = chainOf(document);
  const { requests = [] } = needsOf(chain.steps[0]!, chain);
  return (['least', 'most'] as const).map((bound) =>
    requests.reduce((sum, request) => sum + request[bound], 0),
  );
}
