// The library, its files, the bin and the server dialog: after an undo, on a second click and from a second window.
import type { Locator, Page } from '@playwright/test';
import { rm } from 'node:fs/promises';
import { chainNamed } from './support/chains.ts';
import { choose, drop } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button, region } from './support/runs.ts';

const menuItem = (page: Page, name: string) => page.getByRole('menuitem', { name });
const row = (page: Page, name: string) => page.getByRole('row').filter({ hasText: name });
const notices = (page: Page) => region(page, 'Notifications');

async function fileAction(page: Page, name: string, action: string): Promise<Locator> {
  await button(page, `Actions for ${name}`).click();
  return menuItem(page, action);
}

test('a file’s only copy survives Locate, Attach and Detach, by Undo', async ({ page, library }, {
  project,
}) => {
  test.skip(project.name === 'electron', 'Playwright cannot drive the system’s file dialogs');
  const id = await library.addChain(chainNamed('Summariser', { files: ['report.txt'] }), {
    'report.txt': 'May',
  });
  await rm(await library.write('report.txt', ''));
  const before = await library.cli('files', id);
  await visit(page, `/library?chain=${id}`);
  const edits = {
    'content differs': async () =>
      choose(page, await fileAction(page, 'report.txt', 'Locate…'), await library.write('june.txt', 'June')),
    'in place of the earlier report.txt': () => drop(region(page, 'Files'), { 'report.txt': 'July' }),
    'is detached': async () => (await fileAction(page, 'report.txt', 'Detach')).click(),
  };
  for (const [notice, edit] of Object.entries(edits)) {
    await edit();
    await expect(notices(page)).toContainText(notice);
    await expect(region(page, 'Files')).not.toContainText('Missing');
    await button(page, 'Undo').dblclick();
    await expect(region(page, 'Files')).toContainText('Missing');
    await expect(notices(page)).toBeEmpty();
    expect(await library.cli('files', id)).toEqual(before);
  }
});

test('Enter deletes nothing unasked, and filters and marks do not outlive their tag', async ({
  page,
  library,
}) => {
  const id = await library.addChain(chainNamed('First', { tags: ['law', 'draft'] }));
  const second = await library.addChain(chainNamed('Second', { tags: ['law'] }));
  await library.addChain(chainNamed('Third'));
  await visit(page, `/library?chain=${id}`);
  await button(page, 'Add a tag').click();
  await page.getByPlaceholder('Add a tag').fill('law');
  await page.keyboard.press('Enter');
  await expect(page.getByPlaceholder('Add a tag')).toBeHidden();
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox').fill('bin');
  await expect(page.getByRole('option').last()).toContainText('Move to the bin');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The bin is empty')).toBeVisible();
  expect(await library.cli('tags')).toContainEqual({ tag: 'law', chains: 2 });

  await visit(page, '/library?tag=law&not=gone');
  await expect(page).toHaveURL(/\?tag=law$/);
  await expect(page.getByRole('row')).toHaveCount(2);
  await page.getByRole('grid').press('ControlOrMeta+a');
  await expect(page.getByText('2 chains selected')).toBeVisible();
  await library.cli('tag', second, '--remove', 'law');
  await expect(page.getByText('1 chain selected')).toBeVisible();
  await library.cli('tags', 'delete', 'law');
  await expect(row(page, 'Third')).toBeVisible();
  await expect(page.getByText('chain selected')).toBeHidden();
});

test('the bin selects all, and no Undo promises what is gone', async ({ page, library }) => {
  const ids = [];
  for (const name of ['First', 'Second', 'Third']) ids.push(await library.addChain(chainNamed(name)));
  for (const id of ids.slice(0, 2)) {
    await visit(page, `/library?chain=${id}`);
    await page.getByRole('tab', { name: 'Overview' }).press('ControlOrMeta+Delete');
    await expect(button(page, 'Undo')).toHaveCount(ids.indexOf(id) + 1);
  }
  await visit(page, '/bin');
  await button(page, 'Select all 2').click();
  await expect(page.getByText('2 selected')).toBeVisible();
  await expectAccessible(page, 'bin-selected');
  await button(page, 'Delete for good').first().dblclick();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete for good' }).click();
  await expect(page.getByText('The bin is empty')).toBeVisible();
  await expect(button(page, 'Undo')).toHaveCount(0);

  await visit(page, `/library?chain=${ids[2]}`);
  await page.getByRole('tab', { name: 'Overview' }).press('ControlOrMeta+Delete');
  await button(page, 'Undo').hover();
  await library.cli('bin', 'empty');
  await button(page, 'Undo').click();
  await expect(notices(page)).toContainText('deleted for good');
});

test('a double click makes one copy, and a tab’s label clears its focus ring', async ({ page, library }) => {
  await visit(page, `/library?chain=${await library.addChain(chainNamed('First'))}`);
  const tab = page.getByRole('tab', { name: 'Overview' });
  await expect(tab).toHaveCSS('padding-left', '8px');
  await page.getByRole('main').getByRole('button', { name: 'More actions' }).last().click();
  await menuItem(page, 'Duplicate').dblclick();
  await expect(row(page, 'First (copy)')).toBeVisible();
  expect(await library.cli('list')).toHaveLength(2);
});

test.describe('the server dialog', () => {
  test.use({ withModel: false });

  test('saves one server, and shows only what is true of the form', async ({ page, library, model }) => {
    await visit(page, '/settings?section=models');
    await button(page, 'Add a server…').dblclick();
    const dialog = page.getByRole('dialog');
    const [address, key] = [page.getByLabel('Address'), page.getByLabel('Key', { exact: true })];
    await page.getByRole('radio', { name: /^Other/ }).check();
    await address.fill(model.url);
    await key.fill('sk-typed-in-0123456789');
    await page.getByRole('textbox', { name: 'Model' }).fill('scripted');
    await dialog.getByRole('button', { name: 'Test' }).click();
    const works = page.getByText(/answered in/);
    await expect(works).toBeVisible();
    test.skip(
      await page.getByText('Kept in the system’s key store').isVisible(),
      'The key would go to the real key store of this computer',
    );
    await button(page, 'Use this model').dblclick();
    await expect(dialog).toHaveCount(0);
    expect((await library.cli('models')).endpoints).toHaveLength(1);

    await button(page, 'Test').click();
    await expect(works).toBeVisible();
    await page.getByRole('button', { name: /^Actions for/ }).click();
    await menuItem(page, 'Edit…').click();
    await expect(works).toBeHidden();
    await address.fill(`${model.url}/`);
    await expect(key).toHaveAttribute('placeholder', /^Saved/);
    await address.fill(`${model.url}/other`);
    await expect(key).not.toHaveAttribute('placeholder');
    await expect(dialog).toContainText('given for the old address');
    await expectAccessible(page, 'server-moved');

    await address.fill(model.url);
    await dialog.getByRole('button', { name: 'Test' }).click();
    await expect(works).toBeVisible();
    await button(page, 'More').click();
    await page.getByLabel('Forget the saved key').check();
    await expect(works).toBeHidden();
    await dialog.getByRole('button', { name: 'Test' }).click();
    await expect(works).toBeVisible();
    expect(model.requests.map(({ authorization }) => authorization?.includes('typed-in'))).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });
});
