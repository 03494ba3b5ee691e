import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { stall } from '../support/scripted-model.ts';
import { chainNamed, llmStep } from './support/chains.ts';
import { choose, download } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button, heldReply, region, startRun } from './support/runs.ts';

const summariser = chainNamed('Summariser', { tags: ['finance'], files: ['report.txt'] });
const report = { 'report.txt': 'Revenue rose by four per cent.' };

test('runs are filtered, searched, pinned, noted, deleted and brought back', async ({
  page,
  library,
  model,
}) => {
  await visit(page, '/runs');
  await expect(page.getByText('No runs yet')).toBeVisible();
  const id = await library.addChain(summariser, report);
  model.script = ({ index }) => (index === 0 ? 'Отчёты сданы.' : { status: 400 });
  await library.cli('run', id);
  await library.cli('run', await library.addChain(chainNamed('Translator')));
  const rows = page.getByRole('grid', { name: 'Runs' }).getByRole('row');
  await expect(rows).toHaveText([/Translator/, /Summariser/]);
  await expectAccessible(page, 'runs');

  await button(page, 'Status').click();
  await page.getByRole('menuitemradio', { name: 'Failed' }).click();
  await expect(rows).toHaveText([/Translator/]);
  await button(page, 'Tag').click();
  await page.getByRole('option', { name: /finance/ }).click();
  await expect(page.getByText('No run matches')).toBeVisible();
  await button(page, 'Clear the filters').first().click();
  await page.getByRole('searchbox').fill('отчет');
  await expect(rows).toHaveText([/Summariser/]);

  await rows.click();
  await page.getByRole('textbox', { name: 'Your note' }).fill('Sent to the board');
  await page.keyboard.press('ControlOrMeta+Enter');
  await page.keyboard.press('p');
  await expect(page.getByText('Pinned')).toBeVisible();
  await visit(page, '/runs?runPinned=1');
  await expect(rows).toHaveText([/Sent to the board/]);

  await visit(page, `/library?chain=${id}&tab=runs`);
  await expect(rows).toHaveCount(1);
  await page.getByRole('grid', { name: 'Runs' }).press('ArrowDown');
  await page.keyboard.press('Delete');
  await expect(page.getByText('No runs yet')).toBeVisible();
  await button(page, 'Undo').click();
  await expect(rows).toHaveCount(1);
});

test('several runs go at once, and each tells when it has ended', async ({ page, library, model }) => {
  const held = heldReply('Almost', ' done.');
  model.script = held.reply;
  for (const name of ['Summariser', 'Translator'])
    await startRun(page, await library.addChain(chainNamed(name)));
  await visit(page, '/runs');
  await expect(page.getByRole('row')).toHaveText([/Translator.*Running/, /Summariser.*Running/]);
  held.finish();
  await expect(page.getByRole('row')).toHaveText([/Almost done/, /Almost done/]);
  await expect(region(page, 'Notifications').getByText('has finished')).toHaveCount(2);
});

test('a comparison says why two runs differ, where they diverged and in which words', async ({
  page,
  library,
  model,
}) => {
  const steps = [llmStep(1, 'Name the topic'), llmStep(2, 'Find the growth'), llmStep(3, 'Conclude')];
  const id = await library.addChain(chainNamed('Summariser', { files: ['report.txt'], steps }), report);
  const replies = [
    'Revenue.',
    'It grew by four per cent.',
    'A modest quarter.',
    'Revenue.',
    'It grew by nine per cent.',
    'A strong quarter.',
  ];
  model.script = ({ index }) => replies[index]!;
  await library.cli('run', id);
  await library.write('report.txt', 'Revenue rose by nine per cent.');
  await library.cli('run', id);

  await visit(page, '/runs');
  await page.getByRole('checkbox').first().check();
  await expect(button(page, 'Compare')).toBeDisabled();
  await page.getByRole('checkbox').last().check();
  await button(page, 'Compare').click();
  await expect(region(page, 'Why they differ')).toContainText('report.txt');
  const divergence = region(page, 'They first diverge at step 2: Find the growth');
  await expect(divergence.locator('del')).toHaveText('four');
  await expect(divergence.locator('ins')).toHaveText('nine');
  await expect(region(page, 'Answer').locator('ins')).toHaveText('strong');
  await expectAccessible(page, 'compare');
});

test.describe('batches', () => {
  test.beforeEach(() =>
    test.skip(test.info().project.name === 'electron', 'The desktop’s file dialog is out of reach'),
  );

  test('a batch over a folder is stopped, resumed and exported', async ({ page, library, model, folder }) => {
    const id = await library.addChain(summariser, report);
    await library.write('regions/north.txt', 'Region North');
    const south = await library.write('regions/south.txt', 'Region South');
    let isStalled = true;
    model.script = ({ text }) =>
      isStalled && text.includes('South') ? stall() : `${/Region \w+/.exec(text)![0]} grew.`;

    await visit(page, `/batches?chain=${id}`);
    await choose(page, page.getByRole('button', { name: /A folder/ }), dirname(south));
    await expect(region(page, 'What will happen')).toContainText(/2 runs.*north\.txt/);
    await expectAccessible(page, 'batch-new');
    await button(page, 'Start the batch').click();
    await expect(page.getByText('1 of 2 answered')).toBeVisible();
    await button(page, 'Stop').click();
    await expect(button(page, 'Resume')).toBeVisible();
    isStalled = false;
    await button(page, 'Resume').click();
    await expect(page.getByRole('row')).toHaveText([/^north\.txt.*North grew/, /south\.txt.*South grew/]);
    expect(model.requests.filter(({ text }) => text.includes('four per cent'))).toEqual([]);
    await expectAccessible(page, 'batch');
    expect(await readFile(await download(page, button(page, 'Export CSV'), folder), 'utf8')).toContain(
      'Region South grew.',
    );

    await visit(page, '/batches');
    await expect(page.getByRole('row')).toContainText('2 of 2 answered');
    await expectAccessible(page, 'batches');
  });

  test('a batch over a table asks which column holds the tasks', async ({ page, library, model }) => {
    await library.addChain(chainNamed('Translator'));
    model.script = ({ text }) => (text.includes('Good morning') ? 'Доброе утро' : 'Спасибо');
    await visit(page, '/batches');
    await page.getByRole('link', { name: 'New batch' }).click();
    await button(page, 'Choose a chain').click();
    await page.getByRole('option', { name: 'Translator' }).click();
    const table = await library.write('phrases.csv', 'code,phrase\n1,Good morning\n2,Thank you\n');
    await choose(page, page.getByRole('button', { name: /A CSV table/ }), table);
    await page.getByLabel('Column with the tasks').selectOption('phrase');
    await button(page, 'Start the batch').click();
    await expect(page.getByRole('row')).toHaveText([/Good morning.*Доброе утро/, /Thank you.*Спасибо/]);
  });
});
