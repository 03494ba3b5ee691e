import { expect, test } from 'vitest';
import { hasEntryPoint } from '../../../src/main/engine/programs/entry-point.ts';
import { validateChain } from '../../../src/main/engine/registry.ts';
import { testApp } from '../../support/app.ts';
import { checkOutside, inLine, runOutside, step } from '../../support/outside.ts';

const anything = { type: ['object', 'array', 'string', 'number', 'boolean', 'null'] };

const codeStep = (more = {}) =>
  step('code', {
    source: '$outer_context.source',
    runtime_profile: 'python-safe-v1',
    input_schema: { type: 'object' },
    output_schema: anything,
    ...more,
  });

async function ran(source: string, more = {}, app = testApp()) {
  const input = JSON.stringify({ source, value: true });
  return (await runOutside(inLine(codeStep(more)), { app, trust: false, run: { input } })).row(1);
}

test.for<[string, boolean]>([
  ['def run(inputs): return 1', true],
  ['def run(\r\n    inputs: dict[str, int],  # given\r\n) -> dict:\r\n    pass', true],
  ['"""\ndef run(other):\n"""\ndef run(inputs):\n    def run(x): pass', true],
  ['@cache\ndef helper(): pass\ndef run(inputs): return "("\ndef run_all(): pass', true],
  ['@wrap(\n  1,\n)\n# why\n\ndef run(inputs): pass', false],
  ['async def run(inputs): pass', false],
  ['def run(inputs=None): pass', false],
  ['def run(inputs: dict, more): pass', false],
  ['def run(inputs): pass\ndef run(inputs): pass', false],
  ['if True:\n    def run(inputs): pass', false],
])('%j has an entry point: %s', ([source, expected]) => {
  expect(hasEntryPoint(source)).toBe(expected);
});

test.for([
  { output_schema: {} },
  { output_schema: { type: 'string', items: { type: 'string' } } },
  { output_schema: { type: 'object', required: ['a'] } },
  { output_schema: { type: 'array', items: { type: 'object', properties: { a: { type: 'text' } } } } },
  { input_schema: { type: 'array' } },
  { input_schema: { type: 'object', properties: { a: anything }, required: ['a'] } },
  { input_schema: { type: 'object', additionalProperties: false }, input_mapping: { a: '$history' } },
  { source: "'def run(inputs): pass'" },
])('%j is invalid', (config) => {
  expect(validateChain(inLine(codeStep(config))).faults).toHaveLength(1);
});

test.for<[string, string, RegExp, object?]>([
  ['return {1, 2}', 'invalid_output', /not JSON/],
  ['return [{1: 2}]', 'invalid_output', /key 1/],
  ['return float("nan")', 'invalid_output', /not JSON/],
  ['return "я" * 5', 'invalid_output', /more than 11 bytes/, { max_output_bytes: 11 }],
  ['return "a" * 10 ** 9', 'failed', /MemoryError/],
  ['import statistics', 'failed', /subset of Python.*statistics/],
  ['pass\nclass Row: pass', 'failed', /subset of Python.*class/],
  ['raise TimeoutError("mine")', 'failed', /mine.*code\.py:2/],
  ['return 7 ** 50_000_000 % 10', 'timed_out', /timed out/, { timeout_seconds: 0.1 }],
  [
    'return 1 +',
    'invalid_source',
    /not valid Python/,
    { input_mapping: { a: '$outer_context' }, max_input_bytes: 1 },
  ],
  [
    'return 1',
    'invalid_input',
    /number/,
    {
      input_mapping: { a: '$outer_context.value' },
      input_schema: { type: 'object', properties: { a: { type: 'number' } } },
    },
  ],
])('%j ends as %s', async ([body, status, words, config]) => {
  expect(await ran(`def run(inputs):\n    ${body}\n`, config)).toMatchObject({
    result_data: { status, output: null },
    error_message: expect.stringMatching(words),
  });
});

test('a tuple is a list, a long number keeps its digits, and the source is not the main script', async () => {
  const source = 'def run(inputs):\n    return ("ё", 2 ** 70)\nif __name__ == "__main__":\n    print("main")';
  expect(await ran(source)).toMatchObject({
    result: '["ё",1180591620717411303424]',
    result_data: { stdout: '' },
  });
});

test('a sandbox that cannot start blocks the run, and nothing runs in its place', async () => {
  const app = Object.assign(testApp(), { startSandbox: () => Promise.reject(new Error('No such build.')) });
  expect(await checkOutside(inLine(codeStep()), { app })).toMatchObject({
    codes: ['sandbox-cannot-start'],
    absent: { codeProfiles: ['python-safe-v1'] },
  });
  expect((await ran('def run(inputs): return 1', {}, app)).result_data.status).toBe('runtime_unavailable');
});
