import type { Step } from '../../chain/chain.ts';
import { stepsBelow } from '../../chain/graph.ts';

/** Tells which of the steps that have not run a choice skips. The choice of none skips only the chooser's dependants. */
export function skippedByChoice(
  dependants: ReadonlyMap<number, readonly Step[]>,
  chooser: number,
  choice: number | null,
): (step: Step) => boolean {
  if (choice === null) return (step) => step.dependencies.includes(chooser);
  const spared = stepsBelow(dependants, choice, chooser).add(choice);
  return (step) => !spared.has(step.number);
}
