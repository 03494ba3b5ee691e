import { read, utils } from '@e965/xlsx';
import { Document, Packer, Paragraph } from 'docx';
import iconv from 'iconv-lite';
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Page } from '@playwright/test';
import { pdfOf, russianData, scanOf } from '../support/pdf.ts';
import { stall } from '../support/scripted-model.ts';
import { chainNamed } from './support/chains.ts';
import { choose, download } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button, region } from './support/runs.ts';

test.beforeEach(() =>
  test.skip(test.info().project.name === 'electron', 'The desktop’s file dialog is out of reach'),
);

const names = (page: Page) => page.getByRole('rowheader');
const rowOf = (page: Page, name: string) => page.getByRole('row').filter({ hasText: name });

const contract = (supplier: string, amount: string, day: number) => [
  `Договор поставки от ${day} марта 2027 года`,
  `Поставщик: ООО ${supplier}`,
  `Сумма договора составляет ${amount} рублей.`,
];
const wordFile = (lines: string[]) =>
  Packer.toBuffer(new Document({ sections: [{ children: lines.map((line) => new Paragraph(line)) }] }));

const properties = {
  поставщик: { type: 'string' },
  сумма: { type: 'number' },
  дата: { type: 'string' },
  продление: { type: 'boolean' },
};
const terms = {
  number: 1,
  title: 'Условия',
  step_type: 'structured_output',
  step_config: { input_source: '$outer_context', output_schema: { type: 'object', properties } },
};

/** Reads its values from the prompt, but makes up the amount of one supplier. */
function readTerms({ text }: { text: string }) {
  const supplier = /Поставщик: \S+ ([а-яё]+)/i.exec(text)?.[1];
  const amount = Number(/составляет ([\d ]+)/.exec(text)?.[1]?.replaceAll(' ', ''));
  return JSON.stringify({
    поставщик: `ООО ${supplier}`,
    сумма: supplier === 'Вектор' ? 777_000 : amount,
    дата: `2027-03-${/от (\d+)/.exec(text)?.[1]}`,
    продление: amount > 500_000,
  });
}

test('a folder of Russian contracts, one of them a scan, becomes a corrected, updated and exported table', async ({
  page,
  library,
  model,
  folder,
}) => {
  test.skip(!existsSync(russianData), 'It needs tesseract-ocr-rus');
  test.slow();
  await library.cli('languages', 'add', russianData);
  const id = await library.addChain(
    chainNamed('Условия договоров', { task: 'Выпиши условия', steps: [terms] }),
  );
  const contracts = dirname(
    await library.write('договоры/Вектор.docx', await wordFile(contract('Вектор', '480 000', 12))),
  );
  await library.write(
    'договоры/Ромашка.txt',
    iconv.encode(contract('Ромашка', '1 250 000', 15).join('\r\n'), 'win1251'),
  );
  await library.write('договоры/Север.pdf', pdfOf([{ picture: scanOf(contract('Север', '96 500', 21)) }]));
  const broken = await library.write('договоры/Янтарь.docx', Buffer.from('PK\x03\x04 cut off'));
  model.script = readTerms;

  await visit(page, `/batches?chain=${id}`);
  await choose(page, page.getByRole('button', { name: /A folder/ }), contracts);
  await expect(region(page, 'What will happen')).toContainText(/4 runs.*1 file is a scan/);
  await expectAccessible(page, 'batch-new');
  await page.getByLabel(/dollars|cost/i).fill('5');
  await expect(region(page, 'What will happen')).toContainText(/price/);
  await expect(button(page, 'Start the batch')).toBeDisabled();
  await page.getByLabel(/dollars|cost/i).fill('');
  await button(page, 'Start the batch').click();
  await expect(page.getByText('3 done · 1 needs something')).toBeVisible({ timeout: 90_000 });
  await expect(rowOf(page, 'Север.pdf')).toContainText(/96,500.*Mar 21, 2027.*recognised/);
  await expect(rowOf(page, 'Вектор.docx')).toContainText('777,000Not found in the files');
  await expectAccessible(page, 'batch-table');

  await button(page, 'Сумма').click();
  await page.reload();
  await expect(names(page)).toHaveText([/Север/, /Вектор/, /Ромашка/, /Янтарь/]);
  await rowOf(page, 'Север.pdf').getByText('96,500').click();
  await expect(region(page, 'Север.pdf')).toContainText('Found:p. 1');
  await expectAccessible(page, 'batch-row');
  await page.keyboard.press('ArrowDown');
  await expect(region(page, 'Вектор.docx')).toContainText('480 000 рублей');
  await page.keyboard.press('F2');
  await page.getByRole('textbox', { name: 'Сумма' }).fill('480 000');
  await expectAccessible(page, 'batch-correcting');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The model gave 777,000')).toBeVisible();
  await button(page, 'Undo').click();
  await expect(page.getByText('The model gave')).toBeHidden();
  await button(page, 'Correct: Сумма').click();
  await page.keyboard.type('480000\n');
  await expect(page.getByText('The model gave 777,000')).toBeVisible();
  await page.keyboard.press('Escape');

  await rowOf(page, 'Янтарь.docx').getByText('Fix…').click();
  await expect(region(page, 'Янтарь.docx')).toContainText('damaged');
  await expectAccessible(page, 'batch-trouble');
  await rm(broken);
  await library.write('договоры/Янтарь.docx', await wordFile(contract('Янтарь', '310 000', 25)));
  await library.write(
    'договоры/Кедр.html',
    `<!doctype html><meta charset="utf-8"><p>${contract('Кедр', '64 200', 28).join('<p>')}`,
  );
  model.requests.length = 0;
  await choose(page, button(page, 'Update from the folder…'), contracts);
  await expect(page.getByRole('dialog')).toContainText('1 new, 1 changed');
  await button(page, 'Run these').click();
  await expect(page.getByText('5 done', { exact: true })).toBeVisible();
  expect(model.requests).toHaveLength(2);
  await button(page, 'Back to the table').click();
  await button(page, 'Filter by Сумма').click();
  await page.getByLabel('From').fill('400 000');
  await expect(names(page)).toHaveText([/Вектор/, /Ромашка/]);
  await expectAccessible(page, 'batch-filter');
  await button(page, 'Remove the filter').click();

  await visit(page, '/settings');
  await page.getByLabel('Language').selectOption('ru');
  await visit(page, '/runs');
  await expect(page.getByRole('row')).toHaveText([/Пакет из 5 запусков · договоры.*Готово 5/]);
  await expectAccessible(page, 'batch-in-history');
  await page.getByRole('row').click();
  await expect(names(page)).toHaveCount(5);
  await expectAccessible(page, 'batch-table-ru');
  const book = read(await readFile(await download(page, button(page, 'Экспорт в Excel'), folder)));
  expect(utils.sheet_to_json(Object.values(book.Sheets)[0]!)).toMatchObject([
    {
      Файл: 'Вектор.docx',
      сумма: 480_000,
      Состояние: 'Готово',
      Примечание: expect.stringContaining('777000'),
    },
    { Файл: 'Ромашка.txt', сумма: 1_250_000, продление: 'Да', дата: expect.any(Number) },
    { Файл: 'Север.pdf', сумма: 96_500, Примечание: expect.stringContaining('распознан') },
    { Файл: 'Янтарь.docx', сумма: 310_000 },
    { Файл: 'Кедр.html', сумма: 64_200 },
  ]);
});

test('a batch notices its folder’s new files, pauses at a refused key, is stopped, and is run again', async ({
  page,
  library,
  model,
}) => {
  const id = await library.addChain(chainNamed('Summariser', { files: ['report.txt'] }), {
    'report.txt': 'A sample.',
  });
  const regions = dirname(await library.write('regions/north.txt', 'Region North sold 4,200 units.'));
  const answer = ({ text }: { text: string }) => `${/Region \w+/.exec(text)![0]} sold 4,200 units.`;
  model.script = answer;
  const batch = await library.cli(
    'batch',
    id,
    '--folder',
    regions,
    '--as',
    'report.txt',
    '--concurrency',
    '1',
  );
  for (const name of ['South', 'West'])
    await library.write(`regions/${name}.txt`, `Region ${name} sold 4,200 units.`);

  model.script = () => ({ status: 401, message: 'The key has expired' });
  await visit(page, `/batches/${batch.id}`);
  await expect(page.getByText('2 new')).toBeVisible();
  await expectAccessible(page, 'batch-news');
  await button(page, 'Run these').click();
  await expect(page.getByText(/Paused, since/)).toBeVisible();
  await expect(rowOf(page, 'West.txt')).toContainText('Not started');
  await expectAccessible(page, 'batch-paused');
  model.script = stall;
  await button(page, 'Resume').click();
  await button(page, 'Stop').click();
  await expect(button(page, 'Resume')).toBeVisible();
  model.script = answer;
  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Resume with another model…' }).click();
  await button(page, 'scripted').click();
  await page.keyboard.type('larger');
  await page.getByRole('option', { name: 'larger' }).click();
  await expect(button(page, 'larger')).toBeVisible();
  await expectAccessible(page, 'batch-model');
  await page.getByRole('dialog').getByRole('button', { name: 'Resume' }).click();
  await expect(page.getByText(/scripted · larger · version 1/)).toBeVisible();
  await rowOf(page, 'South.txt').getByText('Region South sold').click();
  await region(page, 'South.txt').getByRole('link', { name: '4,200' }).click();
  await expect(region(page, 'South.txt').locator('mark')).toHaveText('4,200');
  await expectAccessible(page, 'batch-prose');

  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Run it all again…' }).click();
  await expect(region(page, 'What will happen')).toContainText('3 runs');
  await button(page, 'Start the batch').click();
  await expect(page.getByText('3 done', { exact: true })).toBeVisible();
  expect(model.requests.filter(({ text }) => text.includes('A sample.'))).toEqual([]);
  await visit(page, '/batches');
  await expect(page.getByRole('row')).toHaveCount(2);
  await expectAccessible(page, 'batches');
});

test('a batch over a table asks which column holds the tasks, even if it has only one', async ({
  page,
  library,
  model,
}) => {
  await library.addChain(chainNamed('Translator'));
  model.script = ({ text }) => (text.includes('Good morning') ? 'Доброе утро' : 'Спасибо');
  await visit(page, '/batches');
  await page.getByRole('link', { name: 'New batch' }).click();
  await button(page, 'Choose a chain').click();
  await page.getByRole('option', { name: 'Translator' }).click();
  const opener = page.getByRole('button', { name: /A table/ });
  await choose(page, opener, await library.write('one.csv', 'Description\nGood morning, all\nThank you\n'));
  await page.getByLabel('Column with the tasks').selectOption('Description');
  await expect(region(page, 'What will happen')).toContainText('2 runsGood morning, all');

  await choose(page, opener, await library.write('bare.csv', '1,Good morning\n2,Thank you\n'));
  await page.getByLabel('The first row names the columns').click();
  await expectAccessible(page, 'batch-column');
  await page.getByLabel('Column with the tasks').selectOption('Good morning');
  await button(page, 'Start the batch').click();
  await expect(page.getByRole('row')).toHaveText([
    /Answer/,
    /Good morning.*Доброе утро/,
    /Thank you.*Спасибо/,
  ]);
});
