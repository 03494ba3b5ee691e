// CARL's way of running a chain: every step that can start does, and all of them end before the next ones begin.
import type { Step } from '../../chain/chain.ts';
import { activePolicy } from '../../chain/replan-policy.ts';
import { topScope, type Stop } from '../../log/events.ts';
import type { RunState } from '../../log/run-state.ts';
import { message, worded } from '../../messages/index.ts';
import { executeStep } from './execute-step.ts';
import {
  abortStop,
  failFastStop,
  nextHead,
  skipStep,
  watchLimits,
  workerLimit,
  type EndedStep,
  type ChainLevel,
} from './level.ts';
import { createReplanner } from './replan/replanner.ts';
import { applyChoices, keepEvents, keepTurnsAndTools, restartOneLoop } from './steering.ts';
import { Timeline } from './timeline.ts';

export async function runInWaves(level: ChainLevel): Promise<{ state: RunState; stop: Stop | undefined }> {
  const timeline = new Timeline(level);
  const { stop, waves } = await runUntilStop(level, timeline);
  // RE-PLAN's way of failing leaves the steps that never started without a row.
  if (stop && stop.reason !== 'replan') {
    for (const step of timeline.progress.remaining())
      skipStep(level, step, nextHead(level, step, waves), { reason: 'stopped' });
  }
  return { state: timeline.state, stop };
}

async function runUntilStop(
  level: ChainLevel,
  timeline: Timeline,
): Promise<{ stop: Stop | undefined; waves: number }> {
  const { control, reuse } = level.run;
  const policy = activePolicy(level.chain);
  const replanner = policy && createReplanner(level, policy, timeline);
  const limitReached = watchLimits(level);
  const restarts = new Map<number, number>();
  const onlyStep = level.scope === topScope && reuse?.only ? reuse.fromStep : undefined;

  let stop = replanner?.missingChecker();
  let waves = 0;
  while (!stop && !timeline.progress.complete) {
    await control.turn();
    const ready = timeline.progress.ready();
    const steps = ready.filter((step) => missingEvents(level, step).length === 0);
    stop = limitReached() ?? (steps.length === 0 ? awaitedInVain(level, ready) : undefined);
    if (stop) break;

    const tried = steps.find((step) => step.number === onlyStep);
    const { ran, failure } = await runWave(level, timeline, tried ? [tried] : steps, waves++);
    const wave = timeline.commit(ran);
    if (tried) return { stop: abortStop(level), waves };
    keepEvents(level, ran);
    keepTurnsAndTools(level, ran);
    applyChoices(level, timeline, wave);
    stop = abortStop(level) ?? failure;
    if (stop || restartOneLoop(level, timeline, wave, restarts) || !replanner) continue;
    stop = await replanner.review(wave);
    // A checker that is a tool may emit too.
    keepEvents(level, ran);
  }
  return { stop, waves };
}

function missingEvents({ events }: ChainLevel, step: Step): string[] {
  return step.triggered_by.filter((name) => !events.has(name));
}

function awaitedInVain(level: ChainLevel, listeners: readonly Step[]): Stop {
  const waits = listeners
    .map((step) =>
      message('waits-for-event', { step: step.number, events: missingEvents(level, step).join('", "') }),
    )
    .reduce((first, second) => message('one-and-another', { first, second }));
  return {
    reason: 'missing-event',
    ...worded(message('stop-missing-event', { waits })),
  };
}

async function runWave(
  level: ChainLevel,
  timeline: Timeline,
  steps: readonly Step[],
  wave: number,
): Promise<{ ran: EndedStep[]; failure: Stop | undefined }> {
  const { state, feedback } = timeline;
  const queue = steps.entries();
  const ran: EndedStep[] = [];
  const workers = Math.min(workerLimit(level.chain), steps.length);
  let failure: Stop | undefined;

  async function work(): Promise<void> {
    for (const [index, step] of queue) {
      // The first steps start together, so that one which fails at once cannot keep the others from starting.
      if (index >= workers) await level.run.control.turn();
      const ended = await executeStep(level, step, {
        wave,
        state,
        feedback: feedback.get(step.number),
        stopping: failure !== undefined,
      });
      ran[index] = ended;
      failure ??= failFastStop(level, ended);
    }
  }

  await Promise.all(Array.from({ length: workers }, work));
  return { ran, failure };
}
