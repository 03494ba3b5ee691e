import { expect, test } from 'vitest';
import { chainForms } from '../../src/main/app/editor/forms.ts';
import type { Fields } from '../../src/main/chain/editing/form.ts';
import { fields as words } from '../../src/renderer/locales/fields.en.ts';
import { steps } from '../../src/renderer/locales/steps.en.ts';

/** The keys and choices that have no words, at any depth. */
function unworded(fields: Fields, owner: string): string[] {
  return Object.entries(fields).flatMap(([key, field]) => {
    const form = 'item' in field ? field.item : field;
    if (key === 'step_config' && 'fields' in form) return unworded(form.fields, owner);
    const variants = 'variants' in form ? form.variants : {};
    const choices = 'options' in form ? form.options : Object.keys(variants);
    return [
      ...(key in steps.keys || key in words.labels || `${owner}/${key}` in words.labels ? [] : [key]),
      ...choices.filter((choice) => !(choice in words.choices)).map((choice) => `${key}: ${choice}`),
      ...('fields' in form ? [form.fields] : Object.values(variants)).flatMap((inner) =>
        unworded(inner, key),
      ),
    ];
  });
}

const { chain, common, types } = chainForms();

test.each(Object.entries({ chain, common, ...types }))(
  'every field and choice of %s has its words',
  (owner, fields) => {
    expect(unworded(fields, owner)).toEqual([]);
  },
);
