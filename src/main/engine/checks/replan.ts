import { checkpointName } from '../../chain/chain.ts';
import {
  activePolicy,
  watchesStep,
  type Checker,
  type ReplanPolicy,
  type RollbackTarget,
} from '../../chain/replan-policy.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import type { CheckedLevel, PlacedFinding } from './level.ts';
import { listed, type StepPosition } from './outline.ts';

const rulesOf = ({ checkers }: ReplanPolicy): Extract<Checker, { type: 'rule_based' }>[] =>
  checkers.filter((checker) => checker.type === 'rule_based');

/** The target as the chain spells it, if the chain has no such thing. */
function missingTarget(target: RollbackTarget | null, { chain, outline }: CheckedLevel): string | undefined {
  const { target_type: type, step_number: number, checkpoint_name: name } = target ?? {};
  if (type === 'step_number')
    return outline.byNumber.has(number ?? NaN) ? undefined : `step_number ${number}`;
  if (type !== 'named_checkpoint') return undefined;
  const exists = chain.steps.some((step) => step.checkpoint && checkpointName(step) === name);
  return exists ? undefined : `checkpoint_name "${name}"`;
}

function* checkPolicy(policy: ReplanPolicy, level: CheckedLevel): Generator<Finding> {
  const { checkers, aggregation } = policy;
  for (const { type, name: tool } of checkers) {
    if (type !== 'registered' || level.findTool(tool)) continue;
    yield finding(level.otherTools === 'possible' ? 'tool-unconfirmed' : 'replan-checker-unknown', { tool });
  }
  for (const name of aggregation.mandatory_checkers) {
    if (!checkers.some((checker) => checker.name === name))
      yield finding('replan-mandatory-unknown', { name });
  }
  for (const { name, trigger_on_failed_step, error_substrings } of rulesOf(policy)) {
    if (trigger_on_failed_step && error_substrings.length > 0)
      yield finding('replan-errors-hidden', { name });
  }
  const targets = rulesOf(policy).flatMap((rule) => [
    rule.rollback_target_on_failure,
    rule.rollback_target_on_match,
  ]);
  for (const target of new Set(
    [policy.default_checkpoint_target, ...targets].map((each) => missingTarget(each, level)),
  )) {
    if (target) yield finding('replan-target-missing', { target });
  }
}

const reachesOutside = ({ needs }: StepPosition): boolean =>
  needs.question !== undefined ||
  [needs.tools, needs.servers, needs.skills, needs.programs].some((used) => used?.length);

function* checkJudgedSteps(policy: ReplanPolicy, { outline }: CheckedLevel): Generator<PlacedFinding> {
  const judged = outline.places.filter(({ step }) => watchesStep(policy, step));
  // Only a success is cached, so a retry after a failure runs afresh.
  const judgesResults = policy.checkers.some(
    (each) => each.type !== 'rule_based' || each.result_substrings.length > 0,
  );
  if (policy.trigger.evaluate_after_step && judgesResults)
    for (const place of judged) if (place.step.cache) yield [finding('replan-cached'), place];

  const deaf = judged.filter(({ needs }) => !needs.readsFeedback);
  const hasFeedback = rulesOf(policy).some(
    (rule) => rule.feedback_on_failure.length + rule.feedback_on_match.length > 0,
  );
  const code =
    hasFeedback && deaf.length === judged.length ? 'replan-feedback-lost' : 'replan-feedback-unread';
  if (deaf[0]) yield [finding(code, { steps: listed(deaf) }), deaf[0]];

  const lastJudgedWave = judged.at(-1)?.wave ?? -1;
  const repeated = outline.places.filter((place) => place.wave <= lastJudgedWave && reachesOutside(place));
  if (repeated[0]) yield [finding('replan-repeats-effects', { steps: listed(repeated) }), repeated[0]];
}

export function* checkReplan(level: CheckedLevel): Generator<PlacedFinding> {
  const policy = activePolicy(level.chain);
  if (!policy) return;
  for (const found of checkPolicy(policy, level)) yield [found];
  yield* checkJudgedSteps(policy, level);
}
