// Each fixture here is one document of ours, saved by LibreOffice in several formats.
import { expect, it } from 'vitest';
import { codesOf, fixture, read, textOf } from './support.ts';

const marks = 'Count 10⁵ and 10⁻³ H₂O\nPay ~~60~~30 ~~70~~40\nTemp −20';
const table = 'Item | Money |\n | In | Out\nA |  | 410\nB | 410 |\n |  | 9\nTotal |  | 419';

it.each(['docx', 'odt', 'rtf', 'doc'])('keeps what a contract says in %s', async (kind) => {
  const result = await read(fixture(`traits.${kind}`));
  expect(result.kind).toBe(kind);
  for (const part of [
    marks,
    table,
    'Term 45 days',
    'Fee 100[1] and 200[2][3]',
    '4. One\n4.1 Sub\n5. Two',
    '~~Whole struck~~',
  ])
    expect(result.text).toContain(part);
  expect(result.text).toMatch(
    /^Header: Ref HDR-77\n.*Footer: Footer INN 7701\n\n\[1\] Foot 10²\n\[2\] Endn\n\[3\] Comment.*: Too high$/s,
  );
  expect(codesOf(result)).toContain('tracked-changes');
});

it.each(['xlsx', 'ods', 'xls'])('keeps what a workbook says in %s', async (kind) => {
  const { text, warnings } = await read(fixture(`traits.${kind}`));
  expect(text).toContain('Count 10⁵ | ~~60~~30 | −20 | ab');
  expect(text).toContain('~~Old~~ | ~~60~~ | 30\n | -1234.5 ₽ | 00417 | 2026-07-02\nhidden row | 5');
  expect(text).toContain(
    'l1 l2\nNote on A5: Check it\nNote on B5: On empty\nHeader: Ref HDR-77\nFooter: Footer INN 7701\nText box: Sheet box\n\n--- sheet H --- (hidden)',
  );
  expect(warnings).toEqual([]);
});

it.each(['pptx', 'odp'])('keeps what a presentation says in %s', async (kind) => {
  const text = await textOf(fixture(`traits.${kind}`));
  expect(text).toContain(marks);
  expect(text).toContain(`4. One\n5. Two\n${table}`);
  expect(text).toContain(
    'Comment by Ann: Slide remark\n\n--- slide 2 ---\n\n--- slide 3 --- (hidden)\nBackup',
  );
});
