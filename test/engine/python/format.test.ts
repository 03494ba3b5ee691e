import { expect, test } from 'vitest';
import { LeftOut, PythonError } from '../../../src/main/engine/python/errors.ts';
import {
  fillTemplate,
  templateFault,
  templateNames,
  UnknownName,
} from '../../../src/main/engine/python/format.ts';

test.each<[string, any, string]>([
  ['{{{input}}} {{input}}', '{input}', '{{input}} {input}'],
  ['{input[user][0]}', { user: '👍ok' }, '👍'],
  ['{input!r:>6}', 'a', "   'a'"],
  ['{input:*^6.2}', 'Пермь', '**Пе**'],
  ['{input:.2f}', 0.125, '0.12'],
  ['{input:.2f}', 2.675, '2.67'],
  ['{input:.0f}', -0.4, '-0'],
  ['{input:+,.1f}', 1234567.25, '+1,234,567.2'],
  ['{input:08,d}', -1234, '-001,234'],
  ['{input:.1%}', 0.256, '25.6%'],
  ['{input:.2e}', 99_950.5, '1.00e+05'],
  ['{input:.3}', 1234.5, '1.23e+03'],
  ['{input:.3}', 0.99999, '1.0'],
  ['{input:3}|{input}', true, '  1|True'],
])('%s of %j is %s', (template, input, expected) => {
  expect(fillTemplate(template, { input })).toBe(expected);
});

test.each([
  '{}',
  '{0}',
  '{ input }',
  '{input',
  'a }',
  '{"a": {input}}',
  '{input.key}',
  '{input!x}',
  '{input:q}',
])('%s is at fault whatever the value', (template) =>
  expect(templateFault(template, ['input'])).toBeInstanceOf(PythonError),
);

test.each<[string, any]>([
  ['{input[-1]}', [1]],
  ['{input[0]}', { 0: 'digits are a position' }],
  ['{input[constructor]}', {}],
  ['{input:d}', 2.5],
  ['{input:.2f}', '2.5'],
  ['{input:>5}', null],
])('%s fails on %j', (template, input) => {
  expect(templateFault(template, ['input'])).toBeUndefined();
  expect(() => fillTemplate(template, { input })).toThrow(PythonError);
});

test('the fault furthest to the left is the one that counts', () => {
  expect(templateFault('{"a": 1} }', [])).toBeInstanceOf(UnknownName);
  expect(templateFault('} {"a": 1}', [])).not.toBeInstanceOf(UnknownName);
  expect(templateNames('{a} {b[0]:>3} {a} { {c}')).toEqual(['a', 'b']);
});

test.each(['{input:x}', '{input!a}', '{input:{input}}', '{input:999999999}'])(
  '%s is left out',
  (template) => {
    expect(templateFault(template, ['input'])).toBeInstanceOf(LeftOut);
  },
);
