// Steps that another step adds to its chain as it runs. They exist in the run alone.
import type { Step } from '../../chain/chain.ts';
import { jsonEqual, type JsonObject } from '../../chain/json.ts';
import { stepsAddedBy } from '../../log/added-steps.ts';
import { parseChain } from '../registry.ts';
import type { ChainLevel } from './level.ts';
import type { Timeline, Wave } from './timeline.ts';

function readAdded({ chain }: ChainLevel, { dependencies, ...written }: JsonObject): Step[] {
  const { steps } = parseChain({ format_version: chain.format_version, steps: [written] });
  return steps.map((step) => ({ ...step, dependencies: dependencies as number[] }));
}

/** In list order, so that no number depends on timing. */
export function addSteps(level: ChainLevel, timeline: Timeline, { ran }: Wave): void {
  for (const { step, execution, outcome } of ran) {
    if (!outcome?.adds?.length) continue;
    const highest = timeline.steps.reduce((most, { number }) => Math.max(most, number), -Infinity);
    const numbers = outcome.adds.map((_, index) => highest + 1 + index);
    if (!jsonEqual(execution.added, numbers))
      level.run.journal.emit({ type: 'steps-added', execution: execution.id, numbers });
    timeline.add(
      { step, execution },
      stepsAddedBy(execution).flatMap((written) => readAdded(level, written)),
    );
  }
}
