import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepPages, pagesOf, readPageList, writePageList } from '../../src/main/reading/pages.ts';
import { cutIntoParts, halvePart } from '../../src/main/reading/parts.ts';
import { characters, paged, plain, tabled } from './documents.ts';

const prose = fc
  .array(fc.constantFrom('rye ', 'мука. ', '\n', '\n\n', '🥖', 'x'.repeat(70), '--- page 3 ---'), {
    maxLength: 60,
    size: 'max',
  })
  .map((pieces) => pieces.join(''));
const files = fc
  .array(
    fc.oneof(
      prose.map((text) => plain(text)),
      fc.array(prose).map((pages) => paged(pages)),
      fc.array(prose).map((rows) => tabled(rows)),
    ),
    { maxLength: 4 },
  )
  .map((documents) => documents.map((document, index) => ({ ...document, name: `file${index}` })));
const heldBy = (parts, file) =>
  parts
    .flatMap(({ excerpts }) => excerpts.filter((excerpt) => excerpt.file === file))
    .map(({ start, end }) => file.text.slice(start, end))
    .join('');

test('parts fit, hold every character once, and name their files', async () => {
  const counters = fc.constantFrom(characters, (text) => Math.ceil(text.length ** 1.1 / 3));
  await fc.assert(
    fc.property(files, fc.integer({ min: 60, max: 900 }), counters, (documents, size, count) => {
      const parts = cutIntoParts(documents, size, count);
      for (const file of documents) expect(heldBy(parts, file)).toBe(file.text);
      for (const part of parts) {
        expect(count(part.text)).toBeLessThanOrEqual(size);
        expect(part.text.isWellFormed()).toBe(true);
        for (const { file, start, end } of part.excerpts) {
          expect(part.text).toContain(`=== ${file.name}`);
          expect(part.text).toContain(file.text.slice(start, end).trimEnd());
        }
      }
    }),
  );
});

test('a page that fits a part is never cut', async () => {
  await fc.assert(
    fc.property(fc.array(prose, { minLength: 1 }), (pages) => {
      const file = paged(pages);
      const size = 40 + Math.max(...file.places.map(({ start, end }) => end - start));
      expect(cutIntoParts([file], size, characters).flatMap((part) => part.files[0].pages)).toEqual(
        pagesOf(file),
      );
    }),
  );
});

test('the halves of a part hold it all, and neither holds much over three quarters', async () => {
  const length = ({ excerpts }) => excerpts.reduce((sum, { start, end }) => sum + end - start, 0);
  await fc.assert(
    fc.property(files, (documents) => {
      const [whole] = cutIntoParts(documents, Infinity, characters);
      fc.pre(whole && length(whole) > 3);
      const halves = halvePart(whole);
      for (const file of documents) expect(heldBy(halves, file)).toBe(file.text);
      for (const half of halves) expect(length(half)).toBeLessThanOrEqual(0.75 * length(whole) + 1);
    }),
  );
});

test('cuts fall between paragraphs before lines, and between words last', () => {
  const cut = (text) => cutIntoParts([plain(text, 'a')], 30, characters).map((part) => part.text.slice(10));
  expect(cut('one two\n\nthree\nfour five six')).toEqual(['one two', 'three\nfour five six']);
  expect(cut('seventeen eighteen nineteen')).toEqual(['seventeen eighteen', 'nineteen']);
});

test('a table that is cut or halved repeats its first row', () => {
  const rows = Array.from({ length: 40 }, (_, row) => `shop ${row} | ${row}`);
  const parts = cutIntoParts([tabled(['Shop | Ovens', ...rows])], 200, characters).flatMap(halvePart);
  expect(new Set(parts.map(({ text }) => text.split('\n')[1]))).toEqual(new Set(['Shop | Ovens']));
  expect(parts.flatMap(({ text }) => text.split('\n').slice(2))).toEqual(rows);
});

test('small files share a part', () => {
  expect(cutIntoParts([paged(['A', 'B']), plain('C')], 200, characters)).toMatchObject([
    {
      text: '=== report.pdf, pages 1-2 ===\n--- page 1 ---\nA\n\n--- page 2 ---\nB\n\n=== note.txt ===\nC',
      files: [
        { name: 'report.pdf', pages: [1, 2] },
        { name: 'note.txt', pages: [] },
      ],
    },
  ]);
});

test('there are no parts without room for a character, and no halves of one', () => {
  expect(cutIntoParts([plain('text')], 5, characters)).toBeUndefined();
  expect(halvePart(cutIntoParts([plain('🥖')], 50, characters)[0])).toBeUndefined();
});

test('chosen pages keep their numbers and their text, even where a page quotes a marker', async () => {
  await fc.assert(
    fc.property(
      fc.array(prose, { minLength: 8 }),
      fc.subarray([1, 2, 3, 4, 5, 6, 7, 8], { minLength: 1 }),
      (pages, chosen) => {
        const file = paged(pages);
        expect(readPageList(writePageList(chosen), pagesOf(file))).toEqual({ pages: chosen });
        const { text, places } = keepPages(file, chosen);
        const wanted = chosen.map((page) => `--- page ${page} ---\n${pages[page - 1]}\n\n`);
        expect(places.map(({ start, end }) => text.slice(start, end))).toEqual(wanted);
        expect(text).toBe(wanted.join(''));
      },
    ),
  );
});

test("a chosen slide's table moves with it", () => {
  const file = paged(['a | b', 'c | d']);
  file.tables = ['a', 'c']
    .map((cell) => file.text.indexOf(`${cell} |`))
    .map((start) => ({ start, end: start + 5 }));
  const { text, tables } = keepPages(file, [2]);
  expect(tables.map(({ start, end }) => text.slice(start, end))).toEqual(['c | d']);
});

test.each([
  ['3, 1–2,2', { pages: [1, 2, 3] }],
  ['2-99999999999', { problem: 'no-such-page', page: 4 }],
  ['0', { problem: 'no-such-page', page: 0 }],
  ...['', '3-1', '1,,2', 'two'].map((list) => [list, { problem: 'not-a-list' }]),
])('the list of pages %j', (list, choice) => expect(readPageList(list, [1, 2, 3])).toEqual(choice));
