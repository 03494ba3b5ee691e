import { chainNamed, llmStep } from './support/chains.ts';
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
