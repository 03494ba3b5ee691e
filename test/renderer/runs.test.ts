import { expect, test } from 'vitest';
import { timeAxis } from '../../src/renderer/screens/run/time-axis.ts';
import { plainPreview } from '../../src/renderer/screens/runs/preview.ts';

test('the timeline keeps overlaps and leaves out the time in which nothing ran', () => {
  const axis = timeAxis([
    [9000, 9050],
    [100, 200],
    [150, 300],
  ]);
  expect(axis.length).toBe(250);
  expect([100, 150, 300, 9000, 9050].map(axis.offsetOf)).toEqual([0, 50, 200, 200, 250]);
  expect(timeAxis([]).length).toBe(0);
});

test.each([
  ['## Verdict **Renew** it', 'Verdict Renew it'],
  ['| Clause | Risk | | --- | --- | | 4.2 | high |', 'Clause Risk 4.2 high'],
  ['{ "net": 1200, "tags": [ "a" ] }', 'net: 1200, tags: a'],
  ['[1] says that C# is 2 * 3', '[1] says that C# is 2 * 3'],
])('a list shows %s without its markup', (preview, plain) => {
  expect(plainPreview(preview)).toBe(plain);
});
