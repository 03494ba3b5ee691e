// A step's number is its name everywhere else in its chain. Nested chains have numbers of their own.
import { replaceReferences } from '../condition.ts';
import { loopBody } from '../graph.ts';
import { listOrEmpty, isJsonObject, own, type Json, type JsonObject } from '../json.ts';
import { fieldsOf, type Fields, type Form, type Forms } from './form.ts';
import { withValue } from './paths.ts';
import { asStepNumber, keyIn, readStep, stepsOf, withKey, type WrittenStep } from './steps.ts';

export type Numbering = (number: number) => number;

interface Renaming {
  step: Numbering;
  /** The first step of the loop that ends at `tail`. */
  loopHead: (head: number, tail: number) => number;
  reference: (source: string) => string;
  /** The steps whose checkpoints are named after their numbers. */
  unnamedCheckpoints: ReadonlySet<string>;
}

const stepReference =
  /^(\$steps\.|\$metadata\.step_results\.|\$metadata\.step_)(-?\d+)(?=\.|$)|^(step_)(-?\d+)$/;
const loopReference = /^(\$metadata\.loop_iteration_history\.)(-?\d+)-(-?\d+)(?=\.|$)/;

function renameReference(source: string, { step, loopHead }: Pick<Renaming, 'step' | 'loopHead'>): string {
  const [found, ...groups] = stepReference.exec(source) ?? [];
  const [prefix, number] = groups.filter(Boolean);
  if (found) return `${prefix}${step(Number(number))}${source.slice(found.length)}`;
  return source.replace(
    loopReference,
    (_found, start: string, head: string, tail: string) =>
      `${start}${loopHead(Number(head), Number(tail))}-${step(Number(tail))}`,
  );
}

function mapEntries(object: JsonObject, change: (value: Json, key: string) => Json): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

/** A number that stays is left as it was written, which may be as text. */
function renameNumber(value: Json, numbering: Numbering): Json {
  const number = asStepNumber(value);
  return number === undefined || numbering(number) === number ? value : numbering(number);
}

function renameFields(object: JsonObject, fields: Fields, renaming: Renaming): JsonObject {
  return mapEntries(object, (value, key) => {
    const namesCheckpoint = key === 'checkpoint_name' && own(fields, 'target_type');
    if (namesCheckpoint && typeof value === 'string' && renaming.unnamedCheckpoints.has(value))
      return renaming.reference(value);
    const form = own(fields, key);
    return form ? rename(value, form, renaming) : value;
  });
}

function rename(value: Json, form: Form, renaming: Renaming): Json {
  if (form.kind === 'step-number') return renameNumber(value, renaming.step);
  if (form.kind === 'reference') return typeof value === 'string' ? renaming.reference(value) : value;
  if (form.mark === 'condition' && typeof value === 'string')
    return replaceReferences(value, renaming.reference);
  if (form.kind === 'list' && Array.isArray(value))
    return value.map((item) => rename(item, form.item, renaming));
  if (!isJsonObject(value)) return value;
  if (form.kind === 'dictionary') return mapEntries(value, (item) => rename(item, form.item, renaming));
  return renameFields(value, fieldsOf(form, value) ?? {}, renaming);
}

/** In a type that has no schema here, a reference can be told only by its look. */
function renameByLook(value: Json, renaming: Renaming): Json {
  if (typeof value === 'string') return /^\$\S+$/.test(value) ? renaming.reference(value) : value;
  if (Array.isArray(value)) return value.map((item) => renameByLook(item, renaming));
  return isJsonObject(value) ? mapEntries(value, (item) => renameByLook(item, renaming)) : value;
}

function renameInStep({ written, type, number }: WrittenStep, forms: Forms, renaming: Renaming): JsonObject {
  const ownFields = own(forms.types, type)?.fields;
  const { loop_back_to: _loop, ...fields } = { ...forms.common, ...ownFields };
  const spelled = Object.fromEntries(
    Object.entries(fields).map(([key, form]) => [keyIn(written, key), form]),
  );
  return mapEntries(renameFields(written, spelled, renaming), (value, key) => {
    if (key === 'loop_back_to') return renameNumber(value, (head) => renaming.loopHead(head, number));
    return !ownFields && key === keyIn(written, 'step_config') ? renameByLook(value, renaming) : value;
  });
}

/** Gives a step a number. One that has it by its position alone stays without the key. */
export function numbered(step: JsonObject, position: number, number: number): JsonObject {
  return readStep(step, position).number === number ? step : withKey(step, 'number', number);
}

function renameInChain(chain: JsonObject, forms: Forms, renaming: Renaming): JsonObject {
  const listed = [...listOrEmpty(chain.steps)];
  for (const step of stepsOf(chain))
    listed[step.position] = numbered(
      renameInStep(step, forms, renaming),
      step.position,
      renaming.step(step.number),
    );
  return withValue(renameFields(chain, forms.chain, renaming), ['steps'], listed);
}

/** Gives each step its new number, and changes every mention of the old one to match. */
export function renumber(chain: JsonObject, numbering: Numbering, forms: Forms): JsonObject {
  const steps = stepsOf(chain);
  const numbers = new Set(steps.map((step) => step.number));
  const renaming: Renaming = {
    step: numbering,
    loopHead(head, tail) {
      const body = numbers.has(head)
        ? loopBody(steps, { number: tail, dependencies: [], loop_back_to: head })
        : [];
      return body.reduce((least, step) => Math.min(least, numbering(step.number)), numbering(head));
    },
    reference: (source) => renameReference(source, renaming),
    unnamedCheckpoints: new Set(
      steps.filter(({ written }) => !written.checkpoint_name).map(({ number }) => `step_${number}`),
    ),
  };
  return renameInChain(chain, forms, renaming);
}

export function withReferencesChanged(
  chain: JsonObject,
  forms: Forms,
  reference: Renaming['reference'],
): JsonObject {
  const same: Numbering = (number) => number;
  return renameInChain(chain, forms, {
    step: same,
    loopHead: same,
    reference,
    unnamedCheckpoints: new Set(),
  });
}

/** The numbers of the steps, and those that are mentioned although no step has them, in order. */
export function numbersInUse(chain: JsonObject, forms: Forms): number[] {
  const used = new Set<number>();
  renumber(chain, (number) => (used.add(number), number), forms);
  return [...used].sort((left, right) => left - right);
}
