import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { choosePassages } from '../../src/main/reading/passages.ts';
import { characters, paged, plain, tabled } from './documents.ts';

const filler = 'The river runs past the quiet town.\n'.repeat(4);
const facts = [
  'Both leases were terminated.',
  'Причина снижения выручки.',
  'Учёт ведётся ежедневно.',
  'График поставок.',
  'Purchases of property and equipment 310',
];
const report = paged([filler, ...facts.map((fact) => filler + fact), filler]);

test.each([
  ['Lease termination?', [2]],
  ['Выручка?', [3]],
  ['учет', [4]],
  ['поставки', [5]],
  ['What was capex?', [6]],
  ['nothing matches, so the start is sent', [1]],
])('%s', (query, pages) => {
  expect(choosePassages([report], query, 280, characters).files).toEqual([{ name: 'report.pdf', pages }]);
});

test("passages are in the files' order, each under its file and page", () => {
  const { text } = choosePassages(
    [report, plain('The lease of the mill.')],
    'lease of the mill, выручка',
    520,
    characters,
  );
  expect(text.match(/^===.*/gm)).toEqual([
    '=== report.pdf, page 2 ===',
    '=== report.pdf, page 3 ===',
    '=== note.txt ===',
  ]);
});

test('a passage from a table has its first row', () => {
  const rows = Array.from({ length: 200 }, (_, row) => `${row === 150 ? 'Riga' : 'Oslo'} | ${row}`);
  expect(choosePassages([tabled(['Shop | Ovens', ...rows])], 'Riga', 200, characters).text).toMatch(
    /^=== table.csv ===\nShop \| Ovens\n.*Riga \| 150/s,
  );
});

test('passages keep within the budget, and are the whole text where it allows', async () => {
  const page = fc
    .array(fc.constantFrom('rye ', 'мука. ', '\n', '🥖'.repeat(90)), { maxLength: 60, size: 'max' })
    .map((pieces) => pieces.join(''));
  await fc.assert(
    fc.property(fc.array(page), fc.nat(3000), (pages, budget) => {
      const file = paged(pages);
      const { text } = choosePassages([file], 'rye', budget, characters);
      expect(text.length).toBeLessThanOrEqual(budget);
      expect(text.isWellFormed()).toBe(true);
      const { excerpts } = choosePassages([file], 'rye', Infinity, characters);
      expect(excerpts.map(({ start, end }) => file.text.slice(start, end)).join('')).toBe(file.text);
    }),
  );
});
