import { afterAll, expect, test } from 'vitest';
import { createPatternPort } from '../../../src/main/adapters/patterns/index.ts';
import { LeftOut, PythonError } from '../../../src/main/engine/python/errors.ts';
import { translatePattern } from '../../../src/main/engine/python/pattern.ts';

const port = createPatternPort();
const { signal } = new AbortController();
afterAll(() => port.close());

test.each<[string, string, string[]]>([
  ['\\bкот\\b', 'кот котёл кот.', ['кот', 'кот']],
  ['[^\\W\\d]+', 'дом12_a', ['дом', '_a']],
  ['(?a)\\w+', 'дом ab', ['ab']],
  ['(?ai)[a-cя]', 'BяЯ', ['B', 'я']],
  ['(?im)^итог.*$', 'ИТОГ\rx\nитог', ['ИТОГ\rx', 'итог']],
  ['\\w$', 'a\nb\n', ['b']],
  ['\\w\\Z', 'a\nb\n', []],
  ['(?x) \\d \\  [ #]  # a comment', '1 #', ['1 #']],
  ['(?P<w>\\w)(?#again)(?P=w)\\1', 'aaa bb', ['aaa']],
  ['a{,2}{x}]\\"\\:', 'aaa{x}]":', ['aa{x}]":']],
  ['[]&&-]+', 'a]&-', [']&-']],
  ['\\x41\\101\\u0410\\U0001F44D', 'AAА👍', ['AAА👍']],
  ['|a', 'a', ['', 'a', '']],
  ['\\B', '👍', ['', '']],
])('%s in %j finds %j', async (pattern, text, expected) => {
  const matches = await port.findAll(translatePattern(pattern), text, signal);
  expect(matches.map(([whole]) => whole)).toEqual(expected);
});

test.each([
  '(',
  ')',
  '[a',
  '[z-a]',
  '[\\d-a]',
  '*a',
  'a**',
  '^*',
  'a{2,1}',
  '\\',
  '\\p{L}',
  '(a\\1)',
  'a(?i)',
  '(?<n>a)',
])('%s does not compile', (pattern) => expect(() => translatePattern(pattern)).toThrow(PythonError));

test.each(['(?i:a)', '(?>a)', 'a++', '(a)(?(1)b)', '\\N{DASH}'])('%s is left out', (pattern) => {
  expect(() => translatePattern(pattern)).toThrow(LeftOut);
});

test('a pattern that backtracks without end is stopped, later in a long text, and the one behind it is still answered', async () => {
  const endless = port.test(translatePattern('(a+)+$'), [`${'a'.repeat(50_000)}!`], signal);
  const next = port.test(translatePattern('b'), ['a', 'b'], signal);
  await expect(endless).rejects.toThrow('timed out after 3 s');
  expect(await next).toEqual([false, true]);
});

test('time in which the pattern did not run does not count against it', async () => {
  const quick = translatePattern('b');
  await port.test(quick, ['a'], signal);
  const waiting = port.test(quick, ['b'], signal);
  await new Promise((resolve) => setImmediate(resolve));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2100);
  expect(await waiting).toEqual([true]);
});

test('a cancel stops a match', async () => {
  const cancel = new AbortController();
  const endless = port.test(translatePattern('(a+)+$'), [`${'a'.repeat(64)}!`], cancel.signal);
  setTimeout(() => cancel.abort(), 20);
  await expect(endless).rejects.toThrow('aborted');
});

test('a long list of whole words is matched within the time limit', async () => {
  const keywords = Array.from({ length: 300 }, (_, index) => `\\bслово${index}\\b`).join('|');
  expect(await port.test(translatePattern(`(?i)${keywords}`), ['Слово299.', 'слово2999'], signal)).toEqual([
    true,
    false,
  ]);
});
