import type { Page } from '@playwright/test';
import { branching, proposalOf, write } from '../support/proposals.ts';
import { stall } from '../support/scripted-model.ts';
import { drop } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const description = (page: Page) => page.getByRole('textbox', { name: 'What should the chain do?' });
const faulty = proposalOf(write(1, 'Read', [7]));

async function describeChain(page: Page) {
  await visit(page, '/draft');
  await description(page).fill('Check my lease');
  await drop(description(page), { 'lease.txt': 'The rent doubles each year.' });
}

test('a draft is repaired, reviewed, kept through a reload and saved with its file', async ({
  page,
  library,
  model,
}) => {
  model.script = ({ index }) => (index === 0 ? faulty : proposalOf(...branching));
  await describeChain(page);
  await expectAccessible(page, 'draft-form');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByText('scripted, in 2 attempts')).toBeVisible();
  expect(model.requests[0]!.text).toContain('The rent doubles');
  expect(await library.cli('list')).toEqual([]);
  await expectAccessible(page, 'draft-review');

  await page.reload();
  await expect(page.getByRole('heading', { name: '3. Ask for changes' })).toBeVisible();
  await button(page, 'Save').click();
  await expect(page.getByRole('article', { name: 'Lease check' })).toContainText('lease.txt');
  expect(await library.cli('preflight', 'Lease check')).toMatchObject({ ok: true, task: 'Check my lease' });
});

test('a discarded draft comes back with Undo, and opens in the editor', async ({ page, library, model }) => {
  model.script = () => proposalOf(...branching);
  await describeChain(page);
  await button(page, 'Draft it').click();
  await button(page, 'Discard').click();
  await expect(description(page)).toHaveValue('Check my lease');
  await page.getByRole('button', { name: /^Undo/ }).click();
  await button(page, 'Open in the editor').click();
  await expect(page).toHaveURL(/#\/editor/);
  expect(await library.cli('list')).toEqual([]);
  await button(page, 'Save').click();
  await expect.poll(async () => (await library.cli('list')).length).toBe(1);
  expect(await library.cli('preflight', 'Lease check')).toMatchObject({
    files: [{ name: 'lease.txt', state: 'same' }],
  });
});

test('drafting can be cancelled, and a failure says why, in Russian too', async ({
  page,
  library,
  model,
}) => {
  model.script = ({ index }) => (index === 1 ? stall() : faulty);
  await describeChain(page);
  await button(page, 'Draft it').click();
  await expect(page.getByText('Attempt 2 of 3')).toBeVisible();
  await expectAccessible(page, 'draft-working');
  await button(page, 'Cancel').click();
  await button(page, 'Draft it').click();
  await expect(page.getByText('scripted proposed no chain that could run')).toBeVisible();
  expect(model.requests).toHaveLength(5);
  expect(await library.cli('list')).toEqual([]);

  await visit(page, '/settings');
  await page.getByLabel('Language').selectOption('ru');
  await visit(page, '/draft');
  await expect(page.getByText('не предложила работоспособной цепочки')).toBeVisible();
  await expectAccessible(page, 'draft-failed-ru');
  model.script = () => proposalOf(...branching);
  await button(page, 'Составить').click();
  await expect(page.getByText('scripted, за 1 попытку')).toBeVisible();
  await expectAccessible(page, 'draft-review-ru');
});
