import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { listedSteps, readStep } from '../../src/main/chain/editing/steps.ts';
import type { Json } from '../../src/main/chain/json.ts';
import { layOut } from '../../src/renderer/components/graph/layout.ts';
import { settingsOf, withSecretsMasked } from '../../src/renderer/components/steps/settings-of.ts';
import { conditionalBranches } from '../../src/renderer/steps/conditional-branches.ts';

test('a legacy step shows its own settings, and none of its padding', () => {
  const step = {
    number: 1,
    title: 'Add',
    type: 'TOOL',
    aim: '',
    llm_config: null,
    checkpoint: false,
    timeout: null,
    config: { tool_name: 'sum', timeout: 30, parameters: [] },
  };
  expect(settingsOf(readStep(step, 0))).toEqual({ tool_name: 'sum', timeout: 30 });
});

test('header and environment values are masked at any depth, and their names are not', () => {
  const masked = JSON.stringify(
    withSecretsMasked({
      steps: [{ sub_chain: { server: { headers: { Key: 'secret' } }, env: ['A=secret'] } }],
    }),
  );
  expect(masked).toContain('Key');
  expect(masked).not.toContain('secret');
});

test('a half-edited chain can always be drawn: cycles, repeats and links to nowhere included', async () => {
  const number = fc.integer({ min: 0, max: 7 });
  const step = fc.record(
    {
      number: fc.oneof(number, fc.jsonValue({ maxDepth: 1 })),
      step_type: fc.constantFrom('llm', 'conditional'),
      dependencies: fc.array(number, { maxLength: 4 }),
      loop_back_to: number,
      step_config: fc.record({
        branches: fc.array(fc.record({ next_step: number }), { maxLength: 3 }),
        default_step: number,
      }),
    },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 8 }), (written) => {
      const steps = listedSteps(JSON.parse(JSON.stringify({ steps: written })) as Json);
      const { corners, width, height } = layOut(steps, conditionalBranches);
      return [width, height, ...steps.flatMap((one) => Object.values(corners.get(one.number)!))].every(
        Number.isFinite,
      );
    }),
  );
});
