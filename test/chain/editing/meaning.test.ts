import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { chainForms } from '../../../src/main/app/editor/forms.ts';
import { chainedArms, testedValues } from '../../../src/main/chain/editing/branches.ts';
import { sideEffects } from '../../../src/main/chain/editing/effects.ts';
import { withReadersRenamed } from '../../../src/main/chain/editing/rename-field.ts';
import { findStep, type WrittenStep } from '../../../src/main/chain/editing/steps.ts';
import { duplicateStep, moveStep, removeStep } from '../../../src/main/chain/editing/structure.ts';
import { finalAnswer } from '../../../src/main/log/answer.ts';
import { runTestChain } from '../../support/run-chain.ts';

const forms = chainForms();
const step = (number: number, dependencies: number[], step_type: string, step_config: object, more = {}) => ({
  number,
  title: `s${number}`,
  dependencies,
  step_type,
  step_config,
  ...more,
});
/** With a null source it reads the last entry, by default. */
const wraps = (number: number, dependencies: number[], source: string | null = '$outer_context', more = {}) =>
  step(
    number,
    dependencies,
    'transform',
    { transform_type: 'format', output_format: `s${number}({input})`, ...(source && { input_key: source }) },
    more,
  );
const branch = (number: number, dependencies: number[], source: string, condition = 'nonempty') =>
  step(number, dependencies, 'conditional', {
    condition_context_key: source,
    branches: [{ condition, next_step: number + 1 }],
    default_step: number + 2,
  });

const titles = (steps: WrittenStep[]) => steps.map(({ title }) => title).join();
const told = (before: any, after: any, change: object) =>
  sideEffects(before, after, change, forms).map(
    ({ reader, was, becomes }) => `${reader?.step.title ?? 'answer'}: ${titles(was)} → ${titles(becomes)}`,
  );
const toldOfMove = (chain: any, gone: number, come: number) =>
  told(chain, moveStep(chain, gone, come, forms)!.chain, { gone, come });

test('a move tells of the entry and the answer that it changes, and not of arms that never run together', () => {
  expect(toldOfMove({ steps: [wraps(1, []), wraps(2, []), wraps(3, [1, 2], null)] }, 2, 1)).toEqual([
    's3: s2 → s1',
  ]);
  expect(toldOfMove({ steps: [wraps(1, []), wraps(2, [])] }, 1, 2)).toEqual(['answer: s2 → s1']);
  const arms = [branch(1, [], '$outer_context'), wraps(2, [1]), wraps(3, [1])];
  expect(toldOfMove({ steps: arms }, 2, 3)).toEqual([]);
  expect(toldOfMove({ steps: [...arms, wraps(4, [2, 3], null)] }, 2, 3)).toEqual([]);
});

test('a move that tells of nothing keeps the answer, whatever reads the history', async () => {
  const seed = fc.record({
    parents: fc.array(fc.nat(), { maxLength: 2 }),
    source: fc.constantFrom(null, '$history[0]', '$outer_context'),
  });
  const answerOf = async (chain: any) =>
    finalAnswer((await runTestChain(chain, { input: 'task' })).view).replace(/Step \d+/g, 'Step');
  await fc.assert(
    fc.asyncProperty(
      fc.array(seed, { minLength: 2, maxLength: 6 }),
      fc.nat(),
      fc.nat(),
      async (seeds, from, to) => {
        const chain: any = {
          steps: seeds.map(({ parents, source }, index) =>
            wraps(index + 1, index ? parents.map((parent) => (parent % index) + 1) : [], source),
          ),
        };
        const [gone, come] = [(from % seeds.length) + 1, (to % seeds.length) + 1];
        fc.pre(toldOfMove(chain, gone, come).length === 0);
        expect(await answerOf(moveStep(chain, gone, come, forms)!.chain)).toBe(await answerOf(chain));
      },
    ),
  );
});

test('deleting and duplicating tell what they change too', () => {
  const chain: any = { steps: [wraps(1, []), wraps(2, [1]), wraps(3, [2], null)] };
  const middle = findStep(chain, 2)!;
  expect(told(chain, removeStep(chain, middle, forms), { gone: 2 })).toEqual(['s3: s2 → s1']);
  expect(told(chain, duplicateStep(chain, middle, 'copy', forms).chain, { come: 3 })).toEqual([
    's3: s2 → copy',
  ]);
});

test('a loop outlives its last step', () => {
  const loop = { loop_back_to: 1, loop_config: { max_iterations: 3 } };
  const chain: any = { steps: [wraps(1, []), wraps(2, [1]), wraps(3, [2], null, loop)] };
  expect(removeStep(chain, findStep(chain, 3)!, forms).steps).toEqual([
    wraps(1, []),
    { ...wraps(2, [1]), ...loop },
  ]);
});

test('arms that follow each other are found, and once parted only one runs', async () => {
  const chain: any = { steps: [branch(1, [], '$outer_context'), wraps(2, [1]), wraps(3, [2, 1])] };
  const { first, second, parted } = chainedArms(chain, 1, 3, forms)!;
  expect(titles([first, second])).toBe('s2,s3');
  expect(finalAnswer((await runTestChain(parted, { input: 'task' })).view)).toBe('s2(task)');
  expect(chainedArms(parted, 1, 3, forms)).toBeUndefined();
});

test('a branch is offered the values of a yes-or-no field and of an enum', () => {
  const properties = {
    signed: { type: 'boolean' },
    risk: { enum: ['low', 'high'] },
    party: { type: 'string' },
  };
  const offered = Object.keys(properties).map((field) => {
    const chain: any = {
      steps: [
        step(1, [], 'structured_output', { output_schema: { properties } }),
        branch(2, [1], `$steps.1.result_data.${field}`),
      ],
    };
    return testedValues(chain, findStep(chain, 2)!, forms);
  });
  expect(offered).toEqual([[true, false], ['low', 'high'], undefined]);
});

test('a field’s readers follow its name, letter by letter and through an empty one', () => {
  const chainWith = (name: string): any => ({
    steps: [
      wraps(2, [1], `$steps.1.result_data.${name}.0`),
      wraps(3, [1], `$metadata.step_1.${name}`),
      wraps(4, [1], '$steps.1.result_data.risks'),
      wraps(5, [1], '$steps.2.result_data.risk'),
      branch(6, [1], '$steps.1.result_data', `value['${name}'] == 'risk'`),
      step(7, [1], 'transform', { input_key: 'step_1', output_format: `risk: {input[${name}]}` }),
    ],
  });
  const typed = ['risk', 'r', '', 'l', 'level'];
  const renamed = typed
    .slice(1)
    .reduce(
      (chain, name, index) => withReadersRenamed(chain, 1, typed[index]!, name, forms),
      chainWith('risk'),
    );
  expect(renamed).toEqual(chainWith('level'));
});
