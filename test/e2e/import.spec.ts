import { cp } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { chainNamed } from './support/chains.ts';
import { choose } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { root } from './support/hosts.ts';
import { button } from './support/runs.ts';
import { interceptSocket } from './support/socket.ts';

test('a folder brings its chains with their documents, and a bad file stops no other', async ({
  page,
  library,
}, { project }) => {
  test.skip(project.name === 'electron', 'Playwright cannot drive the system’s file dialogs');
  const first = await library.write('work/a.json', JSON.stringify(chainNamed('Minutes')));
  await library.write('work/q3/b.json', JSON.stringify(chainNamed('Summary', { files: ['report.txt'] })));
  await library.write('work/q3/report.txt', 'Revenue rose.');
  await library.write('work/broken.json', '{"steps": [');
  await visit(page, '/settings?section=storage');
  await choose(page, button(page, 'A folder…'), dirname(first));

  await expect(page.getByRole('dialog')).toContainText('Imported 2 chains.');
  await expect(page.getByRole('dialog')).toContainText('broken.json');
  await page.keyboard.press('Escape');
  await page.getByRole('row').filter({ hasText: 'Summary' }).click();
  await expect(page.getByRole('article', { name: 'Summary' })).toContainText('report.txt');
  await expect(page.getByRole('article', { name: 'Summary' })).toContainText('Ready to run');
});

test('what CARE has left on the computer comes in with one click, and only once', async ({
  page,
  folder,
}) => {
  await visit(page, '/settings?section=storage');
  await button(page, 'Import from CARE').click();
  await expect(page.getByText(join(folder, '.cache', 'care'))).toBeVisible();

  await cp(join(root, 'test/fixtures/exchange/care'), join(folder, '.cache/care'), { recursive: true });
  await button(page, 'Import from CARE').click();
  await expect(page.getByText(/^Imported \d+ chains and 3 runs/)).toBeVisible();
  await page.getByRole('row').filter({ hasText: 'Coat or no coat' }).click();
  await expect(page.getByRole('region', { name: 'Last run' })).toContainText(
    "Tool 'web_search' not registered",
  );

  await visit(page, '/settings?section=storage');
  await button(page, 'Import from CARE').click();
  await expect(page.getByText('It is all in the library already.')).toBeVisible();
});

test('a slow import shows its progress, and can be cancelled', async ({ page, folder }, { project }) => {
  test.skip(project.name === 'electron', 'The desktop window has no socket to slow down');
  await cp(join(root, 'test/fixtures/exchange/care'), join(folder, '.cache/care'), { recursive: true });
  const socket = await interceptSocket(page);
  await visit(page, '/settings?section=storage');
  await expect(page.getByText('0 chains and 0 runs')).toBeVisible();

  const release = socket.holdAnswers();
  await button(page, 'Import from CARE').click();
  await expect(page.getByRole('dialog').getByRole('progressbar')).toBeVisible();
  await expectAccessible(page, 'import-progress');
  await button(page, 'Cancel').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByText('The import is stopped. What was imported so far stays.')).toBeVisible();
  release();
  await expect(page).toHaveURL(/#\/settings/);
});
