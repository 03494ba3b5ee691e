import { strFromU8, unzipSync } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, test } from 'vitest';
import { writeExcel } from '../../src/main/adapters/answer-files/excel.ts';
import { writeHtml } from '../../src/main/adapters/answer-files/html.ts';
import { writeWord } from '../../src/main/adapters/answer-files/word.ts';

const closingLine = 'Bakery review, 1 March 2027, ledger.txt';
const answer = `# Costs: 2027

Flour **rose** at R&D < plan.\x0b See [this](https://example.com).

3. Rye
   - Мука

| Item | Amount | Due | Code |
|---|---|---|---|
| Rye | $1.94 million | 1 марта 2027 г. | 00417 |
| =1+1 | (11.4)% | 03/04/2027 | 10417 |

| Shop | Ovens |
|---|---|
| North | 12 |`;

const all = (tag, node) => DomUtils.getElementsByTagName(tag, node);
const textsOf = (tag, node) => all(tag, node).map(DomUtils.textContent);

async function saved(format, content) {
  const write = format === 'docx' ? writeWord : writeExcel;
  const files = unzipSync(await write({ answer: content, title: 'Review', closingLine }));
  return (name) => parseDocument(strFromU8(files[name]), { xmlMode: true });
}

/** Each sheet's rows by its name. A formula would be neither a shared string nor a bare number. */
async function sheetsOf(content) {
  const part = await saved('xlsx', content);
  const strings = textsOf('si', part('xl/sharedStrings.xml'));
  const valueOf = (cell) => {
    const text = DomUtils.textContent(cell);
    if (cell.attribs.t === 's') return strings[text];
    return text ? Number(text) : null;
  };
  return Object.fromEntries(
    all('sheet', part('xl/workbook.xml')).map(({ attribs }, index) => [
      attribs.name,
      all('row', part(`xl/worksheets/sheet${index + 1}.xml`)).map((row) => all('c', row).map(valueOf)),
    ]),
  );
}

test('Word has real headings, lists and tables, and ends with the closing line', async () => {
  const part = await saved('docx', answer);
  const document = part('word/document.xml');
  const paragraphs = all('w:p', document);
  expect(all('w:pStyle', paragraphs[0])[0].attribs['w:val']).toBe('Heading1');
  expect(textsOf('w:r', paragraphs[1])).toEqual([
    'Flour ',
    'rose',
    ' at R&D < plan. See ',
    'this',
    ' (https://example.com)',
    '.',
  ]);
  expect(all('w:b', paragraphs[1])).toHaveLength(1);
  expect(all('w:ilvl', document).map(({ attribs }) => attribs['w:val'])).toEqual(['0', '1']);
  expect(all('w:start', part('word/numbering.xml')).map(({ attribs }) => attribs['w:val'])).toContain('3');
  expect(textsOf('w:tc', all('w:tbl', document)[1])).toEqual(['Shop', 'Ovens', 'North', '12']);
  expect(textsOf('w:p', document).at(-1)).toBe(closingLine);
});

test('Excel has a sheet for each table, with numbers and dates as values, and one for the rest', async () => {
  expect(await sheetsOf(answer)).toEqual({
    'Costs 2027': [
      ['Item', 'Amount', 'Due', 'Code'],
      ['Rye', 1_940_000, 46_447, '00417'],
      ['=1+1', -0.114, '03/04/2027', '10417'],
    ],
    'Costs 2027 2': [
      ['Shop', 'Ovens'],
      ['North', 12],
    ],
    Review: [
      ['Costs: 2027'],
      ['Flour rose at R&D < plan. See this (https://example.com).'],
      ['3. Rye'],
      ['• Мука'],
      [],
      [closingLine],
    ],
  });
});

test('a JSON answer gives the same tables as text and as a value', async () => {
  const value = {
    total: 7,
    bills: [
      { payer: { name: 'ООО «Хлеб»' }, sum: 1.25 },
      { sum: -3, tags: ['a', 'b'] },
    ],
  };
  const sheets = await sheetsOf(value);
  expect(sheets.Review).toEqual([['total', 7]]);
  expect(sheets.bills).toEqual([
    ['payer.name', 'sum', 'tags'],
    ['ООО «Хлеб»', 1.25, null],
    [null, -3, 'a\nb'],
  ]);
  expect(await sheetsOf(JSON.stringify(value))).toEqual(sheets);
  expect(all('w:tbl', (await saved('docx', value))('word/document.xml'))).toHaveLength(2);
});

test('no digit of a long number and no character of a long text is lost', async () => {
  const { Review } = await sheetsOf(`[{"account": 40702810900000012345, "text": "${'x'.repeat(40_000)}"}]`);
  expect(Review[1][0]).toBe('40702810900000012345');
  expect(Review.slice(1).map((row) => row[1].length)).toEqual([32_767, 7233]);
});

test.each(['', {}, [], [{}], null])('the empty answer %j is its closing line', async (empty) => {
  expect(textsOf('w:p', (await saved('docx', empty))('word/document.xml')).join('')).toBe(closingLine);
  expect(
    Object.values(await sheetsOf(empty))
      .flat(2)
      .join(''),
  ).toBe(closingLine);
});

test('the clipboard gets nested lists and tables, and text stays text', () => {
  const page = parseDocument(writeHtml(`${answer}\n\n<img src=x onerror=alert(1)>`, 'en'));
  expect(all('ol', page)[0].attribs.start).toBe('3');
  expect(textsOf('ul', all('ol', page))).toEqual(['Мука']);
  expect(all('img', page)).toEqual([]);
  const keptAsText = all('td', page).filter(({ attribs }) => attribs.style.includes('mso-number-format'));
  expect(keptAsText.map(DomUtils.textContent)).toEqual(['00417', '=1+1']);
});

test('JSON is worded for a reader, and a code keeps its digits together', () => {
  const page = parseDocument(writeHtml('{"net_total": 1940000.5, "orderId": 1940000, "paid": true}', 'ru'));
  expect(textsOf('td', page)).toEqual([
    'Net total',
    '1\u00a0940\u00a0000,5',
    'Order id',
    '1940000',
    'Paid',
    'Да',
  ]);
});
