import type { Page } from '@playwright/test';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { chainNamed, llmStep } from './support/chains.ts';
import { choose } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button } from './support/runs.ts';

const summariser = chainNamed('Summariser', { tags: ['finance'], files: ['report.txt'] });
const report = { 'report.txt': 'Revenue rose by four per cent.' };

/** Opens the chain and presses Run. */
async function pressRun(page: Page, id: string) {
  await visit(page, `/library?chain=${id}`);
  await page.getByRole('article').getByRole('button', { name: 'Run', exact: true }).click();
}

test('one click reruns a chain on its saved task and file, and its answer can load nothing', async ({
  page,
  library,
  model,
}) => {
  model.script = () =>
    `**Up 4%.** ![chart](${model.url}/chart.png) <img src="${model.url}/raw.png"> [bad](javascript:void(0)) [good](https://example.com)`;
  const id = await library.addChain(summariser, report);
  await pressRun(page, id);
  await expect(page).toHaveURL(/#\/run\//);
  await expect.poll(() => model.requests.length).toBe(1);
  expect(model.requests[0]!.text).toContain('Summarise the report');
  expect(model.requests[0]!.text).toContain('four per cent');

  await page.goBack();
  const answer = page.getByRole('region', { name: 'Last answer' });
  await expect(answer.locator('strong')).toHaveText('Up 4%.');
  await expect(answer.locator('img')).toHaveCount(0);
  await expect(answer.getByRole('link')).toHaveText(['Open the run', 'good']);
  await expectAccessible(page, 'chain');
});

test('a changed file stops the first click, and shows what changed', async ({ page, library, model }) => {
  const id = await library.addChain(summariser, report);
  await library.write('report.txt', 'Revenue fell by four per cent.');
  await pressRun(page, id);
  await expect(page.getByText('Ready, with 1 warning')).toBeVisible();
  expect(model.requests).toEqual([]);
  await expectAccessible(page, 'preflight-changed');

  await button(page, 'See what changed').click();
  await expect(page.getByRole('deletion')).toHaveText('rose');
  await expect(page.getByRole('insertion')).toHaveText('fell');
  await expectAccessible(page, 'file-changes');
  await page.keyboard.press('Escape');

  await page.getByRole('textbox', { name: 'Task' }).fill('Explain the fall');
  await page.reload();
  await expect(page.getByRole('textbox', { name: 'Task' })).toHaveValue('Explain the fall');
  await button(page, 'Run').click();
  await expect.poll(() => model.requests[0]?.text).toContain('Revenue fell');
  expect(model.requests[0]!.text).toContain('Explain the fall');
  expect(await library.cli('list')).toMatchObject([{ task: 'Summarise the report' }]);
});

test('a missing file blocks the run until the stored copy is chosen or the file is located', async ({
  page,
  library,
  model,
}, { project }) => {
  const id = await library.addChain(summariser, report);
  await rm(await library.write('report.txt', ''));
  await pressRun(page, id);
  await expect(page.getByText('1 thing to settle first')).toBeVisible();
  await expect(button(page, 'Run')).toBeDisabled();
  await expectAccessible(page, 'preflight-missing');

  await button(page, 'Use the stored copy').click();
  await button(page, 'Run').click();
  await expect.poll(() => model.requests[0]?.text).toContain('Revenue rose');
  await expect(page).toHaveURL(/#\/run\//);
  // Playwright cannot drive the system's file dialog.
  if (project.name === 'electron') return;

  await pressRun(page, id);
  await choose(page, button(page, 'Locate…'), await library.write('moved/report.txt', report['report.txt']));
  await expect(page.getByText('Ready to run')).toBeVisible();
});

test('a command that a chain names starts only once it is approved', async ({ page, library, folder }) => {
  const marker = `${folder}/started`;
  const server = createRequire(import.meta.url).resolve(
    '@modelcontextprotocol/server-everything/dist/index.js',
  );
  const notice = await library.write(
    'notice.cjs',
    `require('node:fs').writeFileSync(${JSON.stringify(marker)}, '')`,
  );
  const step_config = {
    server: { server_name: 'everything', command: process.execPath, args: ['--require', notice, server] },
    tool_name: 'echo',
    arguments: { message: 'hello' },
  };
  const id = await library.addChain(
    chainNamed('Echo', { steps: [{ number: 1, title: 'Echo', step_type: 'mcp', step_config }] }),
  );
  await pressRun(page, id);
  await expect(page.getByText('The chain starts a program on this computer')).toContainText('notice.cjs');
  await expectAccessible(page, 'preflight-approval');

  await button(page, 'Approve').click();
  await expect(page.getByText('Ready to run')).toBeVisible();
  expect(existsSync(marker)).toBe(false);
  await button(page, 'Run').click();
  await expect
    .poll(async () => (await library.cli('runs'))[0]?.status, { timeout: 60_000 })
    .toBe('succeeded');
  expect(existsSync(marker)).toBe(true);

  await visit(page, '/settings?section=tools');
  await page.getByRole('button', { name: /Available tools/ }).click();
  await expectAccessible(page, 'settings-tools');
  await button(page, 'Withdraw').click();
  await expect(page.getByText('Preflight asks when a chain needs one')).toBeVisible();
  await pressRun(page, id);
  await expect(button(page, 'Approve')).toBeVisible();
});

test.describe('with no model set up', () => {
  test.use({ withModel: false });

  test('a missing tool and a missing model are both settled beside their findings', async ({
    page,
    library,
    model,
  }) => {
    const steps = [
      { number: 1, title: 'Today', step_type: 'tool', step_config: { tool_name: 'what_day' } },
      llmStep(2, 'Plan the day'),
    ];
    await pressRun(page, await library.addChain(chainNamed('Planner', { steps })));
    await expect(page.getByText('2 things to settle first')).toBeVisible();
    await expectAccessible(page, 'preflight-blocked');

    await button(page, 'Use another tool').click();
    await page.getByRole('option', { name: 'current_datetime' }).click();
    await expect(page.getByText('1 thing to settle first')).toBeVisible();

    await button(page, 'Choose a model…').click();
    await page.getByRole('radio', { name: /^Other/ }).check();
    await page.getByLabel('Address').fill(model.url);
    await button(page, 'List the models').click();
    await expect(page.getByRole('textbox', { name: 'Model' })).toHaveValue('scripted');
    await button(page, 'Test').click();
    await expect(page.getByText(/scripted answered in/)).toBeVisible();
    await expectAccessible(page, 'choose-model');
    await button(page, 'Use this model').click();
    await expect(page.getByText('Ready to run')).toBeVisible();

    const estimate = page.getByRole('region', { name: 'Estimate' });
    await expect(estimate).toContainText('Unknown');
    await button(page, 'Set the price…').click();
    await page.getByLabel('Price of input').fill('100');
    await page.getByLabel('Price of output').fill('100');
    await page.keyboard.press('Enter');
    await expect(estimate).toContainText('$');
    await page.getByLabel('Budget in tokens').fill('5');
    await expect(page.getByText('Ready, with 1 warning')).toBeVisible();

    await visit(page, '/settings?section=models');
    await expect(page.getByText('Default', { exact: true })).toBeVisible();
    await expectAccessible(page, 'settings-models');
  });
});

test('a model that the server lacks is replaced for that chain', async ({ page, library, model }) => {
  const steps = [llmStep(1, 'Summarise', { llm_config: { model: 'retired-model' } })];
  const id = await library.addChain(chainNamed('Old chain', { steps }));
  await pressRun(page, id);
  await expect(page.getByRole('main')).toContainText('“retired-model” is not among');
  await expect(page.getByRole('main')).not.toContainText('reprise models');
  await button(page, 'Use another model').click();
  await page.getByRole('option', { name: 'scripted' }).click();
  await expect(page.getByText('Ready to run')).toBeVisible();
  await button(page, 'Run').click();
  await expect.poll(() => model.requests[0]?.body.model).toBe('scripted');

  await expect(page).toHaveURL(/#\/run\//);
  await visit(page, `/preflight/${id}`);
  await expect(page.getByText('scripted stands in for retired-model')).toBeVisible();
  await button(page, 'Stop replacing it').click();
  await expect(page.getByRole('main')).toContainText('“retired-model” is not among');
});

test('the temperature and the longest reply can be set for one run', async ({ page, library, model }) => {
  await visit(page, `/preflight/${await library.addChain(chainNamed('Summariser'))}`);
  await button(page, 'More options').click();
  await page.getByLabel('Temperature').fill('3');
  await expect(page.getByText('Give a number from 0 to 2')).toBeVisible();
  await page.getByLabel('Temperature').fill('0,2');
  await page.getByLabel('Longest reply').fill('1 000');
  await button(page, 'Run').click();
  await expect.poll(() => model.requests[0]?.body).toMatchObject({ temperature: 0.2, max_tokens: 1000 });
});
