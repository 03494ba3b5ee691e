import { expect, test } from 'vitest';
import { runTestChain } from '../../support/run-chain.ts';
import { requestRange, stepFindings } from '../../support/step-findings.ts';

const debate = (config = {}) => [
  {
    number: 1,
    title: 'Argue',
    step_type: 'debate',
    step_config: { roles: ['pro', 'con'], judge_prompt: '{transcript}', ...config },
  },
];

test('roles speak in turn, and the judge gets the transcript', async () => {
  const run = await runTestChain(
    debate({ output_memory_key: 'v', role_prompts: { con: '{role}/{round}' } }),
    {
      input: 'Motion',
      files: [{ name: 'a.txt', text: 'FILE' }],
      reply: ({ index }) => ` t${index} `,
    },
  );
  expect(run.requests.slice(2).map(({ text }) => text)).toEqual([
    expect.stringMatching(/FILE.*Motion.*t0.*t1/s),
    'con/2',
    '[Round 1 · pro] t0\n[Round 1 · con] t1\n[Round 2 · pro] t2\n[Round 2 · con] t3',
  ]);
  expect(run.row(1).result_data).toMatchObject({ topic: 'Motion', role_call_count: 4, converged: false });
  expect(run.history).toEqual(['Step 1. Argue [DEBATE: pro, con × 2 rounds]\nResult: t4\n']);
  expect(run.memory.debate).toEqual({ v: 't4' });
});

test('a speaker’s settings replace llm_config whole', async () => {
  const config = {
    rounds: 1,
    llm_config: { model: 'panel' },
    role_llm_configs: { con: {} },
    judge_llm_config: { model: 'judge' },
  };
  const { requests } = await runTestChain({ default_llm_config: { model: 'house' }, steps: debate(config) });
  expect(requests.map(({ settings }) => settings.model)).toEqual(['panel', 'house', 'judge']);
});

test('repeated rounds end the debate early', async () => {
  const chain = debate({ rounds: 9, stop_when_unchanged: 2 });
  const run = await runTestChain(chain, {
    reply: ({ index }) => (index < 2 ? 'Straße  ahead' : 'STRASSE ahead'),
  });
  expect(run.row(1).result_data).toMatchObject({ rounds_executed: 3, rounds_configured: 9, converged: true });
  expect(requestRange(chain)).toEqual([run.requests.length, 19]);
});

test('a bad template of the judge fails the step before anyone speaks', async () => {
  expect(await runTestChain(debate({ judge_prompt: '{role}' }))).toMatchObject({
    status: 'failed',
    requests: [],
  });
});

test('preflight checks only the templates that will be used', async () => {
  expect(await stepFindings(debate())).toEqual([]);
  expect(
    await stepFindings(debate({ judge_prompt: 'Who won?', role_prompts: { pro: '{', ghost: '{' } })),
  ).toEqual(['template-stray-brace', 'template-lacks-placeholder', 'debate-role-unknown']);
});
