import { shapeAt, type DataShape } from '../data-shape.ts';
import { dependantsOf, stepsBelow } from '../graph.ts';
import { own, type JsonObject } from '../json.ts';
import { dataRead } from '../reference.ts';
import { valuesOfKind, type Forms } from './form.ts';
import { asStepNumber, configOf, findStep, stepsOf, type WrittenStep } from './steps.ts';
import { disconnect } from './structure.ts';

/** The steps among which this one chooses. */
export function choicesOf(step: WrittenStep, forms: Forms): number[] {
  const type = own(forms.types, step.type);
  const named = type?.chooses
    ? valuesOfKind('step-number', { kind: 'group', fields: type.fields }, step.json)
    : [];
  return [...new Set(named.flatMap((value) => asStepNumber(value) ?? []))];
}

/** All that the value which a step tests can be, if the schema of the step that gives it tells. */
export function testedValues(chain: JsonObject, step: WrittenStep, forms: Forms): DataShape['values'] {
  const fields = own(forms.types, step.type)?.fields ?? {};
  const [source] = valuesOfKind('reference', { kind: 'group', fields }, step.json);
  const read = typeof source === 'string' ? dataRead(source) : undefined;
  const giver = findStep(chain, read?.step);
  const key = giver && own(forms.types, giver.type)?.dataSchemaIn;
  return read && key ? shapeAt(configOf(giver)[key] ?? {}, read.path).values : undefined;
}

export interface ChainedArms {
  first: WrittenStep;
  second: WrittenStep;
  /** The chain in which `second` follows nothing of the other arms. */
  parted: JsonObject;
}

/** Two of a step's choices, `arm` being one, of which the second follows the first, so that choosing the first runs both. */
export function chainedArms(
  chain: JsonObject,
  chooser: number,
  arm: number,
  forms: Forms,
): ChainedArms | undefined {
  const step = findStep(chain, chooser);
  const dependants = dependantsOf(stepsOf(chain));
  // A choice that leads back to an earlier step is no arm.
  const later = stepsBelow(dependants, chooser);
  const arms = (step ? choicesOf(step, forms) : []).flatMap(
    (to) => (later.has(to) && findStep(chain, to)) || [],
  );
  const pairs = arms.flatMap((first) => {
    const way = stepsBelow(dependants, first.number, chooser).add(first.number);
    return arms
      .filter(
        (second) => second !== first && way.has(second.number) && [first.number, second.number].includes(arm),
      )
      .map((second) => ({ first, second, links: second.dependencies.filter((number) => way.has(number)) }));
  });
  const parted = pairs.reduce(
    (edited, { second, links }) => links.reduce((cut, from) => disconnect(cut, from, second.number), edited),
    chain,
  );
  return pairs[0] && { first: pairs[0].first, second: pairs[0].second, parted };
}
