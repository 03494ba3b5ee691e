import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findSources } from '../../src/main/reading/sources/index.ts';
import { paged, plain, tabled } from './documents.ts';

const report = paged([
  'Bakery sales were 2,860,000 in all.\nThe mill employs 63 bakers.',
  'Statement of ovens (in thousands)\nOven repairs 7,245 (418)\nFlour bought 125 300\nMargin, % 12.6 11.9',
  'Отчёт о закупках, млн руб.\nЗакупки муки 3 518 2 907\nДоговор заключён «09» июня 2024 г.',
  'Deliveries reached 8,372,455 loaves.\nBalances are at December 31, 2024 and 2023.\nThe buyer must inspect every con-\nsignment within 1.5 days of',
  'its arrival at the depot.\nAccount 40702810900000012345.\n5',
]);
const claimsOf = (answer) => findSources(answer, []).map(({ text }) => text);

describe('claims', () => {
  test.each([
    ['🥖 Sales rose **4.5%** to $1.2bn on 3 May 2024.', ['4.5%', '$1.2bn', '3 May 2024']],
    ['## 2.1 Costs\n3. As step 4 and Note 12 say (pp. 8–9), in 2024 and FY2023 [1].', []],
    ['Form 10-K of 3M, 44-ФЗ, ст. 395, в 1812 году, at 10:30, https://example.com/77', []],
    ['It is "quite fresh bread", and «хлеб стоит 40 рублей».', ['хлеб стоит 40 рублей']],
    ["The baker's 12 ovens and the owners' 3 vans", ['12', '3']],
    ['- 3.1 The fee is £4,800. Call +44 20 7946 0321 or +7 (495) 123-45-67.', ['£4,800']],
    ['Прирост: +1 250 000 руб.', ['1 250 000']],
    ['On page 12, 300 were lost.', ['300']],
    ['| # | Item | Cost | Page |\n|---|---|---|---|\n| 1 | Rye | 2,500 | 7 |', ['2,500']],
    [
      '{"year": 2024, "page": 3, "cost": 2000, "note": "\\u0416\\n\\"all of it sold\\" for 17"}',
      ['2000', 'all of it sold', '17'],
    ],
  ])('of %j', (answer, claims) => expect(claimsOf(answer)).toEqual(claims));

  test('are in order and never overlap, whatever the answer', async () => {
    const piece = fc.constantFrom(
      ...'1|20|300|2024|,|.| |\n|-|$|%|(|)|"|«|»|May|p.|млн|million|word|a b c d|🥖|{|}|:'.split('|'),
    );
    await fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
        let at = 0;
        for (const { start, end, state, sources } of findSources(pieces.join(''), [plain(pieces.join(''))])) {
          expect(start).toBeGreaterThanOrEqual(at);
          expect((at = end)).toBeGreaterThan(start);
          expect(sources.length === 0).toBe(state === 'absent');
        }
      }),
      { numRuns: 1000 },
    );
  });
});

test.each([
  ['Bakery sales were $2.86 million.', 1, '2,860,000'],
  ['Продажи: 2 860 000 (bakery).', 1, '2,860,000'],
  ['There are 63 bakers.', 1, '63'],
  ['Ремонт стоил 7,245 млн.', 2, '7,245'],
  ['Oven repairs were $418,000.', 2, '418'],
  ['Flour bought: 300.', 2, '300'],
  ['The margin was 12,6 %.', 2, '12.6'],
  ['Закупки муки — 2,9 млрд руб.', 3, '2 907'],
  ['Signed on 2024-06-09.', 3, '«09» июня 2024'],
  ['Deliveries were about 8.4 million.', 4, '8,372,455'],
  ['Deliveries were about 8,400,000.', 4, '8,372,455'],
  ['Deliveries:\n- 2024: 8.4 million', 4, '8,372,455'],
  ['| Item | Millions |\n|---|---|\n| Deliveries | 8.37 |', 4, '8,372,455'],
  ['As of 31.12.2023.', 4, 'December 31, 2024'],
  ['“Inspect every consignment within”', 4, 'inspect every con-\nsignment within'],
  ['"The buyer must … every consignment"', 4, 'The buyer must inspect every con-\nsignment'],
  ['"days of its arrival" (p. 5)', 4, 'days of\n\n--- page 5 ---\nits arrival'],
  ['```json\n{"bakerCount": 63}\n```', 1, '63'],
])('%j is found, with its exact range', (answer, page, match) => {
  const [{ state, sources }] = findSources(answer, [report]);
  expect([state, sources[0]?.page, report.text.slice(sources[0]?.start, sources[0]?.end)]).toEqual([
    'found',
    page,
    match,
  ]);
  expect(sources[0].text).toContain(match);
});

test.each([
  'Bakery sales were $2.86 billion.',
  'Bakery sales were 860.',
  'Lawsuits numbered 63.',
  'Deliveries were 8.3 million.',
  'Advertising cost 8.4 million.',
  'The mill employs 63% of bakers.',
  'The depot has 5 accounts.',
  'Account 40702810900000012346.',
  'Signed on 6 September 2024.',
  '"every consignment within 15 days"',
])('%j is absent', (answer) =>
  expect(findSources(answer, [report])).toMatchObject([{ state: 'absent', sources: [] }]),
);

test.each([
  ['Repairs cost 7,245 (p. 2).', 'found'],
  ['Repairs cost 7,245 (pages 1-3).', 'found'],
  ['Repairs cost 7,245 (стр. 4).', 'elsewhere'],
  ['Repairs cost 7,245. (p. 4)', 'elsewhere'],
  ['Loaves come first (p. 4). Repairs cost 7,245.', 'found'],
  ['{"repairs": 7245, "page": 4}', 'elsewhere'],
])('%j is %s', (answer, state) => expect(findSources(answer, [report])[0].state).toBe(state));

test("the words of a sentence's other figures do not hide a match", () => {
  const file = paged(['The mill employs 6 bakers.', 'Ovens, vans, shelves, trays and scales cost 4,812.']);
  const answer = 'Ovens, vans, shelves, trays and scales cost 4,812, and we count 6 bakers.';
  expect(findSources(answer, [file]).map(({ state }) => state)).toEqual(['found', 'found']);
});

test('words choose among matches, and at most five are given', () => {
  const pages = ['Rent', 'Fuel', 'Tax', 'Fees', 'Salt', 'Yeast', 'Wages'].map((item) => `${item} 4,812`);
  const [{ sources }] = findSources('Yeast cost 4,812.', [paged(pages)]);
  expect(sources.map(({ page }) => page)).toEqual([6, 1, 2, 3, 4]);
});

test('the task is a source without a file', () => {
  expect(findSources('The limit is 91,250.', [report], 'Is it over 91,250?')[0].sources).toEqual([
    { file: null, page: null, text: 'Is it over 91,250?', start: 11, end: 17 },
  ]);
});

test("a sheet's source names its row, and the first row gives a column its words", () => {
  const rows = [
    '--- sheet Stock ---',
    'Shop | Ovens',
    ...Array.from({ length: 12 }, (_, shop) => `S${shop} | ${20 + shop}`),
  ];
  const file = tabled(rows);
  file.tables[0].start = rows[0].length + 1;
  file.places = [
    {
      kind: 'sheet',
      label: 'Stock',
      start: 0,
      end: file.text.length,
      rows: rows.map((_, row) => 2 * row + 1),
    },
  ];
  expect(findSources('It has 31 ovens.', [file])[0].sources).toMatchObject([
    { text: 'S11 | 31', place: { label: 'Stock', row: 25 } },
  ]);
});
