import { chainNamed } from './support/chains.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { heldReply, startRun } from './support/runs.ts';
import { interceptSocket } from './support/socket.ts';

test('the palette and shortcuts reach every place, and back and reload keep it', async ({ page }) => {
  await expect(page.getByRole('link', { name: 'Settings' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+k');
  await expectAccessible(page, 'palette');
  await page.keyboard.type('bin');
  await page.keyboard.press('Enter');
  await expect(page).toHaveTitle(/^Bin/);

  await page.keyboard.press('g');
  await page.keyboard.press('r');
  await expect(page).toHaveTitle(/^Runs/);
  await page.reload();
  await expect(page).toHaveTitle(/^Runs/);
  expect(page.url()).not.toContain('token');
  await page.goBack();
  await expect(page).toHaveTitle(/^Bin/);

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Command palette');
  await expectAccessible(page, 'shortcuts');
  await page.keyboard.press('Escape');

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('backup');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Back up…' })).toBeVisible();

  await visit(page, '/nowhere');
  await expect(page.getByText('There is no such page')).toBeVisible();
});

test('says so when the token is wrong, and when the server is gone', async ({ page, host }, { project }) => {
  test.skip(project.name === 'electron', 'The desktop window has no server');
  const other = await page.context().newPage();
  await other.goto(new URL('/?token=wrong', page.url()).href);
  await expect(other.getByText('This page needs a fresh link')).toBeVisible();

  await host.stop();
  await expect(page.getByRole('alert').first()).toContainText('Reprise is not answering');
});

test('after a dropped connection the window catches up by itself', async ({ page, library, model }, {
  project,
}) => {
  test.skip(project.name === 'electron', 'The desktop window has no socket');
  const { reply, finish } = heldReply('Revenue rose ', 'by four per cent.');
  model.script = reply;
  const socket = await interceptSocket(page);
  await startRun(page, await library.addChain(chainNamed('Summariser')));
  await expect(page.getByRole('main')).toContainText('Revenue rose');

  const mend = await socket.drop();
  await expect(page.getByText('Reprise is not answering')).toBeVisible();
  finish();
  await library.addChain(chainNamed('Added meanwhile'));
  mend();
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText('Revenue rose by four per cent.');
  await expect(page.getByRole('link', { name: 'All chains 2' })).toBeVisible();
  await expect(page.getByText('Reprise is not answering')).toHaveCount(0);
});
