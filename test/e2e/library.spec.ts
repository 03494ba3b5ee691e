import type { Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { chainNamed, llmStep } from './support/chains.ts';
import { choose, download, drop } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';

const shelf = [
  chainNamed('Quarterly summariser', { tags: ['finance', 'summary', 'client:acme'] }),
  chainNamed('Budget review', { tags: ['Finance', 'client:globex'] }),
  chainNamed('Отчёты за месяц', { tags: ['summary'], task: 'Составь обзор' }),
  chainNamed('Contract check', { tags: ['legal'] }),
];

const names = (page: Page) => page.getByRole('grid', { name: 'Chains' }).locator('strong');
const row = (page: Page, name: string) => page.getByRole('row').filter({ hasText: name });
const tag = (page: Page, name: RegExp) =>
  page.getByRole('region', { name: 'Tags' }).getByRole('link', { name });
const menuItem = (page: Page, name: string) => page.getByRole('menuitem', { name });

async function openShelf(
  page: Page,
  library: {
    write: (name: string, text: string) => Promise<string>;
    cli: (...args: string[]) => Promise<unknown>;
  },
) {
  const paths = await Promise.all(
    shelf.map((chain, index) => library.write(`${index}.json`, JSON.stringify(chain))),
  );
  await library.cli('import', dirname(paths[0]!));
  await visit(page, '/library?sort=name');
  await expect(names(page)).toHaveCount(4);
}

test('imports what is dropped, names what it cannot read, and attaches a document dropped on a chain', async ({
  page,
}) => {
  await visit(page, '/library');
  await expect(page.getByText('No chains yet')).toBeVisible();
  await expectAccessible(page, 'library-empty');

  await drop(page.getByRole('main'), { 'good.json': JSON.stringify(shelf[0]), 'broken.json': '{"steps": [' });
  const report = page.getByRole('dialog', { name: '1 file could not be imported' });
  await expect(report).toContainText('Imported 1 chain.');
  await expect(report).toContainText('broken.json');
  await expectAccessible(page, 'import-report');
  await page.keyboard.press('Escape');

  const chain = page.getByRole('article', { name: 'Quarterly summariser' });
  await drop(chain, { 'Отчёт 50% #1.txt': 'Revenue rose.' });
  await chain.getByRole('button', { name: 'Text of Отчёт 50% #1.txt' }).click();
  await expect(page.getByRole('dialog')).toContainText('Revenue rose.');
  await expectAccessible(page, 'file-text');
  await page.keyboard.press('Escape');

  await drop(chain, { 'another.json': JSON.stringify(shelf[1]) });
  await expect(names(page)).toHaveCount(2);
});

test('browses by tag with live counts, and searches as you type', async ({ page, library }) => {
  await openShelf(page, library);
  await expectAccessible(page, 'library');

  await tag(page, /^finance 2/i).click();
  await expect(names(page)).toHaveText(['Budget review', 'Quarterly summariser']);
  await tag(page, /^summary 1/).click();
  await expect(names(page)).toHaveText(['Quarterly summariser']);
  await page.getByRole('radio', { name: 'Any' }).check();
  await expect(names(page)).toHaveCount(3);

  await page.getByRole('button', { name: 'client', exact: true }).click();
  await tag(page, /^acme/).click({ button: 'right' });
  await menuItem(page, 'Hide chains with this tag').click();
  await expect(names(page)).toHaveText(['Budget review', 'Отчёты за месяц']);
  await expectAccessible(page, 'library-filtered');
  await page.reload();
  await expect(names(page)).toHaveText(['Budget review', 'Отчёты за месяц']);

  await page.keyboard.press('/');
  await page.keyboard.type('отчет');
  await expect(names(page)).toHaveText(['Отчёты за месяц']);
  await page.keyboard.type(' "OR nothing');
  await expect(page.getByText('No chain matches')).toBeVisible();

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('contr');
  await expect(page.getByRole('option', { name: /Contract check/ })).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article', { name: 'Contract check' })).toBeVisible();
});

test('tags, merges and deletes in bulk, and each can be undone', async ({ page, library }) => {
  await openShelf(page, library);
  await page.getByRole('grid', { name: 'Chains' }).focus();
  await page.keyboard.press('Shift+ArrowDown');
  await expect(page.getByText('2 chains selected')).toBeVisible();
  await page.keyboard.press('t');
  await page.keyboard.type('urgent');
  await expectAccessible(page, 'bulk');
  await page.keyboard.press('Enter');
  await expect(tag(page, /^urgent 2/)).toBeVisible();

  await tag(page, /^urgent/).click({ button: 'right' });
  await menuItem(page, 'Rename or merge').click();
  await page.getByLabel('New name').fill('finance');
  await page.getByRole('button', { name: 'Merge' }).click();
  await expect(tag(page, /^finance 3/i)).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(tag(page, /^urgent 2/)).toBeVisible();
  await expect(tag(page, /^finance 2/i)).toBeVisible();

  await page.getByRole('button', { name: 'Move to the bin' }).click();
  await expect(names(page)).toHaveCount(2);
  await page.getByRole('button', { name: 'Undo' }).last().click();
  await expect(names(page)).toHaveCount(4);
});

test('keeps deleted chains in the bin until it is emptied', async ({ page, library }) => {
  await openShelf(page, library);
  for (const name of ['Budget review', 'Contract check']) {
    await row(page, name).click({ button: 'right' });
    await menuItem(page, 'Move to the bin').click();
    await expect(row(page, name)).toHaveCount(0);
  }
  await page.getByRole('link', { name: 'Bin' }).click();
  await expect(page.getByRole('grid', { name: 'Bin' }).getByRole('row')).toHaveCount(2);
  await expectAccessible(page, 'bin');
  await row(page, 'Budget review').getByRole('button', { name: 'Restore' }).click();
  await expect(page.getByRole('row')).toHaveCount(1);
  await page.getByRole('button', { name: 'Empty the bin' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete for good' }).click();
  await expect(page.getByText('The bin is empty')).toBeVisible();
  expect(await library.cli('list')).toHaveLength(3);
});

test('edits a chain in place, and shows its steps with secrets masked', async ({ page, library }) => {
  const server = {
    server_name: 'wiki',
    transport: 'http',
    url: 'http://wiki.invalid/mcp',
    headers: { Authorization: 'Bearer hunter2' },
  };
  const steps = [
    llmStep(1, 'Read'),
    {
      number: 2,
      title: 'Look it up',
      step_type: 'mcp',
      dependencies: [1],
      step_config: { server, tool_name: 'search' },
    },
    {
      number: 3,
      title: 'Tidy',
      step_type: 'command',
      dependencies: [2],
      step_config: { command: ['tidy'], env: { TOKEN: 'hunter2' } },
    },
  ];
  await visit(page, `/library?chain=${await library.addChain(chainNamed('Draft', { steps }))}`);
  await page.getByRole('textbox', { name: 'Name' }).fill('Final');
  await page.keyboard.press('Enter');
  await expect(names(page)).toHaveText(['Final']);
  await page.getByRole('textbox', { name: 'Description' }).fill('Never mind');
  await page.keyboard.press('Escape');
  await page.getByRole('textbox', { name: 'Task' }).fill('Find the risks');
  await page.getByRole('button', { name: 'Favourite' }).click();
  await expect(page.getByRole('link', { name: 'Favourites 1' })).toBeVisible();
  expect(await library.cli('list')).toMatchObject([{ name: 'Final', task: 'Find the risks' }]);
  await expect(page.getByRole('textbox', { name: 'Description' })).toHaveValue('');

  const chain = page.getByRole('article');
  await chain.getByRole('button', { name: /^Look it up/ }).click();
  await expect(chain).toContainText('Authorization');
  await expect(chain).not.toContainText('hunter2');
  await expectAccessible(page, 'steps');
  await row(page, 'Tidy').click();
  await expect(chain).toContainText('TOKEN');
  await expect(chain).not.toContainText('hunter2');
  await page.getByRole('button', { name: 'Show JSON' }).click();
  await expect(page.getByRole('dialog')).toContainText('wiki.invalid');
  await expect(page.getByRole('dialog')).not.toContainText('hunter2');
});

test('exports a chain and a bundle, and imports chosen files', async ({ page, library, folder }, {
  project,
}) => {
  test.skip(project.name === 'electron', 'Playwright cannot drive the system’s file dialogs');
  await visit(page, '/library');
  const chain = chainNamed('Minutes', { files: ['notes.txt'] });
  const files = [
    await library.write('minutes.json', JSON.stringify(chain)),
    await library.write('notes.txt', 'We agreed.'),
  ];
  await choose(page, page.getByRole('button', { name: 'Import files' }), files);
  await expect(page.getByRole('article')).toContainText('Ready to run');

  const more = page.getByRole('article').getByRole('button', { name: 'More actions' });
  await more.click();
  await expectAccessible(page, 'chain-menu');
  const exported = await download(page, menuItem(page, 'Export the chain file'), folder);
  expect(JSON.parse(await readFile(exported, 'utf8')).steps).toEqual(chain.steps);
  await more.click();
  const bundle = await download(page, menuItem(page, 'Export with files').first(), folder);
  expect((await library.cli('import', bundle)).chains).toMatchObject([{ name: 'Minutes' }]);
});

test('fits the smallest window at 200% zoom, one pane at a time', async ({ page, library }) => {
  await openShelf(page, library);
  await page.setViewportSize({ width: 512, height: 350 });
  await page.getByRole('button', { name: 'Menu' }).click();
  await expectAccessible(page, 'narrow-menu');
  await tag(page, /^legal/).click();
  await row(page, 'Contract check').click();
  await expect(page.getByRole('button', { name: 'Run', exact: true })).toBeInViewport({ ratio: 1 });
  await expectAccessible(page, 'narrow-chain');
  await page.getByRole('button', { name: 'Back to the list' }).click();
  await expect(names(page)).toHaveText(['Contract check']);
});

test('works from the keyboard alone, under a Russian layout too', async ({ page, library, model }) => {
  await openShelf(page, library);
  await page.reload();
  await expect(page.getByRole('grid', { name: 'Chains' })).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('article', { name: 'Contract check' })).toBeVisible();
  await page.getByRole('grid', { name: 'Chains' }).dispatchEvent('keydown', { key: 'а', code: 'KeyF' });
  await expect(page.getByRole('link', { name: 'Favourites 1' })).toBeVisible();

  await page.keyboard.press('ControlOrMeta+Backspace');
  await expect(page.getByRole('article', { name: 'Quarterly summariser' })).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('article', { name: 'Отчёты за месяц' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect.poll(() => model.requests[0]?.text).toContain('Составь обзор');
});
