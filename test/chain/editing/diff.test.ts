import { expect, test } from 'vitest';
import { chainForms } from '../../../src/main/app/editor/forms.ts';
import { diffChains } from '../../../src/main/chain/editing/diff.ts';
import { withValue } from '../../../src/main/chain/editing/paths.ts';
import { findStep } from '../../../src/main/chain/editing/steps.ts';
import { insertStep, moveStep, removeStep } from '../../../src/main/chain/editing/structure.ts';

const forms = chainForms();
const chain = {
  steps: [
    { number: 1, title: 'Read', aim: 'Read it' },
    { number: 2, title: 'Judge', aim: 'Judge it', dependencies: [1] },
    {
      number: 3,
      title: 'Wrap',
      step_type: 'transform',
      dependencies: [2],
      step_config: { input_key: '$steps.2.result' },
    },
  ],
};
const summary = (after: any, before: any = chain) =>
  diffChains(before, after, forms).steps.map(({ kind, step, fields }) =>
    [kind, step.title, ...fields.map(({ path }) => path.join('.'))].join(' '),
  );

test('gives the field that changed, with both values', () => {
  const after = withValue(withValue(chain, ['steps', 1, 'llm_config', 'model'], 'big'), ['timeout'], 5);
  const { steps, settings } = diffChains(chain, after, forms);
  expect(steps).toMatchObject([
    { kind: 'changed', fields: [{ path: ['llm_config', 'model'], before: undefined, after: 'big' }] },
  ]);
  expect(settings).toEqual([{ path: ['timeout'], before: undefined, after: 5 }]);
});

test('steps that were only renumbered are not listed', () => {
  expect(summary(insertStep(chain, { title: 'First', aim: 'Begin' }, 0, forms).chain)).toEqual([
    'added First',
  ]);
});

test('a deleted step is not taken for the one that got its number', () => {
  expect(summary(removeStep(chain, findStep(chain, 1)!, forms))).toEqual([
    'removed Read',
    'changed Judge dependencies',
  ]);
});

test('tells a new title, and a new order', () => {
  expect(summary(withValue(chain, ['steps', 0, 'title'], 'Skim'))).toEqual(['changed Skim title']);
  expect(summary(moveStep(chain, 3, 2, forms)!.chain)).toEqual(['moved Wrap', 'moved Judge']);
});

test('a spelling or a legacy step’s padding is no difference, but an empty cache is one', () => {
  const loose = { steps: [{ name: 'Read', aim: 'Read it', step_config: null, deps: [] }] };
  expect(summary({ steps: [chain.steps[0]] }, loose)).toEqual([]);
  expect(summary(withValue(chain, ['steps', 0, 'cache'], {}))).toEqual(['changed Read cache']);
});

test('goes into nested chains', () => {
  const before = {
    steps: [{ title: 'Route', step_type: 'supervisor', agents: { legal: chain, sales: chain } }],
  };
  const after = withValue(before, ['steps', 0, 'agents', 'sales', 'steps', 0, 'aim'], 'Sell');
  expect(diffChains(before, after, forms).steps).toMatchObject([
    {
      fields: [],
      nested: [
        { path: ['agents', 'sales'], diff: { steps: [{ fields: [{ path: ['aim'], after: 'Sell' }] }] } },
      ],
    },
  ]);
});
