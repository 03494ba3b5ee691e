import { allSteps, type Chain, type Step } from '../../chain/chain.ts';
import { activePolicy, type ReplanPolicy } from '../../chain/replan-policy.ts';
import type { Language } from '../../messages/wording.ts';
import { needsOf } from '../registry.ts';
import type { RequestNeed } from '../step-type.ts';

/** Reprise's own template and the schema of a verdict, which every judgement holds. */
const checkerWording = 'Judge whether the step went well, and say what to do next. '.repeat(30);

function isJudged(step: Step, { trigger }: ReplanPolicy): boolean {
  const lists = <Item>(list: readonly Item[], item: Item): boolean =>
    list.length === 0 || list.includes(item);
  return (
    step.replan_enabled !== false &&
    (step.checkpoint || !trigger.checkpoint_only) &&
    (trigger.evaluate_after_step || trigger.evaluate_after_failure) &&
    lists(trigger.step_numbers, step.number) &&
    lists(trigger.step_types, step.step_type)
  );
}

/** What the RE-PLAN policy asks models about one pass of a step. */
export function checkerRequests(step: Step, chain: Chain): RequestNeed[] {
  const policy = activePolicy(chain);
  if (!policy || !isJudged(step, policy)) return [];
  return policy.checkers
    .filter((checker) => checker.type === 'llm')
    .map((checker) => ({
      least: policy.trigger.evaluate_after_step ? 1 : 0,
      most: 1,
      settings: [checker, chain.default_llm_config],
      text: checker.prompt_template ?? checkerWording,
      ownReplies: 1 + Math.min(checker.history_entries, chain.steps.length),
    }));
}

export function wordingOf({ text }: RequestNeed, language: Language): string {
  return typeof text === 'string' ? text : text(language);
}

export function ownRequests(step: Step, chain: Chain): RequestNeed[] {
  return (needsOf(step, chain).requests ?? []).filter((request) => request.most > 0);
}

/** Every kind of request that a chain can make, at any depth. None means that it needs no model. */
export function allRequests(chain: Chain): RequestNeed[] {
  const requests: RequestNeed[] = [];
  for (const [step, owner] of allSteps(chain)) {
    requests.push(...ownRequests(step, owner), ...checkerRequests(step, owner));
  }
  return requests;
}

export const showsInput = ({ showsTask, references }: RequestNeed): boolean =>
  showsTask ?? references?.includes('$outer_context') ?? false;

export function repeatsTask(chain: Chain): boolean {
  let shown = 0;
  for (const [step, owner] of allSteps(chain)) {
    if (step.visible_files?.length === 0) continue;
    for (const request of ownRequests(step, owner).filter(showsInput)) shown += request.least;
    if (shown > 1 || (shown > 0 && step.loop_back_to !== null)) return true;
  }
  return false;
}

/** The words of a step that passages are chosen by. */
export function subjectOf(step: Step, chain: Chain, language: Language): string {
  const texts = ownRequests(step, chain).map((request) => request.subject ?? wordingOf(request, language));
  return [step.title, ...new Set(texts)].join('\n');
}
