import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chainForms } from '../../../src/main/app/editor/forms.ts';
import { blankChain, blankStep, withFirstFormat } from '../../../src/main/chain/editing/blanks.ts';
import { renumber } from '../../../src/main/chain/editing/renumber.ts';
import { findStep, stepsOf } from '../../../src/main/chain/editing/steps.ts';
import {
  addStep,
  closeGaps,
  connect,
  disconnect,
  duplicateStep,
  insertStep,
  moveStep,
  nudgeStep,
  removeStep,
  withTypedSteps,
} from '../../../src/main/chain/editing/structure.ts';
import { runTestChain } from '../../support/run-chain.ts';

const forms = chainForms();
const llm = (number: number, more: object = {}) => ({ number, title: `s${number}`, aim: 'Think', ...more });
const reads = (number: number, source: string, more: object = {}) => ({
  number,
  title: `s${number}`,
  step_type: 'transform',
  step_config: { transform_type: 'format', input_key: source, output_format: `s${number}({input})` },
  ...more,
});
const order = (chain: any) => stepsOf(chain).map(({ number, title }) => `${number}:${title}`);
const remove = (chain: any, number: number): any => removeStep(chain, findStep(chain, number)!, forms);

describe('renumbering', () => {
  const tenfold = (chain: any): any => renumber(chain, (number) => number * 10, forms);

  test.each([
    ['$steps.1', '$steps.10'],
    ['$steps.1.result_data.items.1', '$steps.10.result_data.items.1'],
    ['$metadata.step_results.1.result', '$metadata.step_results.10.result'],
    ['$metadata.step_1.total', '$metadata.step_10.total'],
    ['step_1', 'step_10'],
    ['$metadata.loop_iteration_history.1-2.0', '$metadata.loop_iteration_history.10-20.0'],
    ["'$steps.1'", "'$steps.1'"],
    ['$memory.step_1', '$memory.step_1'],
    ['step_1.total', 'step_1.total'],
    ['$history[1]', '$history[1]'],
  ])('makes %s into %s', (before, after) => {
    expect(tenfold({ steps: [llm(1), reads(2, before)] }).steps[1].step_config.input_key).toBe(after);
  });

  test('follows every key that names a step, and leaves prose and nested chains alone', () => {
    const sub_chain = { steps: [llm(1), reads(2, '$steps.1.result', { dependencies: [1] })] };
    const chainOf = (n: (number: number) => number) => ({
      step_groups: [{ steps: [n(1)], llm_config: {} }],
      replan_policy: {
        trigger: { step_numbers: [n(2)] },
        default_checkpoint_target: { target_type: 'named_checkpoint', checkpoint_name: `step_${n(1)}` },
        checkers: [
          { rollback_target_on_match: { target_type: 'step_number', step_number: n(3) } },
          { rollback_target_on_match: { target_type: 'named_checkpoint', checkpoint_name: 'step_2' } },
        ],
      },
      steps: [
        { number: n(1), aim: '$steps.1', checkpoint: true, cache: { key: `step_${n(2)}` } },
        {
          number: n(2),
          step_type: 'evaluation',
          step_config: { evaluates_step: n(1) },
          checkpoint_name: 'step_2',
        },
        {
          step_id: n(3),
          type: 'Conditional',
          deps: [n(2)],
          config: { branches: [{ next_step: n(4) }], default_step: n(5) },
        },
        { number: n(4), step_type: 'map', step_config: { items_source: `$steps.${n(1)}.result` } },
        {
          number: n(5),
          step_type: 'agent_handoff',
          step_config: { input_mapping: { text: `$steps.${n(4)}.result` } },
          sub_chain,
          loop_back_to: n(4),
          loop_config: { condition_key: `$steps.${n(5)}.result` },
        },
      ],
    });
    expect(tenfold(chainOf((number) => number))).toEqual(chainOf((number) => number * 10));
  });
});

describe('adding', () => {
  test('shifts only the steps that are in the way', () => {
    const { chain, number } = insertStep({ steps: [llm(1), llm(2), llm(10)] }, llm(0), 1, forms);
    expect(number).toBe(2);
    expect(order(chain)).toEqual(['1:s1', '2:s0', '3:s2', '10:s10']);
  });

  test('writes a number only on a step whose number changes', () => {
    const { chain } = insertStep({ steps: [{ aim: 'a' }, { aim: 'b', deps: ['1'] }] }, llm(0), 1, forms);
    expect(chain.steps).toEqual([
      { aim: 'a' },
      llm(2, { title: 's0' }),
      { aim: 'b', deps: ['1'], number: 3 },
    ]);
  });

  test('a new step does not take over the mentions of a deleted one', () => {
    const broken = remove({ steps: [llm(1), llm(2), reads(3, '$steps.2.result')] }, 2);
    const chain: any = insertStep(broken, llm(0), 1, forms).chain;
    expect(order(chain)).toEqual(['1:s1', '2:s0', '4:s3']);
    expect(chain.steps[2].step_config.input_key).toBe('$steps.3.result');
  });

  test('a second branch goes after the first', () => {
    const chain = { steps: [llm(1, { step_type: 'conditional' }), llm(2, { dependencies: [1] }), llm(3)] };
    const added = addStep(chain, llm(0, { dependencies: [1] }), findStep(chain, 1), forms).chain;
    expect(order(added)).toEqual(['1:s1', '2:s2', '3:s0', '4:s3']);
    expect(findStep(added, 2)!.dependencies).toEqual([1]);
  });

  test('in a straight line, a step goes in between', () => {
    const chain = { steps: [llm(1), llm(2, { dependencies: [1] })] };
    const added = addStep(chain, llm(0, { dependencies: [1] }), findStep(chain, 1), forms).chain;
    expect(stepsOf(added).map(({ dependencies }) => dependencies)).toEqual([[], [1], [2]]);
  });

  test('a copy is not a second end of the loop', () => {
    const chain = { steps: [llm(1), llm(2, { loop_back_to: 1 })] };
    const { steps }: any = duplicateStep(chain, findStep(chain, 2)!, 'copy', forms).chain;
    expect(steps.slice(1)).toEqual([chain.steps[1], llm(3, { title: 'copy' })]);
  });

  test('a new chain has the oldest format that holds it, unless its author chose one', () => {
    const seed = { title: '', language: 'en' } as const;
    const added = insertStep(blankChain(), blankStep('agent_handoff', seed, forms), 0, forms).chain;
    const nested = withFirstFormat(added, blankChain(), forms);
    expect(nested.format_version).toBe(11);
    expect(withFirstFormat(remove(nested, 1), nested, forms).format_version).toBe(1);
    const chosen = withFirstFormat({ ...nested, format_version: 13 }, nested, forms);
    expect(withFirstFormat(remove(chosen, 1), chosen, forms).format_version).toBe(13);
  });
});
