import { describe, expect, test } from 'vitest';
import { TimedOut } from '../../../src/main/engine/errors.ts';
import { calculate } from '../../../src/main/engine/python/calculator.ts';
import { conditionDialect, expressionHolds } from '../../../src/main/engine/python/condition.ts';
import { LeftOut, PythonError } from '../../../src/main/engine/python/errors.ts';
import { evaluate } from '../../../src/main/engine/python/expression/evaluate.ts';
import { reviewExpression } from '../../../src/main/engine/python/expression/review.ts';
import { repr } from '../../../src/main/engine/python/expression/values.ts';

const dialect = conditionDialect({ name: 'Ёж', tags: ['a', 'b'], n: 7, none: null, items: 0, _x: 1 });

test.each([
  ['-2 ** 2, 2 ** 3 ** 2, 2 ** -1, 1 + 2 * 3 << 1 | 1', '(-4, 512, 0.5, 15)'],
  ['-7 // 2, -7 % 3, 7 % -3, -7.5 // 2, 4 / 2, True + True', '(-4, 2, -2, -4.0, 2.0, 2)'],
  ['2 ** 64 + 1, 2 ** 53 + 1 == 2.0 ** 53, 10 ** 400 / 10 ** 399', '(18446744073709551617, False, 10.0)'],
  ["1 < v.n <= 7 != 8, '10' < '9', 'ﬁ' < '👍', [1, 2] < [1, 3], '1' == 1", '(True, True, True, True, False)'],
  ["0 or '' or 'x', 1 and [] and 1 / 0, 'a' if v.none is None else 1 / 0", "('x', [], 'a')"],
  ["'👍ok'[0], 'abcde'[::-2], v['tags'][-1], v.tags[5:]", "('👍', 'eca', 'b', [])"],
  ["bool(v.items), v['items'], v.get('none', 1), v.get('x', 1)", '(True, 0, None, 1)'],
  ["{1, 1.0, True}, {'a': 1} == {'a': 1.0}, {1, 2} - {2}, 'n' in v", '({1}, True, {1}, True)'],
  ['[k for k, x in v.items() if x == 7], sum(x * y for x in [1, 2] for y in [3])', "(['n'], 9)"],
  [
    "' a  b c '.split(None, 1), 'a,b'.split(','), 'a\\r\\nb\\n'.splitlines()",
    "(['a', 'b c '], ['a', 'b'], ['a', 'b'])",
  ],
  [
    "\"o'neil mAC\".title(), 'ßΣ'.casefold(), '..a.'.lstrip('.'), '👍a'.find('a')",
    `("O'Neil Mac", 'ssσ', 'a.', 1)`,
  ],
  [
    "'ab'.replace('', '-', 2), 'ab'.endswith(('x', 'b')), '²'.isdigit(), ''.isalpha()",
    "('-a-b', True, True, False)",
  ],
  [
    "int(' -1_0 '), int('٤٢'), int(-3.7), float('1e3'), max(1, 2.5), min('ba')",
    "(-10, 42, -3, 1000.0, 2.5, 'a')",
  ],
  ["r'\\n' 'a\\x41' '''b'''  # a comment", "'\\\\naAb'"],
  ["v.name = 'only this'", "'only this'"],
])('%s is %s', (source, expected) => {
  expect(repr(evaluate(source, dialect))).toBe(expected);
});

test.each([
  '',
  'The answer is good',
  'true',
  'round(1)',
  'any([1])',
  "v['x']",
  'v.tags[2]',
  'v._x',
  'v.constructor',
  'v.name.format',
  'v.name.nope()',
  '1 / 0',
  "'1' > 0",
  "'10' % 2",
  "int('8.5')",
  'max([])',
  '007',
  '(lambda: 1)',
  '(x := 1)',
  '{x for x in v}',
  "'a' * 100001",
  '1 ** 4000001',
  "[x for x in 'a' * 10001]",
  '1 <\n2',
  '10.0 ** 400',
  '{[1]}',
])('the error in %j makes the whole condition false, under not too', (source) => {
  expect([expressionHolds(source, dialect), expressionHolds(`not ${source}`, dialect)]).toEqual([
    false,
    false,
  ]);
});

test.each([
  "f'{v}'",
  "'%s' % 1",
  'max(v.tags, key=len)',
  'v.name.zfill(3)',
  "v.pop('n')",
  'v.n is 7',
  '[*v]',
  "b'a'",
  "int('f', 16)",
])('%s is valid Python that is left out: it is named beforehand, and never false', (source) => {
  expect(reviewExpression(source, dialect).map(({ kind }) => kind)).toEqual(['left-out']);
  expect(() => expressionHolds(source, dialect)).toThrow(LeftOut);
});

test.each([
  '4000000 ** 4000000',
  "('a' * 100000).replace('a', 'a' * 100000)",
  'str([[0] * 100000] * 100000)',
  '[b for a in [[[0] * 100000]] for b in [a + a] * 5000]',
])('%s is refused before it uses up the memory', (source) => {
  expect(() => expressionHolds(source, dialect)).toThrow('too large');
});

test('an expression is stopped at its time limit', () => {
  const slow = "[len(('a' * 99999).title()[::-1]) for x in 'a' * 9999]";
  expect(() => expressionHolds(slow, { ...dialect, seconds: 0.01 })).toThrow(TimedOut);
});

describe('the calculator', () => {
  test.each([
    ['2 ** 100', '1267650600228229401496703205376'],
    ['4 / 2', '2.0'],
    ['2 ^ 3', '1'],
    ['1 / 100000', '1e-05'],
    ['round(2.5) + round(3.5)', '6'],
    ['round(2.675, 2)', '2.67'],
    ['round(1250, -2)', '1200'],
    ['floor(-pi) + ceil(e) + sqrt(16)', '3.0'],
    ['log(8, 2)', '3.0'],
    ['0 <= rand() < 1 and randint(1) == 0', 'True'],
  ])('%s is %s', (source, expected) => expect(calculate(source)).toBe(expected));

  test.each(['sqrt(-1)', 'log(0)', 'exp(1000)', '1,5 + 2', 'max([1])', "len('a')", 'value', '5 +'])(
    '%s fails',
    (source) => {
      expect(() => calculate(source)).toThrow(PythonError);
    },
  );
});
