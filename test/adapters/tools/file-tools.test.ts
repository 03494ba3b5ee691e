import { expect, test } from 'vitest';
import { availableTools } from '../../../src/main/app/draft/materials.ts';
import { testApp } from '../../support/app.ts';
import { callTool, checkOutside, inLine, runOutside } from '../../support/outside.ts';

function paged(name: string, pages: string[]) {
  let text = '';
  const places = pages.map((body, index) => {
    const start = text.length;
    text += `--- page ${index + 1} ---\n${body}\n`;
    return { kind: 'page' as const, page: index + 1, start, end: text.length };
  });
  return { name, text, places, tables: [] };
}

const contract = paged('Договор.pdf', ['Стороны заключили договор.', 'Неустойка равна 5%.', 'Подписи.']);
const notes = { name: 'notes.txt', text: 'one 😀 two' };

async function answers(steps: object[], run: object = {}) {
  const options = { trust: false, run: { files: [contract, notes], ...run } };
  return (await runOutside(inLine(...steps), options)).results;
}

test('read_file gives pages or a slice, and says where to go on', async () => {
  expect(
    await answers([
      callTool('read_file', { path: '@docs/договор.PDF', pages: '2' }),
      callTool('read_file', { path: 'notes.txt', length: '5' }),
      callTool('read_file', { path: 'notes.txt', offset: '6' }),
    ]),
  ).toEqual([
    '--- page 2 ---\nНеустойка равна 5%.\n',
    'one 😀\n…[4 more characters: read on from offset 6]',
    ' two',
  ]);
});

test('file_outline lists the files, or the pages of one', async () => {
  const [all, one] = await answers([
    callTool('file_outline'),
    callTool('file_outline', { path: contract.name }),
  ]);
  expect(all).toBe('Договор.pdf: 101 characters, 6 lines, pages 1-3\nnotes.txt: 10 characters, 1 lines');
  expect(one.split('\n')[2]).toBe('- offset 42, page 2: Неустойка равна 5%.');
});

test('search_files finds a word in another form, with its page, or says that there is none', async () => {
  expect(
    await answers(['неустойки', 'гарантия'].map((query) => callTool('search_files', { query }))),
  ).toEqual([
    '=== Договор.pdf, page 2 ===\n--- page 2 ---\nНеустойка равна 5%.',
    'No passage found for: гарантия',
  ]);
});

test('they reach only the chosen pages of the files that the step may see', async () => {
  const results = await answers(
    [
      callTool('read_file', { path: import.meta.filename }),
      callTool('read_file'),
      callTool('read_file', { path: contract.name, pages: '2' }),
      callTool('read_file', { path: notes.name, offset: '-1' }),
      { ...callTool('read_file', { path: notes.name }), visible_files: [contract.name] },
      callTool('search_files', { query: 'неустойка' }),
    ],
    { pages: { [contract.name]: '1,3' } },
  );
  expect(results).toEqual([
    expect.stringMatching(/^failed: No attached file.*Договор\.pdf, notes\.txt/),
    expect.stringMatching(/^failed: Give the exact name/),
    expect.stringMatching(/^failed: .*which are 1,3/),
    expect.stringMatching(/^failed: .*whole number/),
    expect.stringMatching(/^failed: No attached file/),
    'No passage found for: неустойка',
  ]);
});

test('they need no approval, and a draft is offered them if it has a document', async () => {
  expect((await checkOutside(inLine(callTool('read_file')))).codes).toEqual([]);
  const app = testApp();
  const offers = async (files: any[]) =>
    (await availableTools(app, [], files)).some(({ name }) => name === 'search_files');
  expect([await offers([]), await offers([notes])]).toEqual([false, true]);
});
