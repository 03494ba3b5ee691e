import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findJson } from '../../../src/main/engine/prompts/find-json.ts';
import { oneLineJson } from '../../../src/main/engine/prompts/one-line-json.ts';

test.each([
  [' 42\n', 42],
  ['null', null],
  ['{"run": "```npm test```"}', { run: '```npm test```' }],
  ['See {this}:\n```json\n"text"\n```\n```[2]```', 'text'],
  ['```json\n{"open": true}', { open: true }],
  ['Sure [ {"a": "}"} done', { a: '}' }],
  ['List: [{"n": 1}, {"n": 2}].', [{ n: 1 }, { n: 2 }]],
])('finds the JSON in %j', (reply, value) => expect(findJson(reply)?.value).toEqual(value));

test.each([
  '',
  'none',
  "{'a': 1}",
  '[1,]',
  '{"a": NaN}',
  '{"a": 1} or {"a": 2}',
  '['.repeat(5000) + ']'.repeat(5000),
])('mends nothing in reply %#', (reply) => expect(findJson(reply)).toBeUndefined());

test('one line keeps the order of keys and the digits of long numbers', () => {
  expect(oneLineJson('{"2025":1.50,\n"2024":[12345678901234567890,"\\u044f"],"2025":2.50}')).toBe(
    '{"2025": 2.5, "2024": [12345678901234567890, "я"]}',
  );
});

test('any value survives being found and put on one line', async () => {
  await fc.assert(
    fc.property(fc.json(), (text) => {
      const found = findJson(JSON.stringify(JSON.parse(text), null, 2))!;
      expect(JSON.parse(oneLineJson(found.source))).toEqual(found.value);
    }),
  );
});
