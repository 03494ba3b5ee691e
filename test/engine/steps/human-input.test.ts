import { expect, test } from 'vitest';
import { validateChain } from '../../../src/main/engine/registry.ts';
import { runTestChain } from '../../support/run-chain.ts';
import { stepFindings } from '../../support/step-findings.ts';

const asking = (step_config = {}, format_version = 9, ...more: object[]): any => ({
  format_version,
  steps: [{ number: 1, title: 'Ask', step_type: 'human_input', step_config }, ...more],
});
const silent = { person: { ask: () => new Promise<never>(() => {}) } };

test('the person sees the prompt with its values, and the answer goes on untrimmed', async () => {
  const seen: unknown[] = [];
  const person = {
    ask: async (question: unknown) => (
      seen.push(question),
      { value: ' да ', source: 'api' as const, actor_id: 'ann' }
    ),
  };
  const config = {
    prompt: ' Publish? ',
    prompt_input_mapping: { draft: '$outer_context' },
    timeout: 60,
    output_memory_key: 'ok',
  };
  const run = await runTestChain(asking(config), { input: 'Text', language: 'ru', ports: { person } });
  expect(seen).toMatchObject([
    { prompt: 'Publish?', shown: { draft: 'Text' }, deadline: expect.any(String) },
  ]);
  expect(run.history).toEqual(['Шаг 1. Ask\nВвод пользователя (получен):  да \n']);
  expect(run.memory.human_input).toEqual({ ok: ' да ' });
  expect(run.row(1).result_data).toMatchObject({
    status: 'answered',
    actor_id: 'ann',
    provenance: { source: 'api' },
  });
});

test.each([
  ['unavailable', {}, {}],
  ['invalid_response', { max_length: 2 }, { answers: ['abc'] }],
  ['timed_out', { timeout: 0.01 }, { ports: silent }],
  ['failed', {}, { ports: { person: { ask: () => Promise.reject(new Error('The terminal closed.')) } } }],
])('%s fails the step, and a resumed run asks again', async (status, config, options) => {
  const { row, events } = await runTestChain(asking(config), options);
  expect(row(1)).toMatchObject({
    success: false,
    result_data: { status, value: null, error_message: row(1).error_message },
  });
  expect((await runTestChain(asking(config), { earlier: events, answers: ['я😀'] })).row(1).result).toBe(
    'я😀',
  );
});

test('a sensitive answer reaches the step that reads it, and not the log', async () => {
  const reader = {
    number: 2,
    title: 'Use',
    step_type: 'tool',
    dependencies: [1],
    step_config: { tool_name: 'check', input_mapping: { pin: '$memory.human_input.pin' } },
  };
  const config = { sensitive: true, output_memory_key: 'pin' };
  const options = { answers: ['hunter2'], tools: { check: ({ pin }: any) => pin === 'hunter2' } };
  expect((await runTestChain(asking(config, 9, reader), options)).row(2).result_data).toBe(true);

  const { row, result, memory } = await runTestChain(asking(config), options);
  expect(row(1)).toMatchObject({ result: '[redacted]', result_data: { value: null, redacted: true } });
  expect(JSON.stringify([result, memory])).not.toContain('hunter2');
});

test.each([
  [false, {}],
  [true, { ports: silent }],
])('an old chain falls back (timed out: %s)', async (timed_out, options) => {
  const { row } = await runTestChain(
    asking({ fallback_value: 'no', prompt: ' ', output_memory_key: '', timeout: 0.01 }, 5),
    options,
  );
  expect(row(1)).toMatchObject({
    result: 'no',
    result_data: { status: 'answered', timed_out, provenance: { source: 'fallback' } },
  });
});

test.each([
  ['fallback_value', { fallback_value: null }],
  ['output_memory_key', { sensitive: true }],
  ['min_length', { min_length: 4097 }],
  ['max_length', { max_length: 65_537 }],
  ['prompt', { prompt: ' ' }],
])('a bad %s makes the chain invalid', (key, config) =>
  expect(validateChain(asking(config, 6)).faults).toMatchObject([{ key: `step_config.${key}` }]),
);

test('preflight says what happens with nobody to ask', async () => {
  const alone = { person: { answers: 0, reachable: false } };
  expect(await stepFindings(asking(), { person: { answers: 1, reachable: false } })).toEqual([]);
  expect(await stepFindings(asking(), alone)).toEqual(['nobody-to-ask']);
  expect(await stepFindings(asking({ fallback_value: '' }, 1), alone)).toEqual(['nobody-to-ask-fallback']);
});
