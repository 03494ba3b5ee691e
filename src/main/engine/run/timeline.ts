import type { Step } from '../../chain/chain.ts';
import { loopPassRows } from '../../log/rows.ts';
import type { RunState } from '../../log/run-state.ts';
import type { Execution } from '../../log/run-view.ts';
import { startingState, successesAmong, type Ended, type Level } from './level.ts';
import { Progress } from './progress.ts';

/** Pending RE-PLAN feedback by step number. It is replaced, never changed. */
export type Feedback = ReadonlyMap<number, readonly string[]>;

export interface Restart {
  head: number;
  tail: number;
  iteration: number;
  body: Step[];
  removed: Execution[];
}

export interface Wave {
  ran: Ended[];
  skipped: Ended[];
  restart?: Restart;
  feedbackBefore: Feedback;
}

/** A point to go back to: after so many waves. */
export interface Moment {
  waves: number;
  feedback: Feedback;
}

/**
 * The waves that stand, and the state that they make. Going back replays the earlier ones, so that no wave has
 * to copy the state in case RE-PLAN wants it later.
 */
export class Timeline {
  waves: Wave[] = [];
  feedback: Feedback = new Map();
  state: RunState;
  progress: Progress;
  readonly #level: Level;

  constructor(level: Level) {
    this.#level = level;
    this.state = startingState(level);
    this.progress = new Progress(level.chain.steps);
  }

  commit(ran: Ended[]): Wave {
    const wave: Wave = { ran, skipped: [], feedbackBefore: this.feedback };
    this.waves.push(wave);
    this.state.commit(successesAmong(ran));
    for (const { step, execution } of ran) this.progress.finish(step, execution);
    return wave;
  }

  skip(wave: Wave, skipped: Ended): void {
    wave.skipped.push(skipped);
    this.progress.finish(skipped.step, skipped.execution);
  }

  restartLoop(wave: Wave, restart: Restart): void {
    wave.restart = restart;
    for (const step of restart.body) this.progress.reopen(step);
    this.state.addLoopPass(restart.head, restart.tail, {
      iteration: restart.iteration,
      results: loopPassRows(restart.removed),
    });
  }

  /** What going back to a moment would undo. */
  executionsAfter(moment: Moment): Execution[] {
    return this.waves
      .slice(moment.waves)
      .flatMap(({ ran, skipped }) => [...ran, ...skipped].map(({ execution }) => execution));
  }

  goBackTo(moment: Moment): void {
    const kept = this.waves.slice(0, moment.waves);
    this.waves = [];
    this.state = startingState(this.#level);
    this.progress = new Progress(this.#level.chain.steps);
    for (const { ran, skipped, restart, feedbackBefore } of kept) {
      this.feedback = feedbackBefore;
      const wave = this.commit(ran);
      for (const step of skipped) this.skip(wave, step);
      if (restart) this.restartLoop(wave, restart);
    }
    this.feedback = moment.feedback;
  }
}
