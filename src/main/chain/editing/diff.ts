// What changed between two versions, by step and field. A step that was only renumbered has not changed.
import { objectOrEmpty } from '../care.ts';
import { stringifyJson } from '../json-text.ts';
import { isJsonObject, jsonEqual, without, type Json, type JsonObject } from '../json.ts';
import { chainKeys, chainsInside } from '../nesting.ts';
import { withProperSpellings, otherSpellings } from '../spellings.ts';
import type { Forms } from './form.ts';
import { valueAt, type Path } from './paths.ts';
import { renumber } from './renumber.ts';
import { stepsOf, type WrittenStep } from './steps.ts';

export interface FieldChange {
  path: Path;
  before: Json | undefined;
  after: Json | undefined;
}

export interface StepChange {
  kind: 'added' | 'removed' | 'changed' | 'moved';
  /** As it is in the later version, unless it was removed. */
  step: WrittenStep;
  formerNumber?: number;
  fields: FieldChange[];
  nested: { path: Path; diff: ChainDiff }[];
}

export interface ChainDiff {
  before: JsonObject;
  after: JsonObject;
  settings: FieldChange[];
  steps: StepChange[];
}

const looseKeys = Object.values(otherSpellings).flat();

/** Under the proper spellings, and without its number. */
function properOf({ written, position, type }: WrittenStep): JsonObject {
  const { json, looseSpellings } = withProperSpellings(written, position);
  const replaced = looseKeys.filter((key) => looseSpellings.includes(key));
  return { ...without(json, ['number', ...replaced]), step_type: type };
}

const substanceOf = (step: WrittenStep): string =>
  stringifyJson(without(properOf(step), ['title', 'dependencies']));

/** From the surest sign that two steps are one to the weakest. */
const likenesses: ((step: WrittenStep) => string)[] = [
  (step) => `${step.title}\n${substanceOf(step)}`,
  (step) => `${step.type}\n${step.title}`,
  substanceOf,
  (step) => `${step.type}\n${step.number}`,
];

/** For each later step, the earlier one that it was. */
function matchSteps(
  before: readonly WrittenStep[],
  after: readonly WrittenStep[],
): Map<WrittenStep, WrittenStep> {
  const matches = new Map<WrittenStep, WrittenStep>();
  for (const likeness of likenesses) {
    const taken = new Set(matches.values());
    const free = Map.groupBy(before.filter((step) => !taken.has(step)).reverse(), likeness);
    for (const step of after) {
      const former = matches.get(step) ?? free.get(likeness(step))?.pop();
      if (former) matches.set(step, former);
    }
  }
  return matches;
}

/** Null and empty values, such as a legacy step's padding, say no more than an absent key does. */
const isBlank = (value: Json | undefined): boolean =>
  value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);

function changedPaths(before: Json | undefined, after: Json | undefined, path: Path = []): Path[] {
  if (jsonEqual(before, after) || (isBlank(before) && isBlank(after))) return [];
  if (
    Array.isArray(before) &&
    Array.isArray(after) &&
    before.length === after.length &&
    after.every(isJsonObject)
  )
    return after.flatMap((item, index) => changedPaths(before[index], item, [...path, index]));
  if (![before, after].every((value) => isJsonObject(value) || isBlank(value))) return [path];
  const keys = new Set([after, before].flatMap((value) => Object.keys(objectOrEmpty(value))));
  if (keys.size === 0) return [path];
  return [...keys].flatMap((key) =>
    changedPaths(valueAt(before, [key]), valueAt(after, [key]), [...path, key]),
  );
}

/** `aligned` is `before` under the later version's numbers. It decides what changed; `before` is what is shown. */
function changesOf(before: JsonObject, aligned: JsonObject, after: JsonObject): FieldChange[] {
  return changedPaths(aligned, after).map((path) => ({
    path,
    before: valueAt(before, path),
    after: valueAt(after, path),
  }));
}

function compareSteps(
  former: WrittenStep,
  aligned: WrittenStep,
  step: WrittenStep,
  forms: Forms,
): Pick<StepChange, 'fields' | 'nested'> {
  const paths = [step, former].flatMap(({ written }) => chainsInside(written).map(({ path }) => path));
  const nested = [...new Map(paths.map((path) => [path.join('/'), path])).values()].map((path) => ({
    path,
    diff: diffChains(
      objectOrEmpty(valueAt(former.written, path)),
      objectOrEmpty(valueAt(step.written, path)),
      forms,
    ),
  }));
  const flat = (one: WrittenStep): JsonObject => without(properOf(one), chainKeys);
  return {
    fields: changesOf(flat(former), flat(aligned), flat(step)),
    nested: nested.filter(({ diff }) => diff.settings.length + diff.steps.length > 0),
  };
}

export function diffChains(before: JsonObject, after: JsonObject, forms: Forms): ChainDiff {
  const matches = matchSteps(stepsOf(before), stepsOf(after));
  const numbering = new Map([...matches].map(([step, former]) => [former.number, step.number]));
  const removed = stepsOf(before).filter(({ number }) => !numbering.has(number));
  // A removed step takes a number that nothing has, or a mention of it could pass for one of its successor.
  for (const [index, { number }] of removed.entries()) numbering.set(number, Number.MAX_SAFE_INTEGER - index);
  const aligned = renumber(before, (number) => numbering.get(number) ?? number, forms);
  const alignedAt = new Map(stepsOf(aligned).map((step) => [step.position, step]));
  const formerOrder = [...matches.values()].sort((left, right) => left.number - right.number);
  const keptOrder = stepsOf(after).filter((step) => matches.has(step));
  const moved = new Set(keptOrder.filter((step, index) => matches.get(step) !== formerOrder[index]));

  const present = stepsOf(after).flatMap((step): StepChange[] => {
    const former = matches.get(step);
    if (!former) return [{ kind: 'added', step, fields: [], nested: [] }];
    const changes = compareSteps(former, alignedAt.get(former.position) ?? former, step, forms);
    const isChanged = changes.fields.length + changes.nested.length > 0;
    if (!isChanged && !moved.has(step)) return [];
    return [{ kind: isChanged ? 'changed' : 'moved', step, formerNumber: former.number, ...changes }];
  });
  const gone = removed.map((step): StepChange => ({ kind: 'removed', step, fields: [], nested: [] }));
  const head = (chain: JsonObject): JsonObject => without(chain, ['steps']);
  return {
    before,
    after,
    settings: changesOf(head(before), head(aligned), head(after)),
    steps: [...gone, ...present].sort((left, right) => left.step.number - right.step.number),
  };
}
