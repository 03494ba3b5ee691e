import { checkpointName, type Step } from '../../../chain/chain.ts';
import type { ReplanPolicy, RollbackTarget, Verdict } from '../../../chain/replan-policy.ts';
import type { PendingFeedback, RollbackPoint, Timeline, Wave } from '../timeline.ts';

const targetOfType = (target_type: RollbackTarget['target_type']): RollbackTarget => ({
  target_type,
  checkpoint_name: null,
  step_number: null,
  reason: '',
});

export function targetFor(
  { action, suggested_target }: Verdict,
  policy: ReplanPolicy,
): RollbackTarget | null {
  if (action === 'retry_current_step') return targetOfType('current_step');
  if (action === 'restart_chain') return targetOfType('chain_start');
  return action === 'replan_from_checkpoint' ? (suggested_target ?? policy.default_checkpoint_target) : null;
}

/** A step's feedback is used up once the step has run. */
export function feedbackAfter({ ran, feedbackBefore }: Wave): PendingFeedback {
  return new Map([...feedbackBefore].filter(([number]) => !ran.some(({ step }) => step.number === number)));
}

/** The saved checkpoints, oldest first. A wave that sent a loop back saves none. */
export function checkpointsOf({ waves }: Timeline): { step: Step; moment: RollbackPoint }[] {
  return waves.flatMap((wave, index) =>
    wave.ran
      .filter(({ step, outcome }) => step.checkpoint && outcome && !wave.restart)
      .map(({ step }) => ({ step, moment: { waves: index + 1, feedback: feedbackAfter(wave) } })),
  );
}

function beforeLatestWaveOf({ waves }: Timeline, number: number | null): RollbackPoint | undefined {
  const index = waves.findLastIndex(({ ran }) => ran.some(({ step }) => step.number === number));
  const wave = waves[index];
  return wave && { waves: index, feedback: wave.feedbackBefore };
}

/** Undefined if the target does not exist. */
export function momentOf(
  target: RollbackTarget,
  judged: Step,
  timeline: Timeline,
): RollbackPoint | undefined {
  const start: RollbackPoint = { waves: 0, feedback: new Map() };
  switch (target.target_type) {
    case 'chain_start':
      return start;
    case 'current_step':
      return beforeLatestWaveOf(timeline, judged.number);
    case 'step_number':
      return beforeLatestWaveOf(timeline, target.step_number);
    case 'named_checkpoint':
      return checkpointsOf(timeline).findLast(({ step }) => checkpointName(step) === target.checkpoint_name)
        ?.moment;
    case 'nearest_checkpoint':
      return checkpointsOf(timeline).findLast(({ step }) => step.number < judged.number)?.moment ?? start;
  }
}
