import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateRun, type EstimateFacts } from '../../../src/main/engine/estimate/index.ts';
import { pastRepliesOf } from '../../../src/main/engine/estimate/past-replies.ts';
import { costAt } from '../../../src/main/engine/estimate/prices.ts';
import { guessPrompt, guessTokens } from '../../../src/main/engine/estimate/tokens.ts';
import { parseChain } from '../../../src/main/engine/registry.ts';
import type { RunInputs } from '../../../src/main/engine/run-inputs.ts';
import { runTestChain } from '../../support/run-chain.ts';

const ask = (number: number, rest = {}) => ({ number, title: 'Ask', aim: 'Answer.', ...rest });
const after = (...dependencies: number[]) => ({ dependencies });
const loop = (head: number, max_iterations: number, condition_key = '$memory.go.on') => ({
  loop_back_to: head,
  loop_config: { max_iterations, condition_key },
});
const typed = (number: number, step_type: string, step_config: object, rest = {}) => ({
  number,
  title: step_type,
  step_type,
  step_config,
  ...rest,
});
const choose = (number: number, first: number, otherwise: number, rest = {}) =>
  typed(
    number,
    'conditional',
    {
      condition_context_key: '$outer_context',
      branches: [{ condition: 'contains:yes', next_step: first }],
      default_step: otherwise,
    },
    rest,
  );

function estimate(document: any, facts: Partial<EstimateFacts> = {}, inputs: Partial<RunInputs> = {}) {
  const model = { model: 'm', temperature: 0.7, max_tokens: null };
  return estimateRun(
    parseChain(Array.isArray(document) ? { steps: document } : document),
    { input: '', files: [], language: 'en', systemPrompt: '', model, ...inputs },
    { count: guessTokens, costOf: () => null, windowOf: () => null, pastReplies: new Map(), ...facts },
  );
}

const critic = { llm_config: { execution_mode: 'self_critic', self_critic_max_revisions: 2 } };
const agents = { one: { steps: [ask(1)] }, three: { steps: [ask(1), ask(2), ask(3)] } };

test.each<[string, unknown, number, number]>([
  ['a line', [ask(1), ask(2, after(1))], 2, 2],
  ['a loop', [ask(1), ask(2, { ...after(1), ...loop(1, 3) })], 2, 8],
  ['a loop with no condition', [ask(1, loop(1, 3, ''))], 4, 4],
  ['a loop in a loop', [ask(1, loop(1, 2)), ask(2, { ...after(1), ...loop(1, 3) })], 2, 10],
  ['a cached step in a loop', [ask(1, { ...loop(1, 3, ''), cache: {} })], 1, 1],
  [
    'branches',
    [choose(1, 2, 3), ask(2, after(1)), ask(3, after(1)), ask(4, after(3)), ask(5, after(2, 4))],
    2,
    3,
  ],
  ['self-critique', [ask(1, critic)], 2, 6],
  ['a debate', [typed(1, 'debate', { roles: ['a', 'b'], rounds: 3, judge_prompt: '{transcript}' })], 7, 7],
  ['samples', [typed(1, 'parallel_sampling', { n_samples: 4 }, { base_step: ask(1) })], 4, 4],
  [
    'a nested chain in a loop',
    [typed(1, 'agent_handoff', {}, { sub_chain: agents.three, ...loop(1, 1) })],
    3,
    6,
  ],
  ['a supervisor', [typed(1, 'supervisor', { routing_prompt: '{task}' }, { agents })], 2, 4],
  [
    'RE-PLAN',
    {
      steps: [ask(1)],
      replan_policy: { checkers: [{ type: 'llm' }], budgets: { max_replans_per_chain: 2 } },
    },
    2,
    6,
  ],
])('counts the calls of %s', (_, chain, least, most) =>
  expect(estimate(chain).calls).toEqual({ least, most }),
);

test('holds the calls and the prompt tokens of real runs of random chains', async () => {
  const shapes = fc.array(
    fc.record({ kind: fc.nat(3), back: fc.nat(3), turns: fc.integer({ min: 1, max: 2 }) }),
    {
      minLength: 1,
      maxLength: 7,
    },
  );
  await fc.assert(
    fc.asyncProperty(shapes, fc.constantFrom('yes', 'no'), async (shape, input) => {
      const steps = shape.map(({ kind, back, turns }, index) => {
        const number = index + 1;
        const earlier = Math.max(1, index - back);
        const line = index > 0 ? after(back === 3 ? earlier : index) : {};
        if (kind === 0 && number + 2 <= shape.length) return choose(number, number + 1, number + 2, line);
        return ask(number, {
          ...line,
          ...(kind === 1 && loop(earlier, turns, back % 2 ? '' : '$outer_context')),
        });
      });
      const { requests } = await runTestChain(steps, { input, reply: () => 'A fair answer. '.repeat(20) });
      const { calls, promptTokens } = estimate(steps, {}, { input });
      const sent = requests.reduce((total, { messages }) => total + guessPrompt(messages, undefined), 0);
      expect(requests.length).toBeGreaterThanOrEqual(calls.least);
      expect(requests.length).toBeLessThanOrEqual(calls.most);
      expect(sent).toBeGreaterThanOrEqual(promptTokens.least * 0.75);
      expect(sent).toBeLessThanOrEqual(promptTokens.most * 1.25);
    }),
    { numRuns: 200 },
  );
});

test('counts a file in the prompts that show it, and in no other', () => {
  const files = [{ name: 'a.txt', text: 'word '.repeat(10_000) }];
  const extract = typed(2, 'structured_output', { input_source: '$memory.input.a.txt', output_schema: {} });
  const size = guessTokens(files[0]!.text);
  expect(estimate([ask(1), ask(2)], {}, { files }).promptTokens.least / size).toBeCloseTo(2, 1);
  const named = estimate([ask(1), extract], {}, { files });
  expect(named.promptTokens.least / size).toBeCloseTo(1, 1);
  expect(named.largestPrompt?.step).toBe(2);
});

test('takes reply lengths from past runs, and says so', async () => {
  const steps = [ask(1), typed(2, 'agent_handoff', {}, { sub_chain: agents.one })];
  const { view } = await runTestChain(steps);
  const { replyTokens, assumptions } = estimate(steps, { pastReplies: pastRepliesOf([view]) });
  expect(replyTokens).toEqual({ least: 20, most: 20 });
  expect(assumptions.map(({ code }) => code)).toContain('assumed-past-replies');
  expect(assumptions.map(({ code }) => code)).not.toContain('assumed-replies');
});

test('has a cost only if every model has a price', () => {
  const costOf: EstimateFacts['costOf'] = (model, tokens) =>
    model === 'm' ? costAt({ input: 0, output: 1e6 }, tokens) : null;
  const capped = ask(1, { llm_config: { max_tokens: 900 } });
  expect(estimate([capped], { costOf }).cost).toEqual({ least: 20, most: 900 });
  expect(estimate([capped, ask(2, { llm_config: { model: 'other' } })], { costOf }).cost).toBeNull();
});

test('copes with 20,000 steps, half of them conditionals', () => {
  const steps = Array.from({ length: 20_000 }, (_, index) => {
    const line = index > 0 ? after(index) : {};
    return index % 2 ? ask(index + 1, line) : choose(index + 1, index + 2, Math.min(index + 3, 20_000), line);
  });
  expect(estimate(steps).calls.most).toBe(10_000);
}, 60_000);
