import type { Step } from '../../chain/chain.ts';
import { loopPassRows } from '../../log/rows.ts';
import type { RunState } from '../../log/run-state.ts';
import type { Execution } from '../../log/run-view.ts';
import { startingState, toCommit, type EndedStep, type ChainLevel } from './level.ts';
import { StepProgress } from './progress.ts';

/** Pending RE-PLAN feedback by step number. It is replaced, never changed. */
export type PendingFeedback = ReadonlyMap<number, readonly string[]>;

export interface LoopRestart {
  head: number;
  tail: number;
  iteration: number;
  body: Step[];
  removed: Execution[];
}

export interface Wave {
  ran: EndedStep[];
  skipped: EndedStep[];
  restart?: LoopRestart;
  feedbackBefore: PendingFeedback;
}

/** A point to go back to: after so many waves. */
export interface RollbackPoint {
  waves: number;
  feedback: PendingFeedback;
}

/**
 * The waves that stand, and the state that they make. Going back replays the earlier ones, so that no wave has
 * to copy the state in case RE-PLAN wants it later.
 */
export class Timeline {
  waves: Wave[] = [];
  feedback: PendingFeedback = new Map();
  state: RunState;
  /** The chain's own, and those that have been added. */
  steps: readonly Step[];
  progress: StepProgress;
  readonly #level: ChainLevel;

  constructor(level: ChainLevel) {
    this.#level = level;
    this.state = startingState(level);
    this.steps = level.chain.steps;
    this.progress = new StepProgress(this.steps);
  }

  commit(ran: EndedStep[]): Wave {
    const wave: Wave = { ran, skipped: [], feedbackBefore: this.feedback };
    this.waves.push(wave);
    this.state.commit(toCommit(ran));
    for (const { step, execution } of ran) this.progress.finish(step, execution);
    return wave;
  }

  skip(wave: Wave, skipped: EndedStep): void {
    wave.skipped.push(skipped);
    this.progress.finish(skipped.step, skipped.execution);
  }

  /** Whatever depends on the step that adds them also waits for the last. A chain that adds steps never goes back. */
  add({ step: adder, execution }: EndedStep, added: readonly Step[]): void {
    const last = added.slice(-1).map(({ number }) => number);
    const known = this.steps.map((step) =>
      step.dependencies.includes(adder.number)
        ? { ...step, dependencies: [...step.dependencies, ...last] }
        : step,
    );
    const { rows } = this.progress;
    this.steps = [...known, ...added.map((step, index) => ({ ...step, position: known.length + index }))];
    this.progress = new StepProgress(this.steps);
    for (const step of known) {
      const row = rows.get(step.number);
      if (row) this.progress.finish(step, row);
    }
    if (execution.outcome) this.state.revise({ head: execution, outcome: execution.outcome });
  }

  restartLoop(wave: Wave, restart: LoopRestart): void {
    wave.restart = restart;
    for (const step of restart.body) this.progress.reopen(step);
    this.state.addLoopPass(restart.head, restart.tail, {
      iteration: restart.iteration,
      results: loopPassRows(restart.removed),
    });
  }

  /** What going back to a moment would undo. */
  executionsAfter(moment: RollbackPoint): Execution[] {
    return this.waves
      .slice(moment.waves)
      .flatMap(({ ran, skipped }) => [...ran, ...skipped].map(({ execution }) => execution));
  }

  goBackTo(moment: RollbackPoint): void {
    const kept = this.waves.slice(0, moment.waves);
    this.waves = [];
    this.state = startingState(this.#level);
    this.progress = new StepProgress(this.#level.chain.steps);
    for (const { ran, skipped, restart, feedbackBefore } of kept) {
      this.feedback = feedbackBefore;
      const wave = this.commit(ran);
      for (const step of skipped) this.skip(wave, step);
      if (restart) this.restartLoop(wave, restart);
    }
    this.feedback = moment.feedback;
  }
}
