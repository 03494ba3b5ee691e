// Steps as they are written, which may be loosely, and in a chain that is invalid while it is being edited.
import { objectOrEmpty } from '../care.ts';
import { defaultStepType } from '../chain.ts';
import { integer } from '../fields.ts';
import { listOrEmpty, isJsonObject, own, type Json, type JsonObject } from '../json.ts';
import { otherSpellings, withProperSpellings } from '../spellings.ts';
import { withValue } from './paths.ts';

export interface WrittenStep {
  written: JsonObject;
  /** The same under the proper spellings. */
  json: JsonObject;
  /** Its index in `steps`. */
  position: number;
  number: number;
  title: string;
  type: string;
  dependencies: number[];
  loop_back_to: number | null;
}

const wholeNumber = integer();

export function asStepNumber(value: Json | undefined): number | undefined {
  if (typeof value === 'number') return Number.isInteger(value) ? value : undefined;
  return typeof value === 'string' ? wholeNumber.safeParse(value).data : undefined;
}

/** The key under which this step holds something, so that an edit keeps the author's spelling. */
export function keyIn(step: JsonObject, proper: string): string {
  const spellings = [proper, ...(own<readonly string[]>(otherSpellings, proper) ?? [])];
  return spellings.find((key) => (own(step, key) ?? null) !== null) ?? proper;
}

export const withKey = (step: JsonObject, proper: string, value: Json | undefined): JsonObject =>
  withValue(step, [keyIn(step, proper)], value);

export function readStep(written: JsonObject, position: number): WrittenStep {
  const { json } = withProperSpellings(written, position);
  return {
    written,
    json,
    position,
    number: asStepNumber(json.number) ?? position + 1,
    title: typeof json.title === 'string' ? json.title : '',
    type: typeof json.step_type === 'string' ? json.step_type : defaultStepType,
    dependencies: listOrEmpty(json.dependencies).flatMap((dependency) => asStepNumber(dependency) ?? []),
    loop_back_to: asStepNumber(json.loop_back_to) ?? null,
  };
}

export const configOf = ({ json }: WrittenStep): JsonObject => objectOrEmpty(json.step_config);

/** In the order of the list. It reads what it can and never fails. */
export const listedSteps = (chain: Json | undefined): WrittenStep[] =>
  stepsOf(chain).toSorted((left, right) => left.position - right.position);

const known = new WeakMap<Json[], WrittenStep[]>();

/** In the order of their numbers. */
export function stepsOf(chain: Json | undefined): WrittenStep[] {
  const listed = listOrEmpty(isJsonObject(chain) ? chain.steps : undefined);
  const steps =
    known.get(listed) ??
    listed
      .flatMap((step, position) => (isJsonObject(step) ? readStep(step, position) : []))
      .sort((left, right) => left.number - right.number);
  known.set(listed, steps);
  return steps;
}

export const findStep = (chain: Json | undefined, number: number | undefined): WrittenStep | undefined =>
  stepsOf(chain).find((step) => step.number === number);
