import type { Step } from '../../chain/chain.ts';
import { dependantsOf } from '../../chain/graph.ts';
import type { Execution } from '../../log/run-view.ts';

/** Which steps are done and which can start. Each change costs only as much as the step has dependants. */
export class StepProgress {
  /** The execution of each step that is done. */
  readonly rows = new Map<number, Execution>();
  readonly dependants: ReadonlyMap<number, readonly Step[]>;
  readonly #steps: readonly Step[];
  /** By position: how many of the step's dependencies are not done. */
  readonly #unmet: number[];
  readonly #ready: Set<Step>;

  constructor(steps: readonly Step[]) {
    this.dependants = dependantsOf(steps);
    this.#steps = steps;
    this.#unmet = steps.map((step) => new Set(step.dependencies).size);
    this.#ready = new Set(steps.filter((step) => step.dependencies.length === 0));
  }

  get complete(): boolean {
    return this.rows.size === this.#steps.length;
  }

  /** The steps that are not done although all their dependencies are, in list order. */
  ready(): Step[] {
    return [...this.#ready].sort((a, b) => a.position - b.position);
  }

  isReady(step: Step): boolean {
    return this.#ready.has(step);
  }

  remaining(): Step[] {
    return this.#steps.filter((step) => !this.rows.has(step.number));
  }

  finish(step: Step, execution: Execution): void {
    this.rows.set(step.number, execution);
    this.#changed(step, -1);
  }

  reopen(step: Step): void {
    if (this.rows.delete(step.number)) this.#changed(step, +1);
  }

  #changed(step: Step, change: number): void {
    this.#review(step);
    for (const dependant of this.dependants.get(step.number) ?? []) {
      this.#unmet[dependant.position] = (this.#unmet[dependant.position] ?? 0) + change;
      this.#review(dependant);
    }
  }

  #review(step: Step): void {
    if (this.#unmet[step.position] === 0 && !this.rows.has(step.number)) this.#ready.add(step);
    else this.#ready.delete(step);
  }
}
