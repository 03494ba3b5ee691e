import { describe, expect, test } from 'vitest';
import { chainForms } from '../../src/main/app/editor/forms.ts';
import { blankChain, blankStep } from '../../src/main/chain/editing/blanks.ts';
import { configFields, splitKeys, type Fields } from '../../src/main/chain/editing/form.ts';
import { locateFault } from '../../src/main/chain/editing/locate.ts';
import { valueAt } from '../../src/main/chain/editing/paths.ts';
import { findStep } from '../../src/main/chain/editing/steps.ts';
import { suggestReferences } from '../../src/main/chain/editing/suggestions.ts';
import type { SettingsCondition } from '../../src/main/chain/step-traits.ts';
import { stepKeysWithRole, validateChain } from '../../src/main/engine/registry.ts';
import { languages, type Language } from '../../src/main/messages/wording.ts';
import { resources } from '../../src/renderer/locales/resources.ts';

const forms = chainForms();

/** Each group of fields at any depth, with the key or the type that owns it. */
function groupsIn(fields: Fields, owner: string): [Fields, string][] {
  const inner = Object.entries(fields).flatMap(([key, field]) => {
    const form = 'item' in field ? field.item : field;
    const groups = 'fields' in form ? [form.fields] : Object.values('variants' in form ? form.variants : {});
    return groups.flatMap((group) => groupsIn(group, key === 'step_config' ? owner : key));
  });
  return [[fields, owner], ...inner];
}

/** The keys and choices that have no words. */
function unworded(all: Fields, type: string, language: Language): string[] {
  const { steps, fields: words } = resources[language];
  return groupsIn(all, type).flatMap(([fields, owner]) =>
    Object.entries(fields).flatMap(([key, field]) => {
      const form = 'item' in field ? field.item : field;
      const choices = 'options' in form ? form.options : Object.keys('variants' in form ? form.variants : {});
      const hasLabel = key in steps.keys || key in words.labels || `${owner}/${key}` in words.labels;
      return [
        ...(hasLabel || key === 'step_config' ? [] : [key]),
        ...choices.filter((choice) => !(choice in words.choices)).map((choice) => `${key}: ${choice}`),
      ];
    }),
  );
}

function expectPossible(fields: Fields, condition: SettingsCondition = {}) {
  for (const [key, values = []] of Object.entries(condition))
    if (values === 'set') expect(fields[key]).toMatchObject({ default: null });
    else expect(fields[key]).toMatchObject({ options: expect.arrayContaining([...values]) });
}

test.each(languages)('the keys of a chain and of every step have words in %s', (language) => {
  expect([
    ...unworded(forms.chain, 'chain', language),
    ...unworded(forms.common, 'common', language),
  ]).toEqual([]);
});

describe.each(Object.entries(forms.types))('%s', (name, type) => {
  test.each(languages)('has its words in %s', (language) => {
    const words = expect.stringMatching(language === 'ru' ? /[а-я]/ : /[a-z]/);
    expect(resources[language].steps.types).toHaveProperty(name, {
      name: expect.any(String),
      description: words,
    });
    expect(unworded(type.fields, name, language)).toEqual([]);
  });

  test.each(languages)('has a blank in %s that lacks only what its author must write', (language) => {
    const first = { number: 1, title: 'First', aim: 'Begin' };
    const step = blankStep(name, { title: 'New', after: 1, source: 1, language }, forms);
    const chain = { ...blankChain(), steps: [first, { ...step, number: 2 }] };
    const faulty = validateChain(chain).faults.map((fault) => valueAt(chain, locateFault(chain, fault)));
    for (const value of faulty) expect(['', [], {}]).toContainEqual(value);
    expect(JSON.stringify(step)).not.toContain('<source');
  });

  test('names only keys and choices that it has', () => {
    const { role, stores, dataSchemaIn } = type;
    const config = configFields(type);
    const named = [dataSchemaIn, stores?.keyIn, stores && 'namespaceIn' in stores && stores.namespaceIn];
    expect(Object.keys(config)).toEqual(expect.arrayContaining(named.filter(Boolean)));
    expectPossible(config, role?.when);
    expectPossible(config, stores?.when);
    for (const [fields] of groupsIn(type.fields, name))
      for (const { everyday } of Object.values(fields)) expectPossible(fields, everyday?.when);
  });

  test('singles out its everyday keys', () => {
    const fields = type.fields.step_config ? configFields(type) : type.fields;
    expect(Object.values(fields).some(({ everyday }) => everyday)).toBe(true);
  });
});

test('a key is everyday while the choice that uses it is made, or is the default', () => {
  const shown = (type: string, config = {}) => {
    const fields = configFields(forms.types[type]);
    return splitKeys(fields, Object.keys(fields), config)[0];
  };
  expect(shown('transform', { transform_type: 'map' })).toEqual([
    'input_key',
    'transform_type',
    'map_template',
  ]);
  expect(shown('parallel_sampling')).toEqual(['n_samples', 'aggregation']);
  const server: any = configFields(forms.types.mcp).server;
  expect(splitKeys(server.fields, Object.keys(server.fields), {})[1]).toEqual(['url', 'headers']);
});

test('a later step is offered what each type stores', () => {
  const configs = [
    ['memory', { operation: 'write', memory_key: 'a' }],
    ['memory', { operation: 'read', memory_key: 'unstored' }],
    ['human_input', { output_memory_key: 'b' }],
    ['debate', { output_memory_key: 'c', output_namespace: 'mine' }],
  ] as const;
  const steps = configs.map(([step_type, step_config]) => ({ step_type, step_config }));
  const chain = { steps: [...steps, { dependencies: [1] }] };
  const stored = suggestReferences(chain, findStep(chain, 5)!, { inputs: [], forms })
    .map(({ reference }) => reference)
    .filter((reference) => reference.startsWith('$memory'));
  expect(stored).toEqual(['$memory.default.a', '$memory.mine.c', '$memory.human_input.b']);
});

test('prose is told from templates and names by its mark, under defaults and limits too', () => {
  const keys = stepKeysWithRole('prose');
  expect(keys).toEqual(
    expect.arrayContaining(['aim', 'stage_action', 'instruction', 'prompt', 'task', 'routing_prompt']),
  );
  expect(keys).not.toContain('output_format');
});
