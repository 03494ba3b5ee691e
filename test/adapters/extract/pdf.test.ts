import { expect, it } from 'vitest';
import { extract } from '../../../src/main/adapters/extract/index.ts';
import { pdfOf, print, scanOf, type TestPage } from '../../support/pdf.ts';
import { read, textOf } from './support.ts';

const linesOf = async (page: TestPage): Promise<string[]> =>
  (await textOf(pdfOf([page]))).split('\n').slice(1).filter(Boolean);
const collapsed = (line: string): string => line.trim().replace(/ +/g, ' ');

it('keeps each figure in its row and under its heading, whatever the order of drawing', async () => {
  const columns = [
    print(300, 20, 'Paid in') + print(300, 50, '75.00'),
    print(20, 20, 'Item') + print(20, 35, 'Rent') + print(20, 50, 'Refund'),
    print(200, 20, 'Paid out') + print(200, 35, '75.00'),
  ];
  const [header = '', rent = '', refund = ''] = await linesOf({ draws: columns.join('') });
  expect([header, rent, refund].map(collapsed)).toEqual([
    'Item Paid out Paid in',
    'Rent 75.00',
    'Refund 75.00',
  ]);
  expect(rent.indexOf('75.00')).toBe(header.indexOf('Paid out'));
  expect(refund.indexOf('75.00')).toBe(header.indexOf('Paid in'));
});

it('reads columns of prose one after the other', async () => {
  const left = [
    'The tenant shall keep the premises in',
    'good repair and shall allow the owner',
    'to enter them upon a written notice.',
  ];
  const right = [
    'The owner shall insure the building and',
    'shall pay the rates that fall due during',
    'the whole term of the present lease.',
  ];
  const draws = left.map(
    (line, row) => print(20, 20 + 12 * row, line) + print(220, 20 + 12 * row, right[row] ?? ''),
  );
  expect(await linesOf({ draws: draws.join('') })).toEqual([...left, ...right]);
});

it('tells columns by their sentences where lines begin with capitals, and keeps a table above them whole', async () => {
  const left = [
    'Die Parteien handeln fair. Der Mieter',
    'Zahlt die Miete bald. Die Kaution ist',
    'Drei Monatsmieten hoch. Der Raum',
  ];
  const right = [
    'Bleibt im Eigentum. Eine Teilung der',
    'Wohnung ist verboten. Die Frist ist',
    'Ein Monat lang. Gerichtsstand Bonn',
  ];
  const column = (x: number, lines: string[]) =>
    lines.map((line, row) => print(x, 40 + 12 * row, line)).join('');
  const draws = print(20, 20, 'Miete') + print(300, 20, '1200') + column(20, left) + column(220, right);
  expect((await linesOf({ draws })).map(collapsed)).toEqual(['Miete 1200', ...left, ...right]);
});

it.each([
  ['a ticked box of a symbol font', print(20, 20, 'x').replace('/F', '/W') + print(30, 20, 'Yes'), '☒ Yes'],
  ['a spaced-out heading', 'BT /F 10 Tf 20 280 Td [(L) -250 (E) -250 (A) -250 (S) -250 (E)] TJ ET', 'LEASE'],
  ['two numbers in tight cells', print(20, 20, '1 200') + print(48, 20, '3 400'), '1 200  3 400'],
  ['a raised digit', print(20, 20, '10') + print(31.2, 16, '5', 7), '10^5'],
  ['a struck value', `${print(20, 20, '60 30 days')}20 283 m 31 283 l S`, '~~60~~ 30 days'],
  ['an underlined value', `${print(20, 20, '60 days')}20 278 m 31 278 l S`, '60 days'],
  [
    'text printed twice to look bold',
    print(20, 20, 'Total 1100') + print(20.3, 20, 'Total 1100'),
    'Total 1100',
  ],
])('does not change %s', async (_what, draws, line) => {
  expect(await linesOf({ draws })).toEqual([line]);
});

it("puts a form's values and ticks beside their labels", async () => {
  const fields = [
    '<< /Subtype /Widget /FT /Btn /T (b) /V /Yes /AS /Yes /AP << /N << /Yes 3 0 R >> >> /Rect [100 247 110 259] >>',
    '<< /Subtype /Widget /FT /Tx /T (a) /V (Ada Byron) /Rect [100 277 200 289] >>',
  ];
  const lines = await linesOf({
    draws: print(20, 20, 'Name') + print(20, 50, 'Resident'),
    entries: `/Annots [${fields.join(' ')}]`,
  });
  expect(lines.map(collapsed)).toEqual(['Name Ada Byron', 'Resident ☒']);
});

it('gives each page its place and printed number, and marks the scans', async () => {
  const pages = [
    { draws: print(20, 20, '--- page 2 ---') },
    {},
    { picture: scanOf([]), draws: print(20, 290, 'Signed') },
  ];
  const { text, places } = await read(
    pdfOf(pages, '/PageLabels << /Nums [0 << /S /r >> 1 << /S /D /St 2 >>] >>'),
  );
  expect(
    places.map(({ page, label, unread, start, end }) => [page, label, unread, text.slice(start, end).trim()]),
  ).toEqual([
    [1, 'i', undefined, '--- page 1 ---\n--- page 2 ---'],
    [2, undefined, undefined, '--- page 2 ---'],
    [3, undefined, true, '--- page 3 ---\nSigned'],
  ]);
});

it('gives the same text when threads share the pages', async () => {
  const padding = `%${'-'.repeat(6000)}\n`;
  const bytes = pdfOf(
    Array.from({ length: 41 }, (_, index) => ({ draws: padding + print(20, 20, `Clause ${index}`) })),
  );
  const shared = await extract({ name: 'long.pdf', bytes });
  expect(shared.places).toHaveLength(41);
  expect(shared).toEqual(await read(bytes));
});
