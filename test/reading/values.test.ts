import { expect, test } from 'vitest';
import { readDate } from '../../src/main/reading/dates.ts';
import { readNumber } from '../../src/main/reading/numbers.ts';

test.each([
  ...[
    '1,940,000',
    '1 940 000',
    '1\u00a0940\u00a0000',
    '1.940.000',
    '$1.94 million',
    '1,94 млн',
    '€1.94m',
    '1 940 тыс. руб.',
  ].map((text) => [text, 1_940_000]),
  ...['(312)', '-312', '−312', '$(312)', '($312)', '-$312'].map((text) => [text, -312]),
  ...['1,250.5', '1.250,5', '1 250,50 ₽', '+1250.5'].map((text) => [text, 1250.5]),
  ['1,940', 1940],
  ['0,125', 0.125],
  ['0', 0],
])('%s is the number %d', (text, value) => expect(readNumber(text)?.value).toBe(value));

test('a number keeps its unit and its decimal places', () => {
  expect(readNumber('11,40 %')).toEqual({ value: 11.4, decimals: 2, percent: true });
  expect(readNumber('$5.10')).toEqual({ value: 5.1, decimals: 2, percent: false, currency: '$' });
});

test.each([
  '',
  '00417',
  '+79161234567',
  '40702810900000012345',
  '1.2.3',
  '5-7',
  '12 ships',
  '3M',
  '1.',
  '=1+1',
  '8,417 млн',
])('"%s" is not one number', (text) => expect(readNumber(text)).toBeUndefined());

test.each([
  '1 March 2027',
  'March 1st, 2027',
  'Mar. 1, 2027',
  '1-Mar-2027',
  '01.03.2027',
  '01.03.27',
  '2027-03-01',
  '1 марта 2027 г.',
  '«01» марта 2027 года',
])('%s is a date', (text) => expect(readDate(text)).toBe('2027-03-01'));

test('a date with slashes is read only where it can mean one day', () => {
  expect(['3/25/2027', '25/3/2027', '03/04/2027'].map(readDate)).toEqual([
    '2027-03-25',
    '2027-03-25',
    undefined,
  ]);
});

test.each(['31.02.2027', '2027-13-01', 'March 2027', '1.2.10', 'by 1 March 2027'])(
  '"%s" is not one date',
  (text) => expect(readDate(text)).toBeUndefined(),
);
