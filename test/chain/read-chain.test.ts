import { expect, test } from 'vitest';
import { parseChain, validateChain } from '../../src/main/engine/registry.ts';
import { llm, tool } from '../support/steps.ts';

const faultsOf = (document: any) =>
  validateChain(document).faults.map(
    ({ site, key }) =>
      `${site.map((descent) => Object.entries(descent).flat().join(' ').replace('key ', '')).join(' › ')}: ${key}`,
  );

test('every fault is listed with its step and key, in nested chains too', () => {
  const steps = [
    llm(1, [9], { timeout: -1 }),
    { number: 2, title: 5, step_type: 'tool', step_config: {} },
    {
      number: 3,
      title: 'Nested',
      step_type: 'agent_handoff',
      step_config: {},
      sub_chain: { steps: [llm(1, [1])] },
    },
    llm(3),
  ];
  expect(faultsOf({ max_workers: 0, steps }).sort()).toEqual([
    ': max_workers',
    'step 1: dependencies',
    'step 1: timeout',
    'step 2: step_config.tool_name',
    'step 2: title',
    'step 3 › sub_chain › step 1: dependencies',
    'step 3: number',
  ]);
});

test('settings that CARL refuses are refused', () => {
  const replan_policy = {
    checkers: [{ retries: 0, max_tokens: 0 }],
    default_checkpoint_target: { checkpoint_name: 'draft' },
  };
  const steps = [llm(1, [], { llm_config: { self_critic_evaluators: [] } })];
  expect(faultsOf({ replan_policy, steps }).sort()).toEqual([
    ': replan_policy.checkers.0.max_tokens',
    ': replan_policy.checkers.0.retries',
    ': replan_policy.default_checkpoint_target.target_type',
    'step 1: llm_config.self_critic_evaluators',
  ]);
});

test('a cycle is named by its steps', () => {
  expect(() => parseChain({ steps: [llm(1, [2]), llm(2, [3]), llm(3, [2])] })).toThrow('2 → 3 → 2');
});

test('numbers and booleans may be written as text, but a fraction is no step number', () => {
  expect(parseChain({ fail_fast: 'true', steps: [{ ...llm(1), number: '2' }] })).toMatchObject({
    fail_fast: true,
    steps: [{ number: 2 }],
  });
  expect(faultsOf({ steps: [llm(2.5)] })).toEqual(['steps.0: number']);
});

test('loose spellings are read, and the document stays as it came', () => {
  const document = {
    steps: [
      { name: 'First', type: 'TOOL', config: { tool_name: 'add' } },
      { aim: 'Go', deps: [1], timeout: null },
    ],
  };
  const chain = parseChain(structuredClone(document) as any);
  expect(chain.steps).toMatchObject([
    { number: 1, title: 'First', step_type: 'tool' },
    { number: 2, title: 'Step 2', step_type: 'llm', dependencies: [1] },
  ]);
  expect(chain.document).toEqual(document);
});

test('an unknown step type is kept, whatever its config', () => {
  expect(
    faultsOf({ format_version: 99, steps: [{ number: 1, title: '', step_type: 'vision', step_config: 7 }] }),
  ).toEqual([]);
});

test('a group gives its steps the settings that they lack', () => {
  const step_groups = [{ name: 'cheap', steps: [1], llm_config: { model: 'small', temperature: 1 } }];
  const chain = parseChain({
    step_groups,
    steps: [llm(1, [], { llm_config: { model: null, temperature: 0 } })],
  });
  expect(chain.steps[0]!.own).toMatchObject({ llm_config: { model: 'small', temperature: 0 } });
  expect(faultsOf({ step_groups, steps: [llm(2)] })).toEqual([': step_groups']);
});

test('eight levels of nesting are valid and nine are not', () => {
  const nest = (levels: number): object => ({
    steps: [levels ? { step_type: 'agent_handoff', step_config: {}, sub_chain: nest(levels - 1) } : llm(1)],
  });
  expect([faultsOf(nest(8)).length, faultsOf(nest(9)).length]).toEqual([0, 1]);
});

test('__proto__ is a key like any other', () => {
  const chain = parseChain({
    steps: [tool(1, 'echo', [], JSON.parse('{"__proto__": "a", "___proto__": "b"}'))],
  } as any);
  expect(Object.entries((chain.steps[0]!.own as any).step_config.input_mapping)).toEqual([
    ['__proto__', 'a'],
    ['___proto__', 'b'],
  ]);
});
