import { asStepNumber, configOf, type WrittenStep } from '../../main/chain/editing/steps.ts';
import { listOrEmpty, isJsonObject } from '../../main/chain/json.ts';
import type { Branch } from '../components/graph/layout.ts';
import { asText } from '../screens/run/step/props.ts';

export function conditionalBranches(step: WrittenStep): Branch[] {
  const { branches, default_step: otherwise } = configOf(step);
  const written = listOrEmpty(branches).filter(isJsonObject);
  return [
    ...written.map((branch) => ({ condition: asText(branch.condition), to: asStepNumber(branch.next_step) })),
    { condition: null, to: asStepNumber(otherwise) },
  ].flatMap(({ condition, to }) => (to === undefined ? [] : { condition, to }));
}
