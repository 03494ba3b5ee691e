import iconv from 'iconv-lite';
import { chainNamed } from './support/chains.ts';
import { choose } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';

test('a file outside the chain’s folder stays unread until it is approved', async ({ page, library }) => {
  const path = await library.write('../elsewhere/plan.txt', 'The private plan.');
  await visit(page, `/preflight/${await library.addChain(chainNamed('Nosy', { files: [path] }))}`);
  const files = page.getByRole('region', { name: 'Files' });
  await expect(files).toContainText('Needs approval');
  await expect(files.getByRole('button', { name: 'Text of plan.txt' })).toHaveCount(0);

  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  await files.getByRole('button', { name: 'Text of plan.txt' }).click();
  await expect(page.getByRole('dialog')).toContainText('The private plan.');
});

test('an encoding can be chosen, and detaching a file can be undone', async ({ page, library }) => {
  await library.write('старый.txt', iconv.encode('Выручка выросла', 'cp866'));
  await visit(
    page,
    `/library?chain=${await library.addChain(chainNamed('Archive', { files: ['старый.txt'] }))}`,
  );
  await page.getByRole('button', { name: 'Text of старый.txt' }).click();
  await page.getByLabel('Encoding').selectOption('koi8-r');
  await expect(page.getByLabel('Encoding')).toHaveValue('koi8-r');
  await expect(page.getByRole('dialog')).not.toContainText('Выручка');
  await page.getByLabel('Encoding').selectOption('cp866');
  await expect(page.getByRole('dialog')).toContainText('Выручка выросла');
  await page.getByRole('button', { name: 'Close' }).click();

  await page.getByRole('button', { name: 'Actions for старый.txt' }).click();
  await page.getByRole('menuitem', { name: 'Detach' }).click();
  await expect(page.getByText('Drop a document here')).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('button', { name: 'Text of старый.txt' }).click();
  await expect(page.getByLabel('Encoding')).toHaveValue('cp866');
});

test('a file added in preflight serves that run alone', async ({ page, library, model }, { project }) => {
  test.skip(project.name === 'electron', 'Playwright cannot drive the system’s file dialogs');
  await visit(
    page,
    `/preflight/${await library.addChain(chainNamed('Summariser', { files: ['may.txt'] }), { 'may.txt': 'May was slow.' })}`,
  );
  await choose(
    page,
    page.getByRole('button', { name: 'Add for this run' }),
    await library.write('june.txt', 'June was brisk.'),
  );
  await page.getByRole('checkbox', { name: 'Leave out the chain’s own files' }).check();
  await page.getByRole('button', { name: 'Text of june.txt' }).click();
  await expect(page.getByRole('dialog')).toContainText('June was brisk.');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'More options' }).click();
  await page.getByLabel('System prompt').fill('Be brief.');
  await expectAccessible(page, 'preflight-options');

  await page.keyboard.press('ControlOrMeta+Enter');
  await expect.poll(() => model.requests[0]?.text).toContain('June was brisk.');
  expect(model.requests[0]!.text).toContain('Be brief.');
  expect(model.requests[0]!.text).not.toContain('May was slow.');
  expect(await library.cli('list')).toMatchObject([{ files: [{ name: 'may.txt' }] }]);
});

test('another document can take a file’s place for one run', async ({ page, library, model }, {
  project,
}) => {
  test.skip(project.name === 'electron', 'Playwright cannot drive the system’s file dialogs');
  await visit(
    page,
    `/preflight/${await library.addChain(chainNamed('Summariser', { files: ['report.txt'] }), { 'report.txt': 'May was slow.' })}`,
  );
  await choose(
    page,
    page.getByRole('button', { name: /^Swap report\.txt/ }),
    await library.write('june.txt', 'June was brisk.'),
  );
  await expect(page.getByText('In place of report.txt')).toBeVisible();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect.poll(() => model.requests[0]?.text).toContain('June was brisk.');
  expect(model.requests[0]!.text).toContain('june.txt');
  expect(model.requests[0]!.text).not.toContain('May was slow.');
});
