// Edits to the steps of one chain. None of them lets a mention of a step come to mean another step.
import { dependantsOf, loopBody, stepsBelow } from '../graph.ts';
import { isJsonObject, jsonEqual, listOrEmpty, own, type Json, type JsonObject } from '../json.ts';
import { toTypedStep } from '../legacy-step.ts';
import { nestedParts, nestingKinds } from '../nesting.ts';
import type { Forms } from './form.ts';
import { withValue } from './paths.ts';
import { numbered, numbersInUse, renumber } from './renumber.ts';
import { asStepNumber, findStep, keyIn, listedSteps, stepsOf, withKey, type WrittenStep } from './steps.ts';

/** An edited chain, and the number that the step concerned has in it. */
export interface ChainEdit {
  chain: JsonObject;
  number: number;
}

type Entry = Pick<WrittenStep, 'written' | 'number'>;

function withSteps(chain: JsonObject, steps: readonly Entry[]): JsonObject {
  return {
    ...chain,
    steps: steps.map(({ written, number }, position) => numbered(written, position, number)),
  };
}

/** Puts a step in the list before the one with the next number. */
function withStepListed(chain: JsonObject, step: Entry): JsonObject {
  const others: Entry[] = listedSteps(chain).filter(({ number }) => number !== step.number);
  const next = stepsOf(chain).find(({ number }) => number > step.number);
  return withSteps(chain, others.toSpliced(next ? others.indexOf(next) : others.length, 0, step));
}

/** The last of the unbroken run of numbers that follows `number`. Only those need shifting to make or fill a gap. */
function endOfRun(used: readonly number[], number: number): number {
  return used.reduce((end, next) => (next === end + 1 ? next : end), number);
}

/** Adds a step with the number that follows `after`. Between a loop's first step and its last, it joins the loop. */
export function insertStep(chain: JsonObject, written: JsonObject, after: number, forms: Forms): ChainEdit {
  const number = after + 1;
  const end = endOfRun(numbersInUse(chain, forms), after);
  // The new step is renumbered with the others, because it may mention those that shift.
  const newcomer = Number.MAX_SAFE_INTEGER;
  const shifted = renumber(
    withSteps(chain, [...listedSteps(chain), { written, number: newcomer }]),
    (old) => (old === newcomer ? number : old + Number(old > after && old <= end)),
    forms,
  );
  return { chain: withStepListed(shifted, findStep(shifted, number) ?? { written, number }), number };
}

/** Where a step that follows this one belongs: next to it, or after the branches that it already chooses among. */
function placeAfter(chain: JsonObject, step: WrittenStep, chooses = false): number {
  if (!chooses) return step.number;
  const later = stepsOf(chain).filter(({ number }) => number > step.number);
  const below = stepsBelow(dependantsOf(stepsOf(chain)), step.number);
  const end = later.findIndex(({ number }) => !below.has(number));
  return (end < 0 ? later : later.slice(0, end)).at(-1)?.number ?? step.number;
}

/** Adds a step that follows `previous`. In a straight line it goes in between; at a fork it is one more way to go. */
export function addStep(
  chain: JsonObject,
  written: JsonObject,
  previous: WrittenStep | undefined,
  forms: Forms,
): ChainEdit {
  if (!previous) return insertStep(chain, written, 0, forms);
  const chooses = own(forms.types, previous.type)?.chooses;
  const added = insertStep(chain, written, placeAfter(chain, previous, chooses), forms);
  const [next, ...more] = stepsOf(added.chain).filter(
    ({ number, dependencies }) => number !== added.number && dependencies.includes(previous.number),
  );
  if (!next || more.length > 0 || chooses) return added;
  const rewired = connect(disconnect(added.chain, previous.number, next.number), added.number, next.number);
  return { ...added, chain: rewired ?? added.chain };
}

export function duplicateStep(chain: JsonObject, step: WrittenStep, title: string, forms: Forms): ChainEdit {
  const copy = withValue(withKey(step.written, 'title', title), ['loop_back_to'], undefined);
  return insertStep(chain, withValue(copy, ['checkpoint_name'], undefined), step.number, forms);
}

const withoutNumber = (list: Json | undefined, number: number): Json[] =>
  listOrEmpty(list).filter((item) => asStepNumber(item) !== number);

function bypassing(step: WrittenStep, gone: WrittenStep, nextNumber: number | undefined): Entry {
  let { written } = step;
  if (step.dependencies.includes(gone.number)) {
    const kept = withoutNumber(written[keyIn(written, 'dependencies')], gone.number);
    const inherited = new Set(gone.dependencies.filter((number) => !step.dependencies.includes(number)));
    written = withKey(written, 'dependencies', [...kept, ...inherited]);
  }
  if (step.loop_back_to === gone.number && step.number > gone.number)
    written = withValue(written, ['loop_back_to'], nextNumber);
  return { written, number: step.number };
}

/** The step that ends a loop once its last is deleted. There is none if it ends a loop already. */
export function loopHeir(chain: JsonObject, gone: WrittenStep): WrittenStep | undefined {
  const heir = loopBody(stepsOf(chain), gone).findLast(({ number }) => number < gone.number);
  return heir?.loop_back_to === null ? heir : undefined;
}

function endingLoop(
  { written, number }: Entry,
  { written: { loop_back_to, loop_config } }: WrittenStep,
): Entry {
  return {
    written: withValue(withValue(written, ['loop_back_to'], loop_back_to), ['loop_config'], loop_config),
    number,
  };
}

/**
 * The steps that followed it now follow what it did. If a branch or a reference still names it, its number stays
 * unused, so that preflight can point them out.
 */
export function removeStep(chain: JsonObject, gone: WrittenStep, forms: Forms): JsonObject {
  const next = stepsOf(chain).find(({ number }) => number > gone.number);
  const kept = listedSteps(chain).filter(({ position }) => position !== gone.position);
  const heir = loopHeir(chain, gone);
  const rest = listOrEmpty(chain.step_groups).reduce<JsonObject>(
    (edited, group, index) =>
      isJsonObject(group)
        ? withValue(edited, ['step_groups', index, 'steps'], withoutNumber(group.steps, gone.number))
        : edited,
    withSteps(
      chain,
      kept.map((step) => {
        const entry = bypassing(step, gone, next?.number);
        return step === heir ? endingLoop(entry, gone) : entry;
      }),
    ),
  );
  const used = numbersInUse(rest, forms);
  if (used.includes(gone.number)) return rest;
  const end = endOfRun(used, gone.number);
  return renumber(rest, (number) => number - Number(number > gone.number && number <= end), forms);
}

/** For each loop, the list positions of its steps. */
function loopsOf(chain: JsonObject): number[][] {
  const listed = listedSteps(chain);
  return listed.map((tail) => loopBody(listed, tail).map(({ position }) => position));
}

/** Gives a step another one's number, and shifts those between. Undefined if that would change what a loop repeats. */
export function moveStep(chain: JsonObject, from: number, to: number, forms: Forms): ChainEdit | undefined {
  const numbers = stepsOf(chain).map(({ number }) => number);
  const order = numbers.filter((number) => number !== from).toSpliced(numbers.indexOf(to), 0, from);
  const numbering = new Map(order.map((number, index) => [number, numbers[index]]));
  const moved = renumber(chain, (number) => numbering.get(number) ?? number, forms);
  const step = findStep(moved, to);
  if (!step || !jsonEqual(loopsOf(chain), loopsOf(moved))) return undefined;
  return { chain: withStepListed(moved, step), number: to };
}

/** Moves a step by one place, or over a whole loop if one is in the way. */
export function nudgeStep(
  chain: JsonObject,
  from: number,
  direction: 1 | -1,
  forms: Forms,
): ChainEdit | undefined {
  const steps = stepsOf(chain);
  const index = steps.findIndex(({ number }) => number === from);
  const loopEnds = steps.flatMap((tail) => loopBody(steps, tail).at(direction > 0 ? -1 : 0) ?? []);
  const places = [steps[index + direction], ...loopEnds]
    .flatMap((step) => (step && Math.sign(step.number - from) === direction ? step.number : []))
    .sort((left, right) => (left - right) * direction);
  return places
    .values()
    .map((to) => moveStep(chain, from, to, forms))
    .find(Boolean);
}

/** Numbers the steps from 1, in the order that their numbers had. */
export function closeGaps(chain: JsonObject, forms: Forms): JsonObject {
  const numbering = new Map(numbersInUse(chain, forms).map((number, index) => [number, index + 1]));
  return renumber(chain, (number) => numbering.get(number) ?? number, forms);
}

/** The steps that this one cannot follow, because that would make a circle: itself and those below it. */
export function unfollowable(chain: JsonObject, number: number): Set<number> {
  return stepsBelow(dependantsOf(stepsOf(chain)), number).add(number);
}

function withDependencies(chain: JsonObject, { position, written }: WrittenStep, list: Json[]): JsonObject {
  return withValue(chain, ['steps', position, keyIn(written, 'dependencies')], list);
}

/** Makes `to` follow `from`. Undefined if that would make a circle. */
export function connect(chain: JsonObject, from: number, to: number): JsonObject | undefined {
  const step = findStep(chain, to);
  if (!step || unfollowable(chain, to).has(from)) return undefined;
  const list = listOrEmpty(step.written[keyIn(step.written, 'dependencies')]);
  return step.dependencies.includes(from) ? chain : withDependencies(chain, step, [...list, from]);
}

export function disconnect(chain: JsonObject, from: number, to: number): JsonObject {
  const step = findStep(chain, to);
  if (!step) return chain;
  return withDependencies(
    chain,
    step,
    withoutNumber(step.written[keyIn(step.written, 'dependencies')], from),
  );
}

/** Converts every legacy step, in nested chains too. */
export function withTypedSteps(chain: JsonObject): JsonObject {
  const convert = (step: JsonObject): JsonObject =>
    nestedParts(step).reduce((edited, { key, path, value }) => {
      if (!isJsonObject(value)) return edited;
      return withValue(edited, path, nestingKinds[key] === 'step' ? convert(value) : withTypedSteps(value));
    }, toTypedStep(step));
  return Array.isArray(chain.steps)
    ? { ...chain, steps: chain.steps.map((step) => (isJsonObject(step) ? convert(step) : step)) }
    : chain;
}
