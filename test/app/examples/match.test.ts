import { expect, test } from 'vitest';
import {
  expectationMetBy,
  fieldDifferences,
  refuseUnusable,
  usualMatch,
} from '../../../src/main/app/examples/match.ts';

const agree = (expected: unknown, found: unknown) =>
  fieldDifferences(JSON.stringify({ value: expected }), JSON.stringify({ value: found, other: 1 }))!
    .length === 0;

test.each([
  ['1 500,50 ₽', 1500.5],
  ['1 500 руб.', '₽1500'],
  ['2.5 million', 2_500_000],
  ['01.03.2027', '2027-03-01'],
  ['1 марта 2027 г.', '2027-03-01'],
  ['да', true],
  [' ООО  «Ёлка»', 'ооо «елка»'],
  ['rent; term', ['Term', 'Rent']],
  [[{ sum: '5' }], [{ sum: 5, note: 'more' }]],
  [{ name: 'Acme' }, { name: 'ACME', city: 'Kazan' }],
  [null, undefined],
])('%j agrees with %j', (expected, found) => expect(agree(expected, found)).toBe(true));

test.each([
  ['1 500', 15_000],
  ['$5', '€5'],
  ['00417', 417],
  ['01.03.2027', '2027-01-03'],
  [false, 'perhaps'],
  [false, undefined],
  [0, null],
  [
    ['a', 'a'],
    ['a', 'b'],
  ],
  [['a'], ['a', 'b']],
  [null, { name: 'Acme' }],
])('%j does not agree with %j', (expected, found) => expect(agree(expected, found)).toBe(false));

test('the way of judging suits what is expected, and one that could never fail is refused', () => {
  expect(['yes', '```json\n{"a": 1}\n```', 'long '.repeat(30)].map(usualMatch)).toEqual([
    'equals',
    'fields',
    'judge',
  ]);
  expect(() => refuseUnusable('', 'contains')).toThrow('needs an expected answer');
  expect(() => refuseUnusable('{}', 'fields')).toThrow('at least one field');
  expect(() => refuseUnusable('(a', 'regex')).toThrow('not a regular expression');
});

test('accepting an answer expects only the fields that were expected before', () => {
  const answer = '{"sum": 7, "buyer": {"name": "Acme"}, "remark": "Worded anew each time"}';
  const expected = expectationMetBy(
    { match: 'fields', expected: '{"sum": 5, "buyer": null, "due": 1}' },
    answer,
  )!;
  expect(JSON.parse(expected)).toEqual({ sum: 7, 'buyer.name': 'Acme', due: null });
  expect(fieldDifferences(expected, answer)).toEqual([]);
});
