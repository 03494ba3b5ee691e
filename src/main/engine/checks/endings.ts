// What a step that ends its chain means for the steps beside it and below it.
import { nestedChains, type Chain, type Step } from '../../chain/chain.ts';
import { callKinds } from '../../log/call-kinds.ts';
import { finding } from '../../messages/findings/index.ts';
import { needsOf, traitsOf } from '../registry.ts';
import type { CheckedLevel, PlacedFinding } from './level.ts';

function actsOutside(step: Step, chain: Chain): boolean {
  const needs = needsOf(step, chain);
  return (
    Object.values(callKinds).some(({ repeatCanHarm, need }) => repeatCanHarm && needs[need]?.length) ||
    nestedChains(step).some((nested) => nested.steps.some((inner) => actsOutside(inner, nested)))
  );
}

export function* checkEndings({ chain, outline }: CheckedLevel): Generator<PlacedFinding> {
  for (const ending of outline.places.filter(({ step }) => traitsOf(step)?.ends)) {
    const other = ending.step.number;
    // Where branches join, a step is below the end and still runs on the other branch.
    for (const below of ending.dependants.filter(({ branch }) => branch === ending.branch))
      yield [finding('step-below-end', { other }), below];
    for (const sibling of ending.siblings.filter(({ step }) => actsOutside(step, chain)))
      yield [finding('step-beside-end', { other }), sibling];
  }
}
