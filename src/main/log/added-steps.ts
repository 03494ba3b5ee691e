import { objectOrEmpty } from '../chain/care.ts';
import type { JsonObject } from '../chain/json.ts';
import type { Execution } from './run-view.ts';

/** The numbers are known only after the wave, and CARL puts them in the step's data. */
export function noteAddedSteps(execution: Execution | undefined, numbers: number[]): void {
  if (!execution?.outcome) return;
  const { outcome } = execution;
  execution.added = numbers;
  execution.outcome = { ...outcome, data: { ...objectOrEmpty(outcome.data), step_numbers: numbers } };
}

/** The steps that an execution added to its chain, as a chain would hold them. Each follows the one before. */
export function stepsAddedBy({ step, outcome, added = [] }: Execution): JsonObject[] {
  return added.map((number, index) => ({
    number,
    ...outcome?.adds?.[index],
    dependencies: [added[index - 1] ?? step],
  }));
}
