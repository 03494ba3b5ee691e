import { utils, write } from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { listItems } from '../../../src/main/app/batches/items.ts';
import type { TableChoice } from '../../../src/main/app/batches/read-table.ts';
import { csvText } from '../../../src/main/app/batches/write-table.ts';
import { testApp } from '../../support/app.ts';

async function tasksOf(content: string | Uint8Array, choice: TableChoice = {}) {
  const { items } = await listItems(testApp(), {
    table: { name: 'tasks.csv', bytes: Buffer.from(content) },
    ...choice,
  });
  return items.map(({ task }) => task);
}

const tasks = ['Сравни цены, сроки; и риски', 'Скажи "да"'];
const semicolons = '№;Задача\r\n1;"Сравни цены, сроки; и риски"\r\n2;"Скажи ""да"""\r\n';

test.for([
  ['commas', 'id,Task\n1,"Сравни цены, сроки; и риски"\n2,"Скажи ""да"""'],
  ['spaces after commas', 'id, task \n1, "Сравни цены, сроки; и риски"\n2, Скажи "да"\n'],
  ['semicolons and a byte order mark', `\uFEFF${semicolons}`],
  ['windows-1251', iconv.encode(semicolons, 'win1251')],
  [
    'UTF-16 with tabs',
    iconv.encode('id\ttask\r\n1\tСравни цены, сроки; и риски\r\n2\tСкажи "да"\r\n', 'utf16le', {
      addBOM: true,
    }),
  ],
  ['a Markdown fence', `\`\`\`csv\n${semicolons}\`\`\`\n`],
  ['a declared separator', `sep=;\r\n${semicolons}`],
  ['a title and empty rows', `Задачи;\n;\n${semicolons};\n\n`],
  ['one column', 'task\nСравни цены, сроки; и риски\n"Скажи ""да"""\n'],
] as const)('a table with %s is read', async ([, content]) => {
  expect(await tasksOf(content)).toEqual(tasks);
});

test('a column is chosen by heading or number, and a list needs no header', async () => {
  const table = 'id;Описание\n1;"Two\r\nlines"\n';
  expect(await tasksOf(table, { column: 'описание' })).toEqual(['Two\nlines']);
  expect(await tasksOf(table, { column: '2' })).toEqual(['Two\nlines']);
  expect(await tasksOf('id,body\n1,a\n2,b\n', { column: '2' })).toEqual(['a', 'b']);
  expect(await tasksOf('a,b\nc,d\n', { header: false, column: '2' })).toEqual(['b', 'd']);
  expect(await tasksOf('First, this\nThen, that\n', { header: false })).toEqual([
    'First, this',
    'Then, that',
  ]);
});

test.for([
  [
    'one column under an unknown heading',
    'Description\nFix a, then b\nDo c, d\n',
    { column: '1' },
    ['Fix a, then b', 'Do c, d'],
  ],
  [
    'that column by name',
    'Description\nFix a, then b\nDo c, d\n',
    { column: 'description' },
    ['Fix a, then b', 'Do c, d'],
  ],
  ['a title above one column', 'Май\n\nЗадача\nРаз\nДва\n', {}, ['Раз', 'Два']],
  ['a title of two cells', 'Выгрузка:;май;\nid;task;note\n1;a;\n2;b;\n', {}, ['a', 'b']],
  ['decimal commas and no header', '1,5;a\n2,5;b\n', { header: false, column: '2' }, ['a', 'b']],
  ['an unnamed last column', 'id;body;\n1;a;x\n2;b;y\n', { column: '2' }, ['a', 'b']],
  ['an unnamed first column', ',task\n0,a\n1,b\n', {}, ['a', 'b']],
  [
    'a heading that a cell repeats',
    'Key,Type,Summary\n1,Summary,a\n2,Bug,b\n',
    { column: 'Summary' },
    ['a', 'b'],
  ],
] as const)('%s is read', async ([, content, choice, expected]) => {
  expect(await tasksOf(content, choice)).toEqual(expected);
});

test('a data cell never makes a header, and rows with no header are not run whole', async () => {
  const issues = 'AB-1,Bug,Fix\nAB-2,Task,Add\nAB-3,Bug,Mend\n';
  await expect(tasksOf(`Key,Type,Summary\n${issues}`, { column: 'Task' })).rejects.toThrow('2 “Type”');
  await expect(tasksOf(issues, { header: false })).rejects.toThrow('Its first row is: 1 “AB-1”');
});

test.for(['xlsx', 'ods'] as const)('a sheet of an .%s workbook is a table of tasks', async (bookType) => {
  const book = utils.book_new();
  const add = (name: string, rows: unknown[][]) =>
    utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  const bytes = () => write(book, { bookType, type: 'buffer' });
  add('О файле', [['Заявки за май']]);
  add('Май', [[null, 'Заявки'], [], [null, '№', 'Задача'], [null, 1, tasks[0]], [], [null, 2, tasks[1]]]);
  expect(await tasksOf(bytes())).toEqual(tasks);
  add('Июнь', [['task'], ['Other']]);
  await expect(tasksOf(bytes())).rejects.toThrow('“О файле”, “Май”, “Июнь”');
  expect(await tasksOf(bytes(), { sheet: 'июнь' })).toEqual(['Other']);
});

test.for([
  ['id,body\n1,Hello\n', 'The columns are: 1 “id”, 2 “body”'],
  ['Summarise this\nAnd that\n', 'no header'],
  ['id,task\n1,Fine\n2,One, two\n', 'Row 3'],
  ['id,task\n1,Fine\n2,"Open\n3,Lost\n', 'row 3'],
  [
    'Key,Issue Type,Summary\nAB-1,Bug,Fix\nAB-2,Story,Add\nAB-3,Task,Rotate keys\nAB-4,Bug,Mend\n',
    '3 “Summary”',
  ],
  ['AB-3,Task,Rotate keys\nAB-4,Bug,Mend\n', 'not clear which column'],
  ['Description\nOne\nText\nTwo\n', '1 “Description”'],
  ['Tasks\nKey,Summary\nAB-1,Fix\nAB-2,Add\n', '2 “Summary”'],
  ['Вопросы;;\n№;Тип;Суть\n1;Вопрос;Где акт?\n2;Жалоба;Поздно\n', '3 “Суть”'],
  ['task\n', 'no tasks'],
  ['', 'no tasks'],
] as const)('%j is refused, not guessed at', async ([content, message]) => {
  await expect(tasksOf(content)).rejects.toThrow(message);
});

test('an export gives every text back, and none that a spreadsheet would evaluate', () => {
  const piece = fc.constantFrom('=', '+', '-', '@', ' ', '\t', '\n', '\r', '"', ',', ';', 'SUM(A1)', 'я');
  const text = fc.array(piece, { minLength: 1, maxLength: 5 }).map((pieces) => pieces.join(''));
  void fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), fc.constantFrom(',', ';'), (cells, delimiter) => {
      const [back] = parse(csvText([cells], delimiter), { bom: true, delimiter, record_delimiter: '\r\n' });
      expect(back!.map((cell) => cell.replace(/^'/, ''))).toEqual(cells);
      expect(back!.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
    }),
  );
  expect(csvText([['-12.5', 0.25, null]], ';')).toBe('\uFEFF-12.5;0,25;\r\n');
});
