import { expect, test } from 'vitest';
import { isTruthy, pythonText, resultText, strip } from '../../../src/main/engine/python/text.ts';

test.each<[any, string, string]>([
  ['as it is', 'as it is', 'as it is'],
  [null, 'null', 'None'],
  [0.0001, '0.0001', '0.0001'],
  [0.00001, '1e-05', '1e-05'],
  [1e16, '1e+16', '1e+16'],
  [-Infinity, '-Infinity', '-inf'],
  [[1, 'Пермь', NaN], '[1, "Пермь", NaN]', "[1, 'Пермь', nan]"],
  [{ k: true, o: {} }, '{"k": true, "o": {}}', "{'k': True, 'o': {}}"],
  [["it's", `'"`], `["it's", "'\\""]`, `["it's", '\\'"']`],
  [['\n\u00a0\u200b👍'], '["\\n\u00a0\u200b👍"]', "['\\n\\xa0\\u200b👍']"],
])('%j reads %s as a result and %s in Python', (value, result, python) => {
  expect([resultText(value), pythonText(value)]).toEqual([result, python]);
});

test('only what is null, zero or empty is false', () => {
  expect([null, false, 0, '', [], {}].filter(isTruthy)).toEqual([]);
  expect(['false', '0', ' ', [0], NaN].every(isTruthy)).toBe(true);
});

test("trimming follows Python's idea of white space", () => {
  expect(strip('\x1c\x85 a\ufeff\n')).toBe('a\ufeff');
});
