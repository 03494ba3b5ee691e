import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { stall } from '../support/scripted-model.ts';
import { chainNamed, llmStep } from './support/chains.ts';
import { contract, everyStep, everyStepScript } from './support/every-step.ts';
import { download } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { root } from './support/hosts.ts';
import { button, heldReply, openStep, openTab, region, startRun } from './support/runs.ts';

const twoSteps = chainNamed('Summariser', { steps: [llmStep(1, 'Read'), llmStep(2, 'Conclude')] });

const asking = (step_config: object) =>
  chainNamed('Reviewer', {
    steps: [
      llmStep(1, 'Draft'),
      { number: 2, title: 'Review', step_type: 'human_input', dependencies: [1], step_config },
    ],
  });

test('steps stream, a reload loses nothing, and a pause holds the next step', async ({
  page,
  library,
  model,
}) => {
  const held = heldReply('Revenue **rose**', ' by four per cent.');
  model.script = ({ index }) => (index === 0 ? held.reply() : 'A good quarter.');
  await startRun(page, await library.addChain(twoSteps));
  await expect(region(page, 'Running now').locator('strong')).toHaveText('rose');
  await page.reload();
  await expect(region(page, 'Running now')).toContainText('Revenue rose');
  await expect(page.getByRole('link', { name: /Runs/ }).first()).toContainText('1 in progress');
  await expectAccessible(page, 'run-live');

  await button(page, 'Pause').click();
  await expect(button(page, 'Continue')).toBeVisible();
  held.finish();
  await expect(page.getByRole('progressbar', { name: '1 of 2 steps' })).toBeVisible();
  expect(model.requests).toHaveLength(1);
  await button(page, 'Continue').click();
  await expect(region(page, 'Answer')).toContainText('A good quarter.');
  await button(page, 'How it was made').click();
  await expect(page.getByText('Cost unknown')).toBeVisible();
});

test('a question is answered in place, within its limits, from wherever the user was', async ({
  page,
  library,
  model,
}) => {
  const held = heldReply('Dear ', 'customer');
  model.script = held.reply;
  const question = {
    prompt: 'Any changes?',
    min_length: 5,
    timeout: 600,
    prompt_input_mapping: { Letter: '$steps.1.result' },
  };
  await startRun(page, await library.addChain(asking(question)));
  await visit(page, '/runs');
  const notified = await page.evaluateHandle(() => {
    const bodies: string[] = [];
    class Recorded extends EventTarget {
      static permission = 'granted';
      constructor(_title: string, { body }: { body: string }) {
        super();
        bodies.push(body);
      }
    }
    Object.assign(window, { Notification: Recorded });
    document.hasFocus = () => false;
    return bodies;
  });
  held.finish();
  await expect.poll(() => notified.jsonValue()).toEqual(['Any changes?']);
  await expect(region(page, 'Notifications')).toContainText('has a question for you');
  await button(page, 'Open').click();

  const form = page.getByRole('form', { name: /Review/ });
  await expect(form).toContainText('Dear customer');
  await expect(form.getByRole('timer')).toContainText('left');
  await form.getByLabel('Your answer').fill('No');
  await button(page, 'Send').click();
  await expect(form.getByLabel('Your answer')).toHaveAttribute('aria-invalid', 'true');
  await expectAccessible(page, 'run-question');
  await form.getByLabel('Your answer').fill('Be warmer');
  await page.reload();
  await button(page, 'Send').click();
  await expect(region(page, 'Answer')).toContainText('Be warmer');
});

test('a sensitive answer is masked and kept nowhere', async ({ page, library }) => {
  await startRun(page, await library.addChain(asking({ sensitive: true, output_memory_key: 'pin' })));
  const field = page.getByLabel('Your answer', { exact: true });
  await expect(field).toHaveAttribute('type', 'password');
  await field.fill('opensesame');
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain('opensesame');
  await field.press('Enter');
  await openStep(page, 'Review');
  await expect(region(page, 'Result')).toContainText('a sensitive answer is not saved');
});

test('a cancelled run resumes, and a rerun from a step reuses what came before it', async ({
  page,
  library,
  model,
}) => {
  model.script = ({ index }) => (index === 1 ? stall() : `Reply ${index}`);
  await startRun(page, await library.addChain(twoSteps));
  await expect.poll(() => model.requests.length).toBe(2);
  await button(page, 'Cancel run').click();
  await expect(page.getByText('The run was cancelled')).toBeVisible();
  await button(page, 'Resume').click();
  await expect(region(page, 'Answer')).toContainText('Reply 2');

  await openStep(page, 'Conclude');
  await button(page, 'Rerun from this step').click();
  await expect(region(page, 'Answer')).toContainText('Reply 3');
  await openStep(page, 'Read');
  await expect(region(page, 'Result')).toContainText('Reply 0');
  await expect(page.getByText('Reused').first()).toBeVisible();
  expect(model.requests).toHaveLength(4);
});

test('a run that spent its budget goes on with a larger one', async ({ page, library }) => {
  const id = await library.addChain(twoSteps);
  await library.cli('run', id, '--max-tokens-total', '20', '--force');
  await visit(page, '/runs');
  await page.getByRole('row').getByText('Summariser').click();
  await expect(page.getByText('The budget is spent')).toBeVisible();
  await button(page, 'Resume with more budget…').click();
  await page.getByLabel('Budget in tokens').fill('100000');
  await page.keyboard.press('Enter');
  await expect(region(page, 'Answer')).toContainText('A scripted reply.');
});

test('a past run reads in full with the model and the file gone', async ({ page, library, model, folder }, {
  project,
}) => {
  model.script = everyStepScript();
  await library.cli('run', await library.addChain(everyStep, contract));
  await model.close();
  await rm(join(folder, 'documents'), { recursive: true });
  await visit(page, '/runs');
  await page.getByRole('row').getByText('Supplier contract review').click();
  await expect(region(page, 'Answer').getByRole('cell', { name: '30 days' })).toBeVisible();
  await expectAccessible(page, 'run');

  const result = region(page, 'Result');
  await openStep(page, 'Read the contract');
  await expect(page.getByText('The notice period matters most.')).toHaveCount(0);
  await result.getByRole('button', { name: /Reasoning/ }).click();
  await expect(result).toContainText('The notice period matters most.');
  await page.getByRole('button', { name: /Attempt 2/ }).click();
  await expect(
    region(page, 'Prompts and calls').locator('pre').filter({ hasText: 'carries our goods' }),
  ).toHaveText(model.requests[1]!.body.messages.at(-1).content);
  await expectAccessible(page, 'run-step');

  const readings = {
    'List the risks': /clause.*4\.2.*Renews by itself/,
    'Yearly fee': /50400.*calculator.*4200 \* 12/,
    'Keep the fee': /Saved as default\.fee.*50400/,
    'Find the periods': /90 days/,
    'Check the summary': /The check did not pass/,
    'Rate the risk': /The vote.*2 of 3.*1 of 3.*Chosen/,
    'Is it risky?': /contains:High.*Taken.*to step 10.*Otherwise/,
    'Argue it out': /Round 1.*Buyer.*Lawyer.*Round 2.*Verdict.*Renew, once/,
  };
  for (const [title, reading] of Object.entries(readings)) {
    await openStep(page, title);
    await expect(result).toContainText(reading);
    await expect(result).not.toContainText('{');
  }
  await expectAccessible(page, 'run-debate');
  await openStep(page, 'Approve as it is');
  await expect(page.getByText('step 9 chose another branch')).toBeVisible();
  await openStep(page, 'Ask a specialist');
  await region(page, 'Handed to logistics')
    .getByRole('button', { name: /Check the routes/ })
    .click();
  await expect(region(page, 'Handed to logistics')).toContainText('no second carrier');
  await openStep(page, 'Write the advice');
  await page.getByText('Pass 1').click();
  await expect(page.getByText('the loop went back to step 13')).toBeVisible();

  await openTab(page, 'Timeline');
  await expect(page.getByRole('row', { name: /Polish the clause/ })).toBeVisible();
  await expectAccessible(page, 'run-timeline');
  await openTab(page, 'Inputs');
  await expectAccessible(page, 'run-inputs');
  if (project.name !== 'electron') {
    const saved = await download(page, button(page, 'Save a copy of contract.txt'), folder);
    expect(await readFile(saved, 'utf8')).toBe(contract['contract.txt']);
  }
  await button(page, 'Read').click();
  await expect(page.getByRole('dialog')).toContainText('carries our goods');
});

test('Run again keeps the file as it was, or takes today’s after saying that it changed', async ({
  page,
  library,
  model,
}) => {
  model.script = ({ text, index }) => `Reply ${index} on ${/\w+ draft/.exec(text)![0]}`;
  await startRun(
    page,
    await library.addChain(chainNamed('Summariser', { files: ['a.txt'] }), { 'a.txt': 'first draft' }),
  );
  await expect(region(page, 'Answer')).toContainText('Reply 0 on first draft');
  await library.write('a.txt', 'second draft');
  await button(page, 'Run again').click();
  await expect(region(page, 'Answer')).toContainText('Reply 1 on first draft');

  await button(page, 'Other ways to run').click();
  await page.getByRole('menuitem', { name: /today’s files/ }).click();
  await expect(page.getByRole('dialog', { name: 'Before it runs' })).toContainText('a.txt');
  await expectAccessible(page, 'run-held');
  await button(page, 'Run').click();
  await expect(region(page, 'Answer')).toContainText('Reply 2 on second draft');
});

test('a failed step says why, and RE-PLAN shows what it decided', async ({ page, library, model }) => {
  model.script = () => ({ status: 400, message: 'That prompt is not allowed.' });
  await startRun(
    page,
    await library.addChain({ ...twoSteps, replan_policy: { checkers: [{ type: 'rule_based' }] } }),
  );
  await expect(page.getByRole('alert')).toContainText(/Step 1 failed: Read.*That prompt is not allowed/);
  await expectAccessible(page, 'run-failed');
  await page.getByRole('link', { name: 'Show the step' }).click();
  await page.getByText('Pass 1').click();
  await expect(region(page, 'RE-PLAN decision')).toContainText('Try the step again');
});

test('a run imported without its chain shows its steps, and offers no rerun', async ({ page, library }) => {
  await library.cli('import', join(root, 'test/fixtures/exchange/runs/v0.4.0-result-failure-replan.json'));
  await visit(page, '/runs');
  await page.getByRole('row').click();
  await expect(page.getByText('Imported', { exact: true })).toBeVisible();
  await expect(button(page, 'Run again')).toHaveCount(0);
  await page.getByRole('link', { name: 'Show the step' }).click();
  await expect(page.getByText('What failed')).toBeVisible();
});

test('what a model writes stays text, while it streams and after', async ({ page, library, model }) => {
  const markup = `<script>document.title = 'changed'</script> <img src="${model.url}/a.png" onerror="document.title = 'changed'">`;
  const held = heldReply(
    `${markup}\n\n![chart](${model.url}/b.png) [press](javascript:void(0))\n\n`,
    `<iframe src="${model.url}"></iframe>`,
  );
  model.script = held.reply;
  const fetched: string[] = [];
  page.on('request', (request) => request.url().startsWith(model.url) && fetched.push(request.url()));
  const active = page.getByRole('main').locator('script, img, iframe, a[href^=javascript]');

  await startRun(page, await library.addChain(chainNamed('Summariser')));
  await expect(region(page, 'Running now').locator('em')).toContainText('chart');
  await expect(active).toHaveCount(0);
  held.finish();
  await expect(region(page, 'Answer')).toContainText(markup);
  await expect(active).toHaveCount(0);
  await openStep(page, 'Summarise');
  await page.getByRole('button', { name: /Prompt and reply/ }).click();
  await expect(region(page, 'Prompts and calls')).toContainText(markup);
  await expect(active).toHaveCount(0);
  await expect(page).toHaveTitle(/^Summariser/);
  expect(fetched).toEqual([]);
});
