// What new chains and steps start as.
import type { Language } from '../../messages/wording.ts';
import { objectOrEmpty } from '../care.ts';
import { defaultStepType } from '../chain.ts';
import { reachable } from '../graph.ts';
import { isJsonObject, own, type Json, type JsonObject } from '../json.ts';
import { chainsInside, nestingKeys, nestingKinds, type NestingKey } from '../nesting.ts';
import { blankSource, roleWith } from '../step-traits.ts';
import type { Forms } from './form.ts';
import { configOf, stepsOf, type WrittenStep } from './steps.ts';

const firstFormat = 1;
const formatWithNesting = 11;

export const blankChain = (): JsonObject => ({
  format_version: firstFormat,
  metadata: { care: { generated_by: 'user' } },
  steps: [],
});

export const blankNestedChain = (): JsonObject => ({ format_version: formatWithNesting, steps: [] });

/** The oldest format that can hold the chain. */
function formatNeeded(chain: JsonObject, forms: Forms): number {
  return stepsOf(chain).reduce(
    (format, { type, written }) =>
      Math.max(
        format,
        own(forms.types, type)?.format ?? firstFormat,
        nestingKeys.some((key) => written[key]) ? formatWithNesting : 0,
        ...chainsInside(written).map(({ value }) => formatNeeded(objectOrEmpty(value), forms)),
      ),
    firstFormat,
  );
}

/** An edit of a chain that has never been saved, in the oldest format that holds it. One that its author chose stays. */
export function withFirstFormat(edited: JsonObject, before: JsonObject, forms: Forms): JsonObject {
  const written = edited.format_version ?? firstFormat;
  const isChosen =
    written !== (before.format_version ?? firstFormat) || Number(written) > formatNeeded(before, forms);
  const format = formatNeeded(edited, forms);
  return isChosen || edited.format_version === format ? edited : { ...edited, format_version: format };
}

/** The step whose result a follower of this one would want: the nearest that does more than steer, judge or store. */
export function resultBehind(chain: JsonObject, { number }: WrittenStep, forms: Forms): number | undefined {
  const steps = new Map(stepsOf(chain).map((step) => [step.number, step]));
  const above = reachable(number, (from) => steps.get(from)?.dependencies ?? []);
  return [number, ...above].find((one) => {
    const step = steps.get(one);
    return !step || roleWith(own(forms.types, step.type), configOf(step)) !== 'bookkeeping';
  });
}

export interface StepSeed {
  title: string;
  /** The step that it follows. */
  after?: number;
  /** The step whose result it works on. Without one, it works on the task. */
  source?: number;
  /** Of the prompts that may not start empty. */
  language: Language;
}

function withSource(value: Json, step: number | undefined): Json {
  if (value === blankSource.reference) return step === undefined ? '$outer_context' : `$steps.${step}.result`;
  if (value === blankSource.data) return step === undefined ? '$outer_context' : `$steps.${step}.result_data`;
  if (value === blankSource.step) return step ?? 1;
  if (Array.isArray(value)) return value.map((item) => withSource(item, step));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withSource(item, step)]));
}

export function blankPart(key: NestingKey, { title, language }: StepSeed, forms: Forms): JsonObject {
  if (nestingKinds[key] !== 'step') return nestingKinds[key] === 'chain' ? blankNestedChain() : {};
  return { number: 1, title, step_type: defaultStepType, ...forms.types[defaultStepType]?.blank[language] };
}

/** Its number is given when it is inserted. */
export function blankStep(type: string, seed: StepSeed, forms: Forms): JsonObject {
  const { blank, nests } = own(forms.types, type) ?? {};
  return {
    number: 0,
    title: seed.title,
    step_type: type,
    dependencies: seed.after === undefined ? [] : [seed.after],
    ...objectOrEmpty(withSource(blank?.[seed.language] ?? {}, seed.source)),
    ...(nests && { [nests]: blankPart(nests, seed, forms) }),
  };
}
