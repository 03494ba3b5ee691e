import Database from 'better-sqlite3';
import { join } from 'node:path';
import { chainNamed } from './support/chains.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button } from './support/runs.ts';

test('the window goes on while another process holds the lock, and a wait can be cancelled', async ({
  page,
  library,
}) => {
  const kept = await library.addChain(chainNamed('Claims', { task: 'Ответь на претензию' }));
  await library.cli('run', kept);
  await library.cli('delete', await library.addChain(chainNamed('Old')));
  await visit(page, '/bin');
  const other = new Database(join(library.home, 'library.db')).exec('begin immediate');
  async function emptyBin() {
    await button(page, 'Empty the bin…').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Delete for good' }).click();
  }

  await emptyBin();
  const progress = page.getByRole('dialog', { name: 'Emptying the bin' });
  await expect(progress.getByRole('progressbar')).toBeVisible();
  await expectAccessible(page, 'progress');
  await progress.getByRole('button', { name: 'Cancel' }).click();
  await expect(progress).toBeHidden();

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('претензии');
  const run = page.getByRole('option', { name: 'Claims: Ответь на претензию' });
  await expect(run).toBeVisible();
  await expectAccessible(page, 'palette-runs');
  await run.click();
  await expect(page.getByRole('main')).toContainText('A scripted reply.');

  other.close();
  await visit(page, '/bin');
  await emptyBin();
  await expect(page.getByRole('main')).toContainText('The bin is empty');
});
