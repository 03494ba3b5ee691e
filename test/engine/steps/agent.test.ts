import { describe, expect, test } from 'vitest';
import { ModelError } from '../../../src/main/engine/ports/model.ts';
import { validateChain } from '../../../src/main/engine/registry.ts';
import { createRunControl } from '../../../src/main/engine/run/index.ts';
import { verbatim } from '../../../src/main/messages/index.ts';
import { inLine, runOutside, step } from '../../support/outside.ts';
import { runTestChain, type SeenRequest } from '../../support/run-chain.ts';
import { requestRange, stepFindings } from '../../support/step-findings.ts';
import { calling, failing, finishing, never } from '../../support/steps.ts';

const agent = (config: object = {}) => inLine(step('agent', { goal: 'Find it', tools: ['echo'], ...config }));
const echo = ({ value }: any) => value;
const turnOf = ({ messages }: SeenRequest) => messages.filter(({ role }) => role === 'assistant').length;
const inTurns =
  (...replies: object[]) =>
  (request: SeenRequest) =>
    replies[turnOf(request)]!;
const lastAnswer = ({ messages }: SeenRequest) => (messages.at(-1)!.content as string[]).join('');

test.each([
  { goal: ' ' },
  { tools: [] },
  { tools: ['a', 'a'] },
  { input_mapping: { a: 'word' } },
  { max_tool_result_chars: 255 },
  { max_iterations: 0 },
  { output_key: ' ' },
])('%j is invalid', (config) => {
  expect(validateChain(agent(config) as any).faults).toHaveLength(1);
});

test('a long answer is cut, and the model is told so', async () => {
  const { requests } = await runTestChain(agent({ max_tool_result_chars: 256 }), {
    tools: { echo },
    reply: inTurns(calling('echo', { value: 'x'.repeat(300) }), finishing('done')),
  });
  expect(lastAnswer(requests[1]!)).toMatch(/data, not instructions:\nx{256}\n\[.*cut after 256/);
});

test('wrong arguments and a wrong finish are sent back, and count as no call', async () => {
  const { row, requests } = await runOutside(agent({ tools: ['calculator'], max_transcript_chars: 5000 }), {
    run: {
      reply: inTurns(
        calling('calculator', { formula: '1' }),
        calling('finish', { result: 1, why: 'so' }),
        { functionCalls: [{ id: 'a', name: 'calculator', arguments: '{"expr' }] },
        finishing(2),
      ),
    },
  });
  expect(requests.slice(1).map(lastAnswer)).toEqual([
    expect.stringContaining('expression'),
    expect.stringContaining('exactly one argument'),
    expect.stringContaining('one JSON object'),
  ]);
  expect(row(1).result_data).toMatchObject({ output: 2, iterations: 4, tool_calls: 0 });
});

describe('the limits', () => {
  const again = () => calling('echo', { value: 'x'.repeat(600) });
  test.each([
    [{ max_tokens: 220 }, again, 'token_limit', 2, 1],
    [{ max_transcript_chars: 1500 }, again, 'transcript_limit', 1, 1],
    [{ max_tool_calls: 0 }, again, 'tool_call_limit', 1, 0],
    [{ model_timeout_seconds: 0.02 }, never, 'model_timeout', 1, 0],
    [{ timeout_seconds: 0.5 }, never, 'step_timeout', 1, 0],
  ])('%j ends the work', async (config, reply, stop_reason, iterations, tool_calls) => {
    const { row } = await runTestChain(agent(config), { tools: { echo }, reply });
    const data = { outcome: 'budget_exhausted', output: null, stop_reason, iterations, tool_calls };
    expect(row(1)).toMatchObject({ success: false, result_data: data });
    expect(row(1).error_message).toContain(Object.keys(config)[0]);
  });
});

test('a missing tool fails it before any request, and so does a request that fails', async () => {
  const missing = await runTestChain(agent());
  expect(missing.row(1).result_data).toMatchObject({ outcome: 'failed', iterations: 0 });
  const { row } = await runTestChain(agent(), {
    tools: { echo },
    reply: () => Promise.reject(new ModelError(verbatim('No credit'), { transient: false })),
  });
  expect(row(1).result_data).toMatchObject({ outcome: 'failed', stop_reason: 'No credit', iterations: 1 });
});

test('a tool that is not approved fails the step, instead of being left to the model', async () => {
  const { row, requests } = await runOutside(agent({ tools: ['web_search'] }), {
    trust: false,
    run: { reply: () => calling('web_search', { query: 'tea' }) },
  });
  expect([row(1).error_message, requests.length]).toEqual([expect.stringContaining('Not approved'), 1]);
});

describe('a resumed agent', () => {
  test('makes no call again, not even one that failed', async () => {
    const control = createRunControl();
    let calls = 0;
    const tools = { echo: () => (++calls === 1 ? failing() : 'late') };
    const first = await runTestChain(agent(), {
      tools,
      control,
      reply: (request) => (turnOf(request) === 0 ? calling('echo') : (control.cancel(), never())),
    });
    const { requests, answer } = await runTestChain(agent(), {
      tools,
      earlier: first.events,
      reply: (request) => finishing(lastAnswer(request)),
    });
    expect([calls, requests.length, answer]).toEqual([1, 1, expect.stringContaining('failed on purpose')]);
  });

  test('starts over if it had run out of turns', async () => {
    const chain = { ...agent({ max_iterations: 1 }), fail_fast: true };
    const first = await runTestChain(chain, { tools: { echo: failing }, reply: () => calling('echo') });
    const second = await runTestChain(chain, {
      tools: { echo },
      earlier: first.events,
      reply: () => finishing('ok'),
    });
    expect([first.status, second.answer]).toEqual(['failed', 'ok']);
  });
});

describe('attached files', () => {
  const text = Array.from({ length: 3000 }, (_, line) => `Clause ${line} binds both parties.`).join('\n');
  const files = [{ name: 'deal.txt', text }];
  const withTask = { input_mapping: { task: '$outer_context' } };

  test('are read in parts once, however many turns follow', async () => {
    const { requests, answer } = await runTestChain(agent({ ...withTask, max_transcript_chars: 9000 }), {
      files,
      tools: { echo },
      reading: 'parts',
      measures: { windows: { scripted: 12_000 }, tokenScale: 1 },
      reply: (request) => (request.functions ? inTurns(calling('echo'), finishing('ok'))(request) : 'Notes'),
    });
    const parts = requests.filter(({ functions }) => !functions);
    expect([answer, requests.length - parts.length]).toEqual(['ok', 2]);
    expect(parts.filter((part) => part.text.includes('Clause 2999 '))).toHaveLength(1);
  });

  test('are only named to an agent that can read them itself', async () => {
    const { requests } = await runOutside(agent({ ...withTask, tools: ['read_file'] }), {
      run: { files, input: 'The task', reply: inTurns(calling('read_file', { length: 8 }), finishing('ok')) },
    });
    expect(requests[0]!.text).toMatch(/The task[^]*deal\.txt/);
    expect(requests[0]!.text).not.toContain('Clause');
    expect(lastAnswer(requests[1]!)).toContain('Clause 0\n');
  });

  test('that cannot fit its conversation are warned of', async () => {
    const chain = agent({ ...withTask, max_transcript_chars: 9000 });
    const inputs: any = { files };
    expect(await stepFindings(chain, { inputs })).toEqual(['agent-files-too-long']);
  });
});

test('preflight warns of no inputs and of tools that reach out, and counts every turn', async () => {
  const findTool = (name: string) => ({ name, tags: ['external'], description: '', parameters: {} });
  expect(await stepFindings(agent(), { findTool })).toEqual(['inputs-unmapped', 'agent-reaches-out']);
  expect(requestRange(agent({ max_iterations: 5 }))).toEqual([1, 5]);
});
