import { expect, it } from 'vitest';
import { codesOf, fixture, read, textOf } from './support.ts';

it('spells dates, percentages and numbers one way in every format', async () => {
  expect(await textOf(fixture('sales.xlsx'))).toContain(
    '2026-07-02 | Desk lamp | 14 | 39.9 | 12.5% | 488.78\n2026-07-15 | Floor lamp | 3 | 120 |  | 360',
  );
  expect(await textOf(fixture('shipments.xlsx'))).toContain('A-119 | 2026-03-29 | 44743');
  for (const name of ['stock.ods', 'ledger.xls'])
    expect(await textOf(fixture(name))).toContain('Hinge | 25 | 25 | 25 | 2026-02-03 | 4%');
});

it('keeps units, marks, notes and row numbers, and names what it could not read', async () => {
  const result = await read(fixture('formats.xlsx'));
  expect(result.text.split('\n')).toEqual([
    '--- sheet Sheet ---',
    '00417 | -1234.567 kg | 1500000 | 36:00 | 09:36 | -5 ₽ | 0.0000001 | 555-12-34 | TRUE | =1/0 | 2026-03-08 02:30 | 12 € | 0.5 | -12.5%',
    '10⁵ ~~60~~30 |  | x y | site (https://example.org/a)',
    'm |  | 3',
    'Note on C3: check',
    'Note on E5: on empty',
    '',
    '--- sheet Hid --- (hidden)',
    ' | ~~60~~',
  ]);
  expect(result.places).toMatchObject([
    { kind: 'sheet', label: 'Sheet', rows: [1, 3, 4, 3, 5] },
    { kind: 'sheet', label: 'Hid', rows: [2] },
  ]);
  expect(codesOf(result)).toEqual(['formulas-without-value']);
});
