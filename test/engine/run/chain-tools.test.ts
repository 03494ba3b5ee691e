import { expect, test } from 'vitest';
import { preflight } from '../../../src/main/app/preflight/index.ts';
import { estimateRun } from '../../../src/main/engine/estimate/index.ts';
import { guessTokens } from '../../../src/main/engine/estimate/tokens.ts';
import { parseChain, validateChain } from '../../../src/main/engine/registry.ts';
import { createRunControl } from '../../../src/main/engine/run/index.ts';
import { testApp } from '../../support/app.ts';
import { callTool, inLine, step } from '../../support/outside.ts';
import { runTestChain } from '../../support/run-chain.ts';
import { calling, failing, finishing, llm, never, tool } from '../../support/steps.ts';

const offered = (steps: object[], terms: object = {}) => ({
  name: 'inner',
  description: 'Works on a city.',
  chain_snapshot: { format_version: 9, steps },
  input_schema: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
  output_schema: { type: 'string' },
  output_reference: '$steps.1.result',
  ...terms,
});
const callInner = callTool('inner', { city: 'Пермь' });
const withTool = (definition: object, ...steps: object[]) => ({
  ...inLine(...(steps.length > 0 ? steps : [callInner])),
  chain_tools: [definition],
});
const echo = ({ value }: any) => value;
const echoCity = tool(1, 'echo', [], { value: '$outer_context.city' });

test('the chain sees its arguments and nothing of the run, and its tokens count', async () => {
  const { row, requests, result } = await runTestChain(withTool(offered([llm(1)]), llm(1), callInner), {
    input: 'The private task',
    runtimeInput: { client: 'Private' },
    files: [{ name: 'a.txt', text: 'A private file' }],
    reply: ({ index }) => ['A private reply', 'On the Kama'][index]!,
  });
  expect(requests[1]!.text).toContain('{"city": "Пермь"}');
  expect(requests[1]!.text).not.toMatch(/private/i);
  expect(row(2).result_data).toMatchObject({
    tool_name: 'inner',
    status: 'completed',
    success: true,
    output: 'On the Kama',
    error_code: null,
    depth: 1,
    executed_steps: 1,
    token_usage: { total: 110 },
    // As Python's hashlib gives it for the compact JSON of the arguments.
    input_sha256: '1e908a50c6ed0bf903afef7d2fa41a807b868dda65a4b2c9f9156bbc512c155b',
  });
  expect(result.token_usage.total).toBe(220);
});

test.each([
  [offered([echoCity], { input_schema: { required: ['day'] } }), 'invalid_input', 'input_schema_mismatch'],
  [offered([echoCity], { max_input_bytes: 5 }), 'invalid_input', 'input_too_large'],
  [offered([echoCity]), 'failed', 'nested_chain_failed'],
  [offered([tool(1, 'fail')], { allowed_tools: ['fail'] }), 'failed', 'nested_chain_failed'],
  [
    offered([tool(1, 'never')], { allowed_tools: ['never'], timeout_seconds: 0.02 }),
    'timed_out',
    'chain_tool_timeout',
  ],
  [offered([llm(1)], { output_schema: { type: 'object' } }), 'invalid_output', 'output_schema_mismatch'],
  [offered([llm(1)], { max_output_bytes: 2 }), 'invalid_output', 'output_too_large'],
])('outcome %# is an answer that says what went wrong', async (definition, status, error_code) => {
  const { row, view } = await runTestChain(withTool(definition), { tools: { echo, fail: failing, never } });
  expect(row(1)).toMatchObject({
    success: true,
    result_data: { success: false, output: null, status, error_code },
  });
  expect(view.executions.get('1#1')!.notes.map(({ code }) => code)).toEqual(['chain-tool-failed']);
});

test('a chain within a chain counts its depth', async () => {
  const middle = (max_depth: number) => ({
    ...offered([], { output_reference: '$steps.1.result_data.status' }),
    chain_snapshot: withTool(offered([llm(1)], { max_depth })),
  });
  const outputs = [1, 2].map(
    async (most) => (await runTestChain(withTool(middle(most)))).row(1).result_data.output,
  );
  expect(await Promise.all(outputs)).toEqual(['recursion_limit', 'completed']);
});

test('an agent, a map and a nested chain can each call it', async () => {
  const chain = withTool(
    offered([echoCity], { allowed_tools: ['echo'] }),
    step('agent', { goal: 'Ask', tools: ['inner'] }),
    step('map', { items_source: '$outer_context', tool_name: 'inner', item_parameter: 'city' }),
    { ...step('agent_handoff', {}), sub_chain: inLine(callInner) },
  );
  const { row, requests, status } = await runTestChain(chain, {
    input: '["Омск", "Омск", "Уфа"]',
    tools: { echo },
    reply: ({ index }) => (index === 0 ? calling('inner', { city: 'Тверь' }) : finishing('ok')),
  });
  expect(requests[0]!.functions![0]).toMatchObject({
    description: 'Works on a city.',
    parameters: { required: ['city'] },
  });
  expect(requests[1]!.text).toContain('"output": "Тверь"');
  expect(row(2).result_data.items.map(({ output }: any) => output.output)).toEqual(['Омск', 'Омск', 'Уфа']);
  expect(status).toBe('succeeded');
});

test('a resumed run goes on inside the chain', async () => {
  const chain = withTool(offered([llm(1), llm(2, [1])], { output_reference: '$steps.2.result' }));
  const control = createRunControl();
  const first = await runTestChain(chain, {
    control,
    reply: ({ index }) => (index ? (control.cancel(), never()) : 'One'),
  });
  const { requests, row } = await runTestChain(chain, { earlier: first.events, reply: () => 'Two' });
  expect([first.status, requests.length, row(1).result_data.output]).toEqual(['cancelled', 1, 'Two']);
});

test('an agent that starts over is not answered by the chain of its last try', async () => {
  const agent = step('agent', { goal: 'Ask', tools: ['inner'], max_iterations: 2 });
  const chain = { ...withTool(offered([echoCity], { allowed_tools: ['echo'] }), agent), fail_fast: true };
  const first = await runTestChain(chain, {
    tools: { echo },
    reply: () => calling('inner', { city: 'Омск' }),
  });
  const { requests } = await runTestChain(chain, {
    tools: { echo },
    earlier: first.events,
    reply: ({ index }) => (index === 0 ? calling('inner', { city: 'Уфа' }) : finishing('ok')),
  });
  expect(requests[1]!.text).toContain('"output": "Уфа"');
});

test.each([
  [[offered([{ number: 1, dependencies: [5] }])]],
  [[offered([llm(1)]), offered([llm(1)])]],
  [[offered([llm(1)], { allowed_tools: ['inner'] })]],
])('definitions %# are invalid', (chain_tools) => {
  expect(validateChain({ ...inLine(callInner), chain_tools } as any).chain).toBeUndefined();
});

test('preflight looks inside the chain, and asks for what it reaches', async () => {
  const steps = [
    tool(1, 'fetch_url', [], { url: '$outer_context.city.site' }),
    tool(2, 'current_datetime', [1]),
  ];
  const unsaved = JSON.stringify(withTool(offered(steps, { allowed_tools: ['fetch_url'] })));
  const report = await preflight(testApp(), { unsaved });
  expect(report.findings.map(({ code, path }) => [code, path])).toEqual([
    ['approve-network-tool', '1 › inner › 1'],
    ['chain-tool-undeclared', '1 › inner'],
  ]);
  expect(report).toMatchObject({ missing_tools: [] });
});

test('the estimate counts the chain for every call that can be made', () => {
  const agent = step('agent', { goal: 'Ask', tools: ['inner'], max_iterations: 4, max_tool_calls: 3 });
  const chain = parseChain(withTool(offered([llm(1), llm(2)]), callInner, agent) as any);
  const inputs: any = { input: '', files: [], language: 'en', systemPrompt: '', model: { model: 'm' } };
  const facts: any = { count: guessTokens, costOf: () => null, windowOf: () => null, pastReplies: new Map() };
  expect(estimateRun(chain, inputs, facts).calls).toEqual({ least: 2 + 1, most: 2 + 4 + 3 * 2 });
});
