import { replanActions, type ReplanPolicy, type Verdict } from '../../../chain/replan-policy.ts';
import type { ReplanDecision } from '../../../log/events.ts';
import { describe } from '../../../messages/index.ts';
import type { Message } from '../../../messages/wording.ts';

/** `about` is the reason as a message, where the words are Reprise's own. */
export type Explained = Verdict & { about?: Message };
export type CheckerVote = ReplanDecision['checker_votes'][number] & Explained;

export const because = (about: Message): Partial<Explained> => ({
  about,
  reason: describe(about, 'terminal'),
});

export const verdict = (given: Partial<Explained>): Explained => ({
  action: 'continue',
  reason: '',
  confidence: null,
  suggested_target: null,
  regeneration_hints: [],
  metadata: {},
  ...given,
});

export interface VoteTally {
  /** The votes for anything but `continue`. */
  cast: CheckerVote[];
  mandatorySatisfied: boolean;
  /** Undefined if the policy does not fire. */
  chosen: CheckerVote | undefined;
}

const strength = (vote: CheckerVote): number => replanActions.indexOf(vote.action);
const confidence = (vote: CheckerVote): number => vote.confidence ?? 0;

export function tally(
  votes: readonly CheckerVote[],
  { strategy, k, mandatory_checkers, action_selection }: ReplanPolicy['aggregation'],
): VoteTally {
  const cast = votes.filter((vote) => vote.action !== 'continue');
  const mandatorySatisfied =
    strategy !== 'mandatory_plus_k_of_rest' ||
    mandatory_checkers.every((name) => cast.some((vote) => vote.checker_name === name));
  const fires = {
    any: cast.length > 0,
    all: cast.length === votes.length,
    k_of_n: cast.length >= Math.min(k, votes.length),
    mandatory_plus_k_of_rest:
      mandatorySatisfied &&
      cast.filter((vote) => !mandatory_checkers.includes(vote.checker_name)).length >= k,
  }[strategy];

  const failing = cast.filter((vote) => vote.action === 'fail');
  const [first, second] = action_selection === 'priority' ? [strength, confidence] : [confidence, strength];
  const [best] = (failing.length > 0 ? failing : cast).toSorted(
    (a, b) => first(b) - first(a) || second(b) - second(a),
  );
  return { cast, mandatorySatisfied, chosen: fires || failing.length > 0 ? best : undefined };
}
