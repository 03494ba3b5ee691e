import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitMarkdown } from '../../src/renderer/components/markdown/chunks.ts';

const prose = fc
  .array(
    fc.tuple(
      fc.constantFrom('word ', 'слово', '😀', '\n', '\n\n', '- item\n'),
      fc.integer({ min: 1, max: 9000 }),
    ),
    { maxLength: 12 },
  )
  .map((runs) => runs.map(([piece, times]) => piece.repeat(times)).join(''));

test('a text of ordinary length stays whole', () => {
  const text = 'A paragraph.[^1]\n\n'.repeat(500);
  expect(splitMarkdown(text)).toEqual([text]);
});

test('chunks are small, cut no character in two, and add up to the text', async () => {
  await fc.assert(
    fc.property(prose, (text) => {
      const chunks = splitMarkdown(text);
      return (
        chunks.join('') === text && chunks.every((chunk) => chunk.length <= 32_000 && chunk.isWellFormed())
      );
    }),
  );
});

test('as a reply streams, the chunks before the last stay as they are', () => {
  const text = Array.from(
    { length: 3000 },
    (_, number) => `## Part ${number}\n\nSome words about it.\n\n`,
  ).join('');
  const whole = splitMarkdown(text);
  for (const length of [20_000, 55_555, 100_001]) {
    const settled = splitMarkdown(text.slice(0, length)).slice(0, -1);
    expect(settled.length).toBeGreaterThan(2);
    expect(settled).toEqual(whole.slice(0, settled.length));
  }
});

test.each([
  ['code', '```\n', '# not a heading\n\n'],
  ['a table', '| a | b |\n|---|---|\n', '| 1 | 2 |\n'],
])('%s that is cut is opened again in each chunk', (_, opening, line) => {
  const chunks = splitMarkdown(opening + line.repeat(6000));
  expect(chunks.length).toBeGreaterThan(2);
  expect(chunks.filter((chunk) => !chunk.startsWith(opening))).toEqual([]);
});
