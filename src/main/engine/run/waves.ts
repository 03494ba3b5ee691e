// CARL's way of running a chain: every step that can start does, and all of them end before the next ones begin.
import type { Step } from '../../chain/chain.ts';
import { activePolicy } from '../../chain/replan-policy.ts';
import { topScope, type Ending, type Stop } from '../../log/events.ts';
import type { RunState } from '../../log/run-state.ts';
import { message, worded } from '../../messages/index.ts';
import { traitsOf } from '../registry.ts';
import { addSteps } from './added-steps.ts';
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
import {
  admitEvents,
  applyChoices,
  applyEnding,
  keepEvents,
  keepTurnsAndTools,
  restartOneLoop,
} from './steering.ts';
import { Timeline } from './timeline.ts';

interface ChainEnd {
  stop: Stop | undefined;
  ending?: Ending;
}

export async function runInWaves(level: ChainLevel): Promise<ChainEnd & { state: RunState }> {
  const timeline = new Timeline(level);
  const { stop, ending, waves } = await runUntilStop(level, timeline);
  // RE-PLAN's way of failing leaves the steps that never started without a row.
  if (stop && stop.reason !== 'replan') {
    for (const step of timeline.progress.remaining())
      skipStep(level, step, nextHead(level, step, waves), { reason: 'stopped' });
  }
  return { state: timeline.state, stop, ending };
}

async function runUntilStop(level: ChainLevel, timeline: Timeline): Promise<ChainEnd & { waves: number }> {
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
    admitEvents(level, waves);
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
    stop = abortStop(level) ?? failure;
    const ending = stop ? undefined : applyEnding(level, timeline, wave);
    if (ending) return { stop, ending, waves };
    applyChoices(level, timeline, wave);
    if (!stop) addSteps(level, timeline, wave);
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
  const ran: EndedStep[] = [];
  let failure: Stop | undefined;

  async function execute([index, step]: [number, Step]): Promise<void> {
    const ended = await executeStep(level, step, {
      wave,
      state,
      feedback: feedback.get(step.number),
      stopping: failure !== undefined,
    });
    ran[index] = ended;
    failure ??= failFastStop(level, ended);
  }

  const { free = [], working = [] } = Object.groupBy(steps.entries(), ([, step]) =>
    traitsOf(step)?.holdsNoWorker ? 'free' : 'working',
  );
  // The first steps start together, so that one which fails at once cannot keep the others from starting.
  const first = working.splice(0, workerLimit(level.chain));
  const queue = working.values();
  async function work(start: [number, Step]): Promise<void> {
    await execute(start);
    for (const next of queue) {
      await level.run.control.turn();
      await execute(next);
    }
  }

  await Promise.all([...free.map(execute), ...first.map(work)]);
  return { ran, failure };
}
