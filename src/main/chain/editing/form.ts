// What the editor knows of a chain's keys. The app layer derives it from the schemas that validate them.
import { isJsonObject, own, type Json } from '../json.ts';

type Shape =
  | { kind: 'text' | 'prose' | 'reference' | 'tool-name' | 'step-number' | 'number' | 'boolean' | 'json' }
  | { kind: 'choice'; options: string[] }
  | { kind: 'list' | 'dictionary'; item: Form }
  | { kind: 'group'; fields: Fields }
  /** A short text, or the same thing in full as a group. */
  | { kind: 'text-or-group'; fields: Fields }
  /** A group whose `type` decides its other fields. */
  | { kind: 'variants'; variants: Record<string, Fields> };

export type Form = Shape & { required?: boolean; nullable?: boolean; default?: Json };

export type Fields = Record<string, Form>;

export interface Forms {
  chain: Fields;
  /** The keys that every step has. */
  common: Fields;
  /** Each type's own keys, as they lie on the step. */
  types: Record<string, Fields>;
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
