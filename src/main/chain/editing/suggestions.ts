// The references that make sense in a step, for completion.
import { objectOrEmpty } from '../care.ts';
import { depthsOf, loopBody } from '../graph.ts';
import { listOrEmpty, own, type Json, type JsonObject } from '../json.ts';
import { namedInputsOf } from '../named-inputs.ts';
import { meets } from '../step-traits.ts';
import { configFields, withDefaults, type Forms, type StepTypeForm } from './form.ts';
import { valueAt } from './paths.ts';
import { configOf, stepsOf, type WrittenStep } from './steps.ts';

export interface Suggestion {
  reference: string;
  kind:
    'task' | 'named' | 'file' | 'result' | 'data' | 'field' | 'memory' | 'event' | 'last-entry' | 'history';
  /** The named input, file, field, memory key or event. */
  name?: string;
  step?: Pick<WrittenStep, 'number' | 'title'>;
}

const isName = (value: Json | undefined): value is string => typeof value === 'string' && value !== '';

function storedBy(step: WrittenStep, type: StepTypeForm | undefined): Suggestion[] {
  const config = withDefaults(configFields(type), configOf(step));
  const { stores } = type ?? {};
  if (!stores || !meets(config, stores.when)) return [];
  const name = config[stores.keyIn];
  const namespace = 'namespace' in stores ? stores.namespace : config[stores.namespaceIn];
  return isName(name) && isName(namespace)
    ? [{ reference: `$memory.${namespace}.${name}`, kind: 'memory', name, step }]
    : [];
}

function givenBy(step: WrittenStep, forms: Forms): Suggestion[] {
  const start = `$steps.${step.number}.result`;
  const type = own(forms.types, step.type);
  const schema = type?.dataSchemaIn && configOf(step)[type.dataSchemaIn];
  const fields = (type?.dataKeys ?? Object.keys(objectOrEmpty(valueAt(schema, ['properties'])))).filter(
    (name) => !name.includes('.'),
  );
  return [
    { reference: start, kind: 'result', step },
    ...fields.map((name): Suggestion => ({ reference: `${start}_data.${name}`, kind: 'field', name, step })),
    ...(type?.textOnly ? [] : [{ reference: `${start}_data`, kind: 'data', step } as const]),
    ...storedBy(step, type),
  ];
}

/** Those of earlier waves, and all of a loop that it is in. Its own dependencies come first, then the latest. */
function stepsSeenBy(steps: readonly WrittenStep[], step: WrittenStep): WrittenStep[] {
  const depths = depthsOf(steps);
  const depth = ({ number }: WrittenStep): number => depths.get(number) ?? Infinity;
  const loops = steps.map((tail) => loopBody(steps, tail)).filter((body) => body.includes(step));
  const looped = new Set(loops.flat());
  const isDirect = ({ number }: WrittenStep): number => Number(step.dependencies.includes(number));
  return steps
    .filter((other) => depth(other) < depth(step) || looped.has(other))
    .sort((left, right) => isDirect(right) - isDirect(left) || right.number - left.number);
}

/** `inputs` names what the chain finds in the `input` namespace: its files, or what an outer step gives it. */
export function suggestReferences(
  chain: JsonObject,
  step: WrittenStep,
  { inputs, forms }: { inputs: readonly string[]; forms: Forms },
): Suggestion[] {
  const seen = stepsSeenBy(stepsOf(chain), step);
  const [nearest = [], ...further] = seen.map((other) => givenBy(other, forms));
  const history: Suggestion[] = [
    { reference: '$history[-1]', kind: 'last-entry' },
    { reference: '$history', kind: 'history' },
  ];
  const all: Suggestion[] = [
    ...nearest,
    { reference: '$outer_context', kind: 'task' },
    ...namedInputsOf(chain).map(({ name }): Suggestion => ({
      reference: `$outer_context.${name}`,
      kind: 'named',
      name,
    })),
    ...inputs.map((name): Suggestion => ({ reference: `$memory.input.${name}`, kind: 'file', name })),
    ...listOrEmpty(step.written.triggered_by)
      .filter(isName)
      .map((name): Suggestion => ({ reference: `$event.${name}`, kind: 'event', name })),
    ...further.flat(),
    ...(seen.length > 0 ? history : []),
  ];
  return [...new Map(all.map((suggestion) => [suggestion.reference, suggestion])).values()];
}
