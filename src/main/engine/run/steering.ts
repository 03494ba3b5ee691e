// What a wave's outcomes do to the rest of the chain: choices, an early end, loops, events, the conversation and discovered tools.
import type { Step } from '../../chain/chain.ts';
import { loopBody } from '../../chain/graph.ts';
import { topScope, type Ending } from '../../log/events.ts';
import type { RunState } from '../../log/run-state.ts';
import { isTruthy } from '../python/text.ts';
import { skippedByChoice } from './branches.ts';
import { resolveIn } from './context.ts';
import { findTool } from './effects.ts';
import { emittedBy, nextHead, skipStep, type EndedStep, type ChainLevel } from './level.ts';
import type { Timeline, Wave } from './timeline.ts';

export const byNumber = (ended: readonly EndedStep[]): EndedStep[] =>
  ended.toSorted((a, b) => a.step.number - b.step.number);

/** In list order, so that which payload stands depends on no timing. */
export function keepEvents(level: ChainLevel, ran: readonly EndedStep[]): void {
  for (const { name, payload } of ran.flatMap(emittedBy)) level.events.set(name, payload);
  level.heard.clear();
}

/** The events from outside that count from this wave on. A nested chain has them only through a wait. */
export function admitEvents({ scope, run, events }: ChainLevel, wave: number): void {
  if (scope !== topScope) return;
  for (const event of run.journal.view.received)
    if (event.wave === wave) events.set(event.name, event.payload);
}

/** If steps of the wave end the chain, the lowest number counts, and all that is not done is skipped. */
export function applyEnding(level: ChainLevel, timeline: Timeline, wave: Wave): Ending | undefined {
  const { step, execution, outcome } = byNumber(wave.ran.filter((ended) => ended.outcome?.ends))[0] ?? {};
  if (!step || !execution || !outcome?.ends) return undefined;
  const skip = { reason: 'ended', by: step.number } as const;
  for (const left of timeline.progress.remaining())
    timeline.skip(wave, skipStep(level, left, nextHead(level, left, execution.wave), skip));
  return { execution: execution.id, step: step.number, reason: outcome.ends.reason };
}

export function keepTurnsAndTools(level: ChainLevel, ran: readonly EndedStep[]): void {
  const turns = byNumber(ran.filter(({ outcome }) => outcome?.turns)).at(-1)?.outcome?.turns;
  if (turns) level.conversation = [...level.conversation, ...turns];
  for (const tool of ran.flatMap(({ outcome }) => outcome?.tools ?? [])) {
    if (!findTool(level, tool.name)) level.tools.discovered.set(tool.name, tool);
  }
}

export function applyChoices(level: ChainLevel, timeline: Timeline, wave: Wave): void {
  for (const { step: chooser, execution, outcome } of wave.ran) {
    if (outcome?.choice === undefined) continue;
    const isSkipped = skippedByChoice(timeline.progress.dependants, chooser.number, outcome.choice);
    for (const step of timeline.progress.remaining().filter(isSkipped)) {
      timeline.skip(
        wave,
        skipStep(level, step, nextHead(level, step, execution.wave), {
          reason: 'branch',
          by: chooser.number,
        }),
      );
    }
  }
}

function conditionHolds(level: ChainLevel, state: RunState, { loop_config }: Step): boolean {
  if (!loop_config.condition_key) return true;
  try {
    return (
      isTruthy(resolveIn(level, state, loop_config.condition_key) ?? null) !== loop_config.negate_condition
    );
  } catch {
    return loop_config.negate_condition;
  }
}

/** Restarts the first loop that wants to, and says whether one did. `restarts` counts them by tail, for the whole run. */
export function restartOneLoop(
  level: ChainLevel,
  timeline: Timeline,
  wave: Wave,
  restarts: Map<number, number>,
): boolean {
  for (const { step, execution, outcome } of byNumber(wave.ran)) {
    const head = step.loop_back_to;
    if (head === null || !outcome) continue;
    const iteration = restarts.get(step.number) ?? 0;
    if (iteration >= step.loop_config.max_iterations || !conditionHolds(level, timeline.state, step))
      continue;

    // An empty body repeats nothing, but as in CARL it still takes the wave's one restart.
    restarts.set(step.number, iteration + 1);
    const body = loopBody(level.chain.steps, step);
    const removed = body.flatMap(({ number }) => timeline.progress.rows.get(number) ?? []);
    if (!execution.restart) {
      level.run.journal.emit({
        type: 'loop-restarted',
        tail: execution.id,
        head,
        iteration,
        removed: removed.map(({ id }) => id),
      });
    }
    timeline.restartLoop(wave, { head, tail: step.number, iteration, body, removed });
    return true;
  }
  return false;
}
