// What the editor knows of a chain's keys. The app layer derives it from the schemas that validate them.
import type { Language } from '../../messages/wording.ts';
import { isJsonObject, jsonEqual, own, type Json, type JsonObject } from '../json.ts';
import { meets, type SettingsCondition, type StepTraits } from '../step-traits.ts';

type Shape =
  | { kind: 'text' | 'prose' | 'reference' | 'tool-name' | 'step-number' | 'number' | 'boolean' | 'json' }
  | { kind: 'choice'; options: string[] }
  | { kind: 'list' | 'dictionary'; item: Form }
  | { kind: 'group'; fields: Fields }
  /** A short text, or the same thing in full as a group. */
  | { kind: 'text-or-group'; fields: Fields }
  /** A group whose `type` decides its other fields. */
  | { kind: 'variants'; variants: Record<string, Fields> };

export type Form = Shape & {
  required?: boolean;
  nullable?: boolean;
  default?: Json;
  /** What the value means, where its shape does not tell. */
  mark?: (typeof formMarks)[number];
  /** A reference that must read from the run, so quoted text will not do. */
  refusesText?: boolean;
  /** It is shown at once, in this place among the fields of its group. */
  everyday?: { order: number; when?: SettingsCondition };
};

export const formMarks = ['code', 'json-schema', 'branches', 'condition', 'moment'] as const;

export type Fields = Record<string, Form>;

export interface StepTypeForm extends StepTraits {
  /** Its own keys, as they lie on the step. */
  fields: Fields;
  blank: Record<Language, JsonObject>;
}

export interface Forms {
  chain: Fields;
  /** The keys that every step has. */
  common: Fields;
  /** In the order in which they are offered. */
  types: Record<string, StepTypeForm>;
}

/** The fields of a value that is an object. One that does not name its variant is of the first that it fits. */
export function fieldsOf(form: Form, value: Json | undefined): Fields | undefined {
  if ('fields' in form) return form.fields;
  return form.kind === 'variants' ? own(form.variants, variantOf(form.variants, value)) : undefined;
}

export function variantOf(variants: Record<string, Fields>, value: Json | undefined): string {
  const object = isJsonObject(value) ? value : {};
  if (typeof object.type === 'string') return object.type;
  const names = Object.keys(variants);
  const fits = (name: string): boolean => Object.keys(object).every((key) => own(variants[name] ?? {}, key));
  return names.find(fits) ?? names[0] ?? '';
}

/** The object with each key that it leaves out at its default. */
export function withDefaults(fields: Fields, object: JsonObject): JsonObject {
  const filled = Object.entries(fields).map(
    ([key, form]) => [key, own(object, key) ?? form.default ?? null] as const,
  );
  return Object.fromEntries(filled);
}

/** The everyday keys in their order, then the rest. Where none is singled out, all are everyday. */
export function splitKeys(
  fields: Fields,
  keys: readonly string[],
  object: JsonObject,
): [first: string[], rest: string[]] {
  const marked = keys.flatMap((key) => {
    const everyday = own(fields, key)?.everyday;
    return everyday ? { key, ...everyday } : [];
  });
  if (marked.length === 0) return [[...keys], []];
  const first = marked
    .filter(({ when }) => meets(withDefaults(fields, object), when))
    .sort((left, right) => left.order - right.order)
    .map(({ key }) => key);
  return [first, keys.filter((key) => !first.includes(key))];
}

/** How many of the keys hold something other than their default. */
export function countSet(fields: Fields, keys: readonly string[], object: JsonObject): number {
  const isEmpty = (value: Json): boolean => value === null || value === '' || jsonEqual(value, []);
  return keys.filter(
    (key) => !isEmpty(own(object, key) ?? null) && !jsonEqual(object[key], fields[key]?.default),
  ).length;
}

/** The fields in a type's `step_config`. */
export function configFields(type: StepTypeForm | undefined): Fields {
  const config = type?.fields.step_config;
  return config?.kind === 'group' ? config.fields : {};
}

/** What a new item of a list starts as. */
export function blankValue(form: Form): Json {
  switch (form.kind) {
    case 'group':
      return Object.fromEntries(
        Object.entries(form.fields)
          .filter(([, field]) => field.required && field.kind !== 'step-number')
          .map(([key, field]) => [key, blankValue(field)]),
      );
    case 'variants':
      return { type: variantOf(form.variants, {}) };
    case 'choice':
      return form.options[0] ?? '';
    case 'list':
      return [];
    case 'dictionary':
      return {};
    default:
      return '';
  }
}

/** The values of one kind at any depth, with defaults. A field that the other settings switch off is passed over. */
export function valuesOfKind(kind: Form['kind'], form: Form, written: Json | undefined): Json[] {
  const value = written ?? form.default ?? null;
  if (form.kind === kind) return value === null ? [] : [value];
  if (value === null || typeof value !== 'object') return [];
  if ('item' in form) return Object.values(value).flatMap((item) => valuesOfKind(kind, form.item, item));
  const fields = fieldsOf(form, value) ?? {};
  const filled = withDefaults(fields, isJsonObject(value) ? value : {});
  return Object.entries(fields).flatMap(([key, field]) =>
    meets(filled, field.everyday?.when) ? valuesOfKind(kind, field, filled[key]) : [],
  );
}
