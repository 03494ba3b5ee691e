import { describe, expect, test } from 'vitest';
import { findRoute } from '../../../src/main/engine/agents/routing.ts';
import { runTestChain } from '../../support/run-chain.ts';
import { stepFindings } from '../../support/step-findings.ts';

const inner = { steps: [{ number: 1, title: 'Inner', aim: 'inner-aim' }] };
const peek = (value: string) => ({
  steps: [
    {
      number: 1,
      title: 'Peek',
      step_type: 'tool',
      step_config: { tool_name: 'echo', input_mapping: { value } },
    },
  ],
});
const tools = { echo: ({ value }: any) => value };

describe('agent_handoff', () => {
  const handoff = (step_config = {}, sub_chain: any = inner) => [
    { number: 1, title: 'Pass', step_type: 'agent_handoff', step_config, sub_chain },
  ];
  const failing = {
    steps: [...inner.steps, { ...peek('$history[9]').steps[0], number: 2, dependencies: [1] }],
  };

  test('the nested answer goes to the result and to memory, and a status line to the history', async () => {
    const run = await runTestChain(handoff({ output_memory_key: 'out' }), { reply: () => ' 42 ' });
    expect(run.answer).toBe('42');
    expect(run.memory.handoff).toEqual({ out: '42' });
    expect(run.history).toEqual(['Step 1. Pass [HANDOFF]\nResult: Sub-chain completed. 1 steps executed.\n']);
    expect(run.row(1).result_data).toMatchObject({ steps_executed: 1, sub_result: { success: true } });
  });

  test.each([true, false])(
    'mapped keys reach the nested chain, and come back if share_memory is %s',
    async (share_memory) => {
      const config = { share_memory, input_mapping: { topic: "'tides'" } };
      const run = await runTestChain(handoff(config, peek('$memory.input.topic')), { tools });
      expect([run.answer, run.memory.input]).toEqual(['tides', share_memory ? { topic: 'tides' } : {}]);
    },
  );

  test.each([true, false])('a nested failure with propagate_failure %s', async (propagate_failure) => {
    const run = await runTestChain(handoff({ propagate_failure, output_memory_key: 'out' }, failing), {
      tools,
    });
    expect(run.row(1)).toMatchObject({
      success: !propagate_failure,
      result: 'Step 1. Inner\nResult: A reply.\n',
      result_data: { sub_chain_success: false, steps_executed: 2 },
    });
    expect(run.memory.handoff).toBeUndefined();
  });

  test.each([
    ['its timeout', { timeout: 0.01 }, inner],
    ['an event that never comes', {}, { steps: [{ ...inner.steps[0], triggered_by: ['never'] }] }],
  ])('%s fails the step whatever propagate_failure says', async (_name, config, nested) => {
    const run = await runTestChain(handoff({ ...config, propagate_failure: false }, nested), {
      reply: () => new Promise(() => {}),
    });
    expect(run.row(1).success).toBe(false);
  });

  test('preflight', async () => {
    expect(await stepFindings(handoff())).toEqual([]);
    expect(await stepFindings(handoff({}, null))).toEqual(['nested-part-missing']);
    expect(await stepFindings([{ ...handoff({}, null)[0], sub_chain_ref: 'store:7' }])).toEqual([
      'nested-chain-elsewhere',
    ]);
    expect(await stepFindings({ default_llm_config: { temperature: 0 }, steps: handoff() })).toEqual([
      'defaults-skip-nested-chain',
    ]);
  });

  test.each([
    ['$steps.1', []],
    ['$memory.handoff.out', []],
    ['$steps.11', ['nested-result-unused']],
  ])('whether %s uses the result', async (source, codes) => {
    const facts = { givesAnswer: false, isRead: (reference: string) => reference === source };
    expect(await stepFindings(handoff({ output_memory_key: 'out' }), facts)).toEqual(codes);
  });
});

describe('supervisor', () => {
  const supervisor = (config = {}) => [
    {
      number: 1,
      title: 'Route',
      step_type: 'supervisor',
      step_config: { routing_prompt: '{agents}: {task}', ...config },
      agents: { code: inner, tax: peek('$memory.input.task') },
    },
  ];

  test.each([
    [' Tax Law\n', false, { agent: 'tax law', tier: 'exact' }],
    [
      '-web-search-, then Code, code',
      false,
      { agent: 'web-search', tier: 'whole_word', candidates: ['web-search', 'code'] },
    ],
    ['barcodes and tax law', true, { agent: 'code', tier: 'substring', candidates: ['code', 'tax law'] }],
    ['barcodes', false, { agent: 'search', tier: 'fallback_agent', candidates: [] }],
  ])('routes %j', (reply, allow_substring_match, route) => {
    const names = ['code', 'search', 'web-search', 'tax law'];
    expect(findRoute(reply, names, { allow_substring_match, fallback_agent: 'search' })).toMatchObject(route);
  });

  test('the routing request shows the files, and the agent gets the task without them', async () => {
    const files = [{ name: 'a.txt', text: 'FILE' }];
    const run = await runTestChain(supervisor(), { input: 'VAT?', files, tools, reply: () => 'tax or code' });
    expect(run.requests.map(({ text }) => text)).toEqual([expect.stringMatching(/FILE\s+code, tax: VAT\?$/)]);
    expect(run.row(1)).toMatchObject({
      result: 'VAT?',
      result_data: { agent_selected: 'tax', routing_ambiguous: true },
    });
    expect(run.view.executions.get('1#1')!.notes).toMatchObject([{ code: 'route-ambiguous' }]);
  });

  test('a blank reply goes to the fallback, and fails the step without one', async () => {
    const options = { tools, input: 'x', reply: () => '' };
    expect((await runTestChain(supervisor({ fallback_agent: 'tax' }), options)).status).toBe('succeeded');
    expect(
      (await runTestChain(supervisor({ fallback_agent: 'Tax' }), options)).row(1).error_message,
    ).toContain('code, tax');
  });

  test('preflight', async () => {
    expect(await stepFindings(supervisor())).toEqual([]);
    expect(await stepFindings(supervisor({ routing_prompt: '{agents}', fallback_agent: 'Tax' }))).toEqual([
      'template-lacks-placeholder',
      'fallback-agent-unknown',
    ]);
  });
});
