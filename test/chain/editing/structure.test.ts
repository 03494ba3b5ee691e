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

test('deleting a step bridges the gap, and takes it out of its loop and its group', () => {
  const chain = {
    step_groups: [{ steps: [2, 3] }],
    steps: [
      llm(1),
      llm(2, { dependencies: [1] }),
      llm(3, { dependencies: [2] }),
      llm(4, { loop_back_to: 2 }),
    ],
  };
  expect(remove(chain, 2)).toEqual({
    step_groups: [{ steps: [2] }],
    steps: [llm(1), llm(2, { title: 's3', dependencies: [1] }), llm(3, { title: 's4', loop_back_to: 2 })],
  });
});

describe('moving', () => {
  const looped = { steps: [llm(1), llm(2), llm(3), llm(4, { loop_back_to: 2 }), llm(5)] };

  test('within a loop keeps its body', () => {
    const { chain }: any = moveStep(looped, 2, 3, forms)!;
    expect(chain.steps.map(({ title }: any) => title)).toEqual(['s1', 's3', 's2', 's4', 's5']);
    expect(chain.steps[3].loop_back_to).toBe(2);
  });

  test.each([
    [1, 3],
    [5, 3],
    [3, 5],
    [4, 3],
    [2, 1],
  ])('step %i to %i is refused, because the loop would change', (from, to) => {
    expect(moveStep(looped, from, to, forms)).toBeUndefined();
  });

  test('by one place jumps over a whole loop', () => {
    expect(order(nudgeStep(looped, 5, -1, forms)!.chain)).toEqual(['1:s1', '2:s5', '3:s2', '4:s3', '5:s4']);
    expect(order(nudgeStep(looped, 1, 1, forms)!.chain)).toEqual(['1:s2', '2:s3', '3:s4', '4:s1', '5:s5']);
  });
});

test('connecting keeps the spelling, and refuses a circle', () => {
  const chain = { steps: [llm(1), llm(2, { depends_on: [1] }), llm(3)] };
  expect(connect(chain, 3, 2)).toHaveProperty('steps.1', llm(2, { depends_on: [1, 3] }));
  expect(disconnect(chain, 1, 2)).toHaveProperty('steps.1', llm(2, { depends_on: [] }));
  expect(connect(chain, 2, 1)).toBeUndefined();
});

test('legacy steps are converted at every depth', () => {
  const chainOf = (padding: object, llmPadding: object) => ({
    steps: [{ step_type: 'supervisor', ...padding, agents: { one: { steps: [llm(1, llmPadding)] } } }],
  });
  expect(withTypedSteps(chainOf({ aim: '' }, { step_config: null }))).toEqual(chainOf({}, {}));
});

/** Chains with gaps in their numbers, in any list order, whose every result spells out what it was made from. */
const chains = fc
  .array(
    fc.record({
      gap: fc.integer({ min: 1, max: 3 }),
      parent: fc.nat(),
      form: fc.nat(2),
      kind: fc.nat(5),
      target: fc.nat(),
      rank: fc.nat(),
    }),
    { minLength: 2, maxLength: 8 },
  )
  .map((seeds) => {
    const numbers = seeds.map((_seed, index) =>
      seeds.slice(0, index + 1).reduce((sum, { gap }) => sum + gap, -2),
    );
    const isChoice = (index: number) => seeds[index]!.kind === 0 && index < seeds.length - 1;
    const steps = seeds.map(({ parent, form, kind, target }, index) => {
      const number = numbers[index]!;
      const after = index > 0 ? numbers[parent % index]! : undefined;
      // A conditional's own result names a number, so nothing reads it.
      const source =
        after === undefined || isChoice(parent % index)
          ? '$outer_context'
          : [`$steps.${after}.result`, `step_${after}`, `$metadata.step_${after}`][form]!;
      const common = { dependencies: after === undefined ? [] : [after] };
      if (isChoice(index)) {
        const next_step = numbers[index + 1 + (target % (seeds.length - index - 1))];
        const step_config = {
          condition_context_key: source,
          branches: [{ condition: 'nonempty', next_step }],
        };
        return { ...reads(number, source, common), step_type: 'conditional', step_config };
      }
      const loop = kind === 1 && { loop_back_to: number - (target % 5), loop_config: { max_iterations: 1 } };
      return reads(number, source, { ...common, ...loop });
    });
    return {
      steps: steps
        .map((step, index) => [seeds[index]!.rank, step] as const)
        .sort(([left], [right]) => left - right)
        .map(([, step]) => step),
    };
  });

/** Every pass of every step, by title. */
async function resultsOf(chain: any) {
  const { view } = await runTestChain(chain, { input: 'task' });
  return [...view.executions.values()]
    .map(({ step, status, outcome }) => {
      const { title, type } = findStep(chain, step)!;
      return `${title} ${status} ${type === 'conditional' ? '' : outcome?.result}`;
    })
    .sort();
}

test('closing the gaps changes no result of a run', async () => {
  await fc.assert(
    fc.asyncProperty(chains, async (chain) => {
      const tidy = closeGaps(chain, forms);
      expect(stepsOf(tidy).map(({ title }) => title)).toEqual(stepsOf(chain).map(({ title }) => title));
      expect(await resultsOf(tidy)).toEqual(await resultsOf(chain));
    }),
  );
});

test('adding a step and deleting it again changes no result of a run', async () => {
  await fc.assert(
    fc.asyncProperty(chains, fc.nat(), async (chain, place) => {
      const added = insertStep(
        chain,
        llm(0, { title: 'new' }),
        chain.steps[place % chain.steps.length]!.number,
        forms,
      );
      expect(await resultsOf(remove(added.chain, added.number))).toEqual(await resultsOf(chain));
    }),
  );
});

test('moving a step changes no result of a run', async () => {
  // Of two loops that end in one wave, the lower number restarts: there, order is meant to matter.
  const withOneLoop = chains.filter(({ steps }) => steps.filter((step) => 'loop_back_to' in step).length < 2);
  await fc.assert(
    fc.asyncProperty(withOneLoop, fc.nat(), fc.nat(), async (chain, from, to) => {
      const numberAt = (index: number) => chain.steps[index % chain.steps.length]!.number;
      const moved = moveStep(chain, numberAt(from), numberAt(to), forms);
      fc.pre(moved !== undefined);
      expect(findStep(moved!.chain, numberAt(to))!.title).toBe(`s${numberAt(from)}`);
      expect(await resultsOf(moved!.chain)).toEqual(await resultsOf(chain));
    }),
  );
});
