import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson, rewriteJson, stringifyJson } from '../../src/main/chain/json-text.ts';
import { RepriseError } from '../../src/main/messages/errors/index.ts';

test("Python's bare words are numbers outside strings and text inside them, both ways", () => {
  const text = '{"a":[NaN,Infinity,-Infinity],"b":"NaN \\" Infinity 7.7701234567e-301"}';
  expect(parseJson(`\uFEFF${text}`)).toEqual({
    a: [NaN, Infinity, -Infinity],
    b: 'NaN " Infinity 7.7701234567e-301',
  });
  expect(stringifyJson(parseJson(text))).toBe(text);
});

test.for([
  ['{\n  "a": NaN,\n  "b": tru\n}', 'line 3, column 8'],
  ['{"a": 1,\r\n}', 'line 2, column 1'],
  ["{'a': 1}", 'line 1, column 2'],
  ['  ', 'empty'],
  ['['.repeat(100_000), 'levels deep'],
])('bad JSON is explained (%#)', ([text, words]) => {
  expect(() => parseJson(text!)).toThrow(words);
});

test('an edit keeps the digits of a number too large for JavaScript', () => {
  const text = '{"id": 12345678901234567891, "name": "old"}';
  expect(rewriteJson(text, { ...(parseJson(text) as object), name: 'new' })).toContain(
    '12345678901234567891',
  );
});

test('any text either parses or is refused with an explanation', async () => {
  const pieces = fc.constantFrom(
    '{',
    '}',
    '[',
    ']',
    '"',
    '\\',
    ',',
    ':',
    'NaN',
    '-Infinity',
    '1',
    'a',
    ' ',
    '\n',
  );
  await fc.assert(
    fc.property(fc.string({ unit: pieces }), (text) => {
      try {
        expect(parseJson(stringifyJson(parseJson(text)))).toEqual(parseJson(text));
      } catch (error) {
        expect(error).toBeInstanceOf(RepriseError);
      }
    }),
    { numRuns: 2000 },
  );
});
