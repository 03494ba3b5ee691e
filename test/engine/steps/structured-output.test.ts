import { expect, test } from 'vitest';
import { runTestChain } from '../../support/run-chain.ts';
import { stepFindings } from '../../support/step-findings.ts';

const output_schema = { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] };
const extract = (config = {}) => [
  {
    number: 1,
    title: 'Count',
    step_type: 'structured_output',
    step_config: { output_schema, input_source: '$outer_context', ...config },
  },
];

test('gives the value and one line of JSON, from a request without the system prompt', async () => {
  const { row, history, requests } = await runTestChain(extract(), {
    language: 'ru',
    input: 'Три кота',
    systemPrompt: 'SYSTEM',
    files: [{ name: 'a.txt', text: 'FILE' }],
    reply: () => 'Вот:\n```json\n{"n":3,"7":"коты"}\n```',
  });
  expect(row(1).result_data).toEqual({ n: 3, 7: 'коты' });
  expect(history).toEqual(['Шаг 1. Count [СТРУКТУРИРОВАННЫЙ ВЫВОД]\nРезультат: {"n": 3, "7": "коты"}\n']);
  expect(requests[0]!.text).toMatch(/Три кота.*FILE.*Count.*"required"/s);
  expect(requests[0]!.text).not.toContain('SYSTEM');
  expect(requests[0]!.outputSchema?.schema).toEqual(output_schema);
});

test('another source brings no files', async () => {
  const files = [{ name: 'a.txt', text: 'FILE' }];
  const { requests } = await runTestChain(extract({ input_source: '$memory.none' }), {
    files,
    reply: () => '{"n": 0}',
  });
  expect(requests[0]!.text).toContain('\nnull\n');
  expect(requests[0]!.text).not.toContain('FILE');
});

test('an unusable reply is sent back once, with what is wrong', async () => {
  const repaired = await runTestChain(extract(), {
    reply: ({ index }) => (index ? '{"n": 5}' : '{"n": "5"}'),
  });
  expect(repaired.answer).toBe('{"n": 5}');
  expect(repaired.requests[1]!.text).toMatch(/\{"n": "5"\}.*\/n must be integer/s);

  const hopeless = await runTestChain(extract(), { reply: () => 'No idea.' });
  expect(hopeless.requests).toHaveLength(2);
  expect(hopeless.row(1).error_message).toContain('no valid JSON');
});

test('a bad schema blocks preflight, and fails a forced run before any request', async () => {
  const chain = extract({ output_schema: { $ref: 'other.json' } });
  expect(await stepFindings(extract())).toEqual([]);
  expect(await stepFindings(chain)).toEqual(['output-schema-invalid']);
  expect(await runTestChain(chain)).toMatchObject({ status: 'failed', requests: [] });
});

const numbers = { type: 'array', items: { type: 'integer' } };

test.each([
  ['```json\n{"n": 3, "code": "```js\\n{}\\n```"}\n```', output_schema, { n: 3, code: '```js\n{}\n```' }],
  ['Here: {"n": 3, "code": "```{}```"} Done.', output_schema, { n: 3, code: '```{}```' }],
  ['As [1] says, {"n": 3}, where {a} is free.', output_schema, { n: 3 }],
  ['For {"type": "object"} I give {"n": 3}. Again: {"n":3}', output_schema, { n: 3 }],
  ['```json\n{"note": 1}\n```\nThen:\n```json\n{"n": 3}\n```', output_schema, { n: 3 }],
  ['- [ ] See [1]: [3, 4] [2]', numbers, [3, 4]],
  ['It is [7].', numbers, [7]],
  ['```json\n"run ```ls```"\n```', { type: 'string' }, 'run ```ls```'],
])('takes the value that fits from %j', async (text, schema, value) => {
  const { row, requests } = await runTestChain(extract({ output_schema: schema }), { reply: () => text });
  expect(row(1).result_data).toEqual(value);
  expect(requests).toHaveLength(1);
});

test.each([
  ['{"n": 1} or {"n": 2}', output_schema],
  ['{"all": [{"n": 1},]}', output_schema],
  ['{"all": [{"n": 1}, {"n"', output_schema],
  ['See [1]: ["three"]', numbers],
  ['{a'.repeat(50_000), output_schema],
])('guesses nothing from reply %#', async (text, schema) => {
  const { status } = await runTestChain(extract({ output_schema: schema }), { reply: () => text });
  expect(status).toBe('failed');
});
