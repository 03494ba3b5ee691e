// What goes wrong only on a second click, a second run or a return to a screen.
import type { Locator, Page } from '@playwright/test';
import { startReprise } from '../support/cli.ts';
import { stall } from '../support/scripted-model.ts';
import { chainNamed, llmStep } from './support/chains.ts';
import { choose } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button, openStep, openTab, region, startRun } from './support/runs.ts';

const twoSteps = chainNamed('Summariser', { steps: [llmStep(1, 'Read'), llmStep(2, 'Conclude')] });

/** The second click comes once `then` has taken the first one's place. */
async function slowDoubleClick(page: Page, first: Locator, then: Locator) {
  // Or the first click could itself pass for the end of an earlier double click.
  await page.getByRole('heading', { level: 1 }).click();
  await first.click();
  await then.hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test('a double click on Run again makes one run, and does not cancel it', async ({
  page,
  library,
  model,
}) => {
  await startRun(page, await library.addChain(twoSteps));
  await expect(region(page, 'Answer')).toBeVisible();
  const first = page.url();
  await button(page, 'Run again').dblclick();
  await expect(page).not.toHaveURL(first);
  await expect(region(page, 'Answer')).toBeVisible();

  model.script = stall;
  await slowDoubleClick(page, button(page, 'Run again'), button(page, 'Cancel run'));
  expect((await library.cli('runs')).map(({ status }: any) => status)).toEqual([
    'running',
    'succeeded',
    'succeeded',
  ]);
  await slowDoubleClick(page, button(page, 'Cancel run'), button(page, 'Run again'));
  expect(await library.cli('runs')).toHaveLength(3);

  await button(page, 'Compare with…').click();
  const options = await page.getByRole('option').allTextContents();
  expect(new Set(options).size).toBe(2);
  await expectAccessible(page, 'compare-with');
  await page.getByRole('option', { name: 'The run that this one repeats' }).click();
  await expect(page.getByText('did not get to the end of step 1')).toBeVisible();
  await expect(region(page, 'Answer')).toContainText('Only the “Before” run gave an answer.');
  await expectAccessible(page, 'compare-cancelled');
});

test('a quick second click misses the button that the first one brought, but counts after Back', async ({
  page,
  library,
  model,
}) => {
  // No time passes between clicks, however slow the machine is.
  await page.evaluate(() => void Object.defineProperty(MouseEvent.prototype, 'timeStamp', { value: 0 }));
  await startRun(page, await library.addChain(twoSteps));
  await page.goBack();
  await page.getByRole('article').getByRole('button', { name: 'Run', exact: true }).click();
  await expect(region(page, 'Answer')).toBeVisible();

  model.script = stall;
  await page.getByRole('heading', { level: 1 }).click();
  await button(page, 'Run again').click();
  await expect(button(page, 'Cancel run')).toBeVisible();
  await page.mouse.down();
  await page.mouse.up();
  const statuses = (await library.cli('runs')).map(({ status }: any) => status);
  expect(statuses).toEqual(['running', 'succeeded', 'succeeded']);
});

test('a run is repeated from a step with another task and model', async ({ page, library, model }) => {
  await startRun(page, await library.addChain({ ...twoSteps, default_llm_config: { temperature: 0.3 } }));
  await expect(region(page, 'Answer')).toBeVisible();
  await openStep(page, 'Conclude');
  await page.getByRole('tabpanel').getByRole('button', { name: 'Other ways to run' }).click();
  await page.getByRole('menuitem', { name: 'with another task or model' }).click();
  await page.getByRole('textbox', { name: 'Task' }).fill('List the risks');
  await button(page, 'scripted').click();
  await page.getByRole('combobox').fill('larger');
  await page.keyboard.press('Enter');
  await expect(button(page, 'larger')).toBeVisible();
  await expectAccessible(page, 'rerun-with-changes');
  await button(page, 'Run').click();
  await expect(page.getByRole('dialog', { name: 'Before it runs' })).toContainText('larger');
  await button(page, 'Run').click();
  await expect.poll(() => model.requests.at(-1)!.body.model).toBe('larger');
  expect(model.requests.at(-1)!.text).toContain('List the risks');

  await expect(region(page, 'Answer')).toBeVisible();
  await openTab(page, 'Inputs');
  await expect(region(page, 'Settings')).toContainText(/from step 2.*larger.*Temperature0\.3/s);
});

test('preflight keeps a swapped file, and does not run with a mistyped budget', async ({
  page,
  library,
  model,
}, { project }) => {
  test.skip(project.name === 'electron', 'Playwright cannot drive the system’s file dialog');
  const id = await library.addChain(chainNamed('Summariser', { files: ['report.txt'] }), {
    'report.txt': 'Old figures',
  });
  const fresh = await library.write('new.txt', 'New figures');
  const add = () => choose(page, button(page, 'Add for this run'), fresh);
  await visit(page, `/preflight/${id}`);
  await add();
  await expect(page.getByText('This run only', { exact: true })).toBeVisible();
  await page.reload();
  await expect(page.getByText('Reloading the page dropped')).toContainText('new.txt');

  await add();
  await expect(page.getByText('Reloading the page dropped')).toHaveCount(0);
  await visit(page, '/settings');
  await expect(page.getByText('This run only', { exact: true })).toHaveCount(0);
  await page.goBack();
  await expect(page.getByText('This run only', { exact: true })).toBeVisible();

  const budget = page.getByLabel('Budget in tokens');
  await budget.fill('10k');
  await button(page, 'Run').click();
  await expect(budget).toBeFocused();
  await page.keyboard.press('ControlOrMeta+Enter');
  expect(await library.cli('runs')).toEqual([]);
  await budget.fill('10 000');
  await button(page, 'Run').click();
  await expect.poll(() => model.requests[0]?.text).toContain('New figures');
});

test('the window cancels a run of the command line', async ({ page, library, model }) => {
  model.script = stall;
  const command = startReprise(['run', await library.addChain(twoSteps)], library);
  await visit(page, '/runs');
  await page.getByRole('row').getByText('Summariser').click();
  await button(page, 'Cancel run').click();
  await expect(page.getByText('The run was cancelled')).toBeVisible();
  expect((await command.ended).code).toBe(130);
});
