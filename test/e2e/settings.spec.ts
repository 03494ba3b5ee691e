import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chainNamed } from './support/chains.ts';
import { choose, download } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button, region, startRun } from './support/runs.ts';

test('the theme and the language apply at once and last, and every screen has its Russian', async ({
  page,
  library,
}) => {
  const id = await library.addChain(chainNamed('Сводка', { files: ['отчёт.txt'], task: 'Составь сводку' }));
  await visit(page, '/settings');
  await expectAccessible(page, 'settings');
  await page.getByRole('radio', { name: 'Dark' }).click();
  await page.getByLabel('Language').selectOption('ru');
  await expect(page.getByRole('heading', { name: 'Настройки' })).toBeVisible();
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('lang', 'ru');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');

  const places = {
    [`/library?chain=${id}`]: '1 файл не найден',
    [`/library?chain=${id}&tab=steps`]: 'Цель',
    [`/preflight/${id}`]: 'Запуску мешает 1 препятствие',
    '/settings?section=models': 'Серверы моделей',
    '/settings?section=tools': 'Сервис поиска',
    '/settings?section=storage': '1 цепочка и 0 запусков',
    '/bin': 'Корзина пуста',
    '/welcome': 'Готовые цепочки',
  };
  for (const [place, text] of Object.entries(places)) {
    await visit(page, place);
    await expect(page.getByRole('main')).toContainText(text);
    await expect(page.locator('body')).not.toContainText(/\{\w+\}|undefined|NaN/);
  }
});

test('a backup brings the library back', async ({ page, library, folder }, { project }) => {
  test.skip(project.name === 'electron', 'Playwright cannot drive the system’s file dialogs');
  await library.addChain(chainNamed('Kept'));
  await visit(page, '/settings?section=storage');
  const backup = await download(page, page.getByRole('button', { name: 'Back up…' }), folder);
  await library.addChain(chainNamed('Added later'));
  await expect(page.getByRole('link', { name: 'All chains 2' })).toBeVisible();
  await expectAccessible(page, 'settings-storage');

  await choose(page, page.getByRole('button', { name: 'Restore…' }), backup);
  await page.getByRole('button', { name: 'Replace the library' }).click();
  await expect(page.getByRole('link', { name: 'All chains 1' })).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('link', { name: 'All chains 2' })).toBeVisible();
});

test.describe('the first launch', () => {
  test.use({ withModel: false });

  test('a key that is typed in reaches the server, and is kept in no file', async ({
    page,
    library,
    model,
  }) => {
    const key = 'sk-typed-in-0123456789';
    await button(page, 'Choose…').click();
    await page.getByRole('radio', { name: /^Other/ }).check();
    await page.getByLabel('Address').fill(model.url);
    await page.getByLabel('Key', { exact: true }).fill(key);
    await button(page, 'List the models').click();
    await expect(page.getByRole('textbox', { name: 'Model' })).toHaveValue('scripted');
    const hasStore = await page.getByText('Kept in the system’s key store').isVisible();
    test.skip(hasStore, 'The key would go to the real key store of this computer');
    await button(page, 'Use this model').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);

    await startRun(page, await library.addChain(chainNamed('Summariser')));
    await expect.poll(() => model.requests[0]?.authorization).toBe(`Bearer ${key}`);
    await visit(page, '/settings?section=models');
    await expect(page.getByText('key kept until Reprise closes')).toBeVisible();
    for (const entry of await readdir(library.home, { recursive: true, withFileTypes: true })) {
      if (entry.isFile())
        expect(await readFile(join(entry.parentPath, entry.name), 'latin1')).not.toContain(key);
    }
  });

  test('offers a starter that runs with no model', async ({ page, library }) => {
    await expect(page).toHaveTitle(/^Welcome/);
    await expectAccessible(page, 'welcome');
    await page
      .getByRole('button', { name: /^Run it now/ })
      .first()
      .click();
    await expect(page).toHaveURL(/#\/run\//);
    await expect.poll(async () => (await library.cli('runs'))[0]?.status).toBe('succeeded');
  });
});

test('a tool file is added by its path, and one that does not load is refused with the cause', async ({
  page,
  library,
}) => {
  await visit(page, '/settings?section=tools');
  await page.getByRole('button', { name: 'Add a file…' }).click();
  await page
    .getByLabel('The file’s path')
    .fill(await library.write('broken.mjs', 'throw new Error("no such luck")'));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('no such luck');
  await page
    .getByLabel('The file’s path')
    .fill(await library.write('text.mjs', 'export const shout = ({ text }) => text.toUpperCase();'));
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: /Available tools 10/ }).click();
  await expect(page.getByText('shout')).toBeVisible();
});

test('a wrong address is refused in place, and a model’s window can be set', async ({ page, model }) => {
  await visit(page, '/settings?section=models');
  await page.getByRole('button', { name: 'Add a server…' }).click();
  await page.getByRole('radio', { name: /^Other/ }).check();
  await page.getByLabel('Address').fill('not an address');
  await page.getByRole('textbox', { name: 'Model' }).fill('scripted');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('http');
  await page.getByLabel('Address').fill(model.url);
  await page.keyboard.press('Enter');

  await page.getByRole('button', { name: /^Actions for/ }).click();
  await page.getByRole('menuitem', { name: 'Models and prices' }).click();
  await page.getByRole('button', { name: 'Set the price and window of scripted' }).click();
  await page.getByLabel('Context window').fill('8000');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Window of 8K · price unknown')).toBeVisible();
  await expectAccessible(page, 'model-list');
});

test('a server keeps its headers, effort and limit, and a model that it does not list gets a window', async ({
  page,
  model,
}) => {
  async function open(item: string | RegExp): Promise<void> {
    await page.getByRole('button', { name: /^Actions for/ }).click();
    await page.getByRole('menuitem', { name: item }).click();
  }
  await visit(page, '/settings?section=models');
  await button(page, 'Add a server…').click();
  await page.getByRole('radio', { name: 'Azure' }).check();
  await page.getByLabel('Address').fill(model.url);
  await page.getByLabel('Name of the deployment').fill('ours');
  await button(page, 'More').click();
  const typed = { Headers: 'X-Team: legal', 'Longest reply': '64000' };
  for (const [label, value] of Object.entries(typed)) await page.getByLabel(label).fill(value);
  await page.getByLabel('Reasoning effort').selectOption('high');
  await button(page, 'Use this model').click();

  await open('Models and prices');
  await button(page, 'Set the price and window of ours').click();
  await page.getByLabel('Context window').fill('8000');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Window of 8K')).toBeVisible();

  await page.reload();
  await open(/^Change|^Edit/);
  await button(page, 'More').click();
  for (const [label, value] of Object.entries({ ...typed, 'Reasoning effort': 'high' }))
    await expect(page.getByLabel(label)).toHaveValue(value);
  await model.close();
  await page.getByRole('dialog').getByRole('button', { name: 'Test' }).click();
  await expect(page.getByRole('alert')).toContainText('Start the server on this computer');
  await expectAccessible(page, 'endpoint-more');
});

test('the set-up check names what is wrong, in the user’s language', async ({ page, model }) => {
  await model.close();
  await visit(page, '/settings');
  await button(page, 'Check the set-up').click();
  await expect(region(page, 'Set-up')).toContainText(
    `There is no connection to the model server at ${model.url}`,
  );
  await expectAccessible(page, 'settings-checkup');
  await page.getByLabel('Language').selectOption('ru');
  await expect(region(page, 'Диагностика')).toContainText('Нет соединения с сервером моделей');
});
