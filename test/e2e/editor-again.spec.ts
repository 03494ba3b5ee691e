// The editor on the second try: after Back, a reload, a save, and beside another tab.
import type { Page } from '@playwright/test';
import { branching, proposalOf } from '../support/proposals.ts';
import { stall } from '../support/scripted-model.ts';
import { chainNamed, llmStep } from './support/chains.ts';
import { addStep, button, field, openStep, save, stepRows } from './support/editor.ts';
import { drop } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { openInBrowser } from './support/hosts.ts';
import { interceptSocket } from './support/socket.ts';

const two = chainNamed('Two', { steps: [llmStep(1, 'Read'), llmStep(2, 'Judge')] });

async function fromMenu(page: Page, item: string) {
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type(item);
  await page.getByRole('option', { name: item }).click();
}

test('what is typed on a chain’s page survives Back and a reload, and the editor shows a changed task', async ({
  page,
  library,
}) => {
  const id = await library.addChain(two);
  await visit(page, '/runs');
  await visit(page, `/library?chain=${id}`);
  await field(page, 'Task').fill('Typed before Back');
  await page.goBack();
  await page.goForward();
  await expect(field(page, 'Task')).toHaveValue('Typed before Back');
  await field(page, 'Description').fill('Typed before a reload');
  await page.reload();
  await expect(field(page, 'Description')).toHaveValue('Typed before a reload');

  await visit(page, `/editor/${id}`);
  await expect(field(page, 'Name')).toHaveValue('Two');
  await field(page, 'Task').fill('Typed in the editor');
  await page.reload();
  await expect(field(page, 'Task')).toHaveValue('Typed in the editor');
  await fromMenu(page, 'Show unsaved changes');
  await expect(page.getByRole('dialog').locator('ins').last()).toContainText('editor');
  await expect(page.getByRole('dialog')).not.toContainText('Description');
});

test('unsaved work outlasts a save in another tab, which has another port', async ({
  page,
  library,
  chromium,
}) => {
  test.skip(!chromium, 'The desktop app has one window');
  const id = await library.addChain(two);
  const context = await chromium!.newContext();
  const { page: other, stop } = await openInBrowser(await context.newPage(), library.env);
  try {
    await visit(other, `/editor/${id}?step=2`);
    await field(other, 'Aim').fill('Theirs');
    await other.reload();
    await visit(page, `/editor/${id}?step=2`);
    await expect(field(page, 'Aim')).toHaveValue('Theirs');
    await field(page, 'Aim').fill('Mine');
    await field(other, 'Aim').fill('Theirs, again');
    await page.reload();
    await other.reload();
    await expect(field(other, 'Aim')).toHaveValue('Theirs, again');
    await expect(other.getByText('Other unsaved changes to this chain')).toBeVisible();
    await expectAccessible(other, 'editor-other-work');
    await save(other);
    await page.reload();
    await expect(field(page, 'Aim')).toHaveValue('Mine');
    await expect(page.getByText('Version 2 was saved after you began')).toBeVisible();
  } finally {
    await context.close();
    await stop();
  }
});

test('each draft that was opened in the editor can be found again, with its file', async ({
  page,
  library,
  model,
}) => {
  model.script = () => proposalOf(...branching);
  await visit(page, '/draft');
  await drop(field(page, 'What should the chain do?'), { 'lease.txt': 'The rent doubles.' });
  for (const name of ['First', 'Second']) {
    await field(page, 'What should the chain do?').fill(name);
    await button(page, 'Draft it').click();
    await button(page, 'Open in the editor').click();
    await field(page, 'Name').fill(`${name} draft`);
    await page.goBack();
    await expect(page.getByText(`${name} draft`)).toBeVisible();
  }
  await expectAccessible(page, 'draft-waiting');
  await visit(page, '/editor');
  await page.reload();
  await expect(field(page, 'Name')).toHaveValue('');
  await expectAccessible(page, 'editor-waiting');
  await page.getByRole('link', { name: 'Open', exact: true }).last().click();
  await expect(field(page, 'Task')).toHaveValue('First');
  await save(page);
  expect(await library.cli('preflight', 'First draft')).toMatchObject({ files: [{ name: 'lease.txt' }] });
  await visit(page, '/draft');
  await expect(page.getByRole('link', { name: 'Open', exact: true })).toHaveCount(1);
});

test('a first save keeps the focus and the undo history, and Backspace deletes only in the list', async ({
  page,
  library,
}) => {
  await visit(page, '/editor');
  await addStep(page, 'Model', 'Read');
  await field(page, 'Aim').fill('Thinks');
  await expect(page.getByText('Fill this in')).toBeHidden();
  await page.keyboard.press('ControlOrMeta+s');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByText('Version 1', { exact: true })).toBeVisible();
  await page.keyboard.press('Backspace');
  await expect(field(page, 'Aim')).toHaveValue('Think');
  await field(page, 'Aim').blur();
  await page.keyboard.press('Backspace');
  await expect(stepRows(page)).toHaveCount(1);
  await openStep(page, 'Read');
  await page.keyboard.press('Backspace');
  await expect(stepRows(page)).toHaveCount(0);
  for (let edits = 0; edits < 3; edits++) await page.keyboard.press('ControlOrMeta+z');
  await expect(field(page, 'Aim')).toHaveValue('');
  expect(await library.cli('list')).toHaveLength(1);
  await visit(page, '/editor');
  await expect(field(page, 'Name')).toHaveValue('');
  await expect(page.getByText('Unsaved chains')).toBeHidden();
});

test('a branch on a yes-or-no field, with its arms added in turn, runs one arm after the field is renamed', async ({
  page,
  library,
  model,
}) => {
  model.script = ({ text, index }) => {
    if (index === 0) return '{"agreed": true}';
    return text.includes('Thank') ? 'Thanked.' : 'Chased.';
  };
  const output_schema = { type: 'object', properties: { signed: { type: 'boolean' } } };
  const step_config = { output_schema, input_source: '$outer_context' };
  const id = await library.addChain(
    chainNamed('Signed', {
      steps: [{ number: 1, title: 'Extract', step_type: 'structured_output', step_config }],
    }),
  );
  await visit(page, `/editor/${id}?step=1`);
  await addStep(page, 'Branch', 'Route');
  await page.getByRole('combobox').first().fill('$steps.1.result_data.signed');
  for (const title of ['Thank', 'Chase']) {
    await addStep(page, 'Model', title);
    await field(page, 'Aim').fill(title);
  }
  await openStep(page, 'Route');
  await button(page, 'Add: Branches').click();
  await expect(field(page, 'Branch 1: text').locator('option')).toHaveText(['Yes', 'No']);
  await field(page, 'Branch 1: step').selectOption('3. Thank');
  await field(page, 'Otherwise go to').selectOption('4. Chase');
  await expectAccessible(page, 'editor-arms');
  await button(page, 'Run only one').click();
  await expectAccessible(page, 'editor-yes-no');
  await openStep(page, 'Extract');
  await field(page, 'Field 1: name').clear();
  await page.keyboard.type('agreed');
  await button(page, 'Run').click();
  await expect(page.getByText('Succeeded', { exact: true }).first()).toBeVisible();
  await expect(page.getByText('Thanked.').first()).toBeVisible();
  expect(model.requests).toHaveLength(2);
});

test('a move that changes the answer asks first', async ({ page, library }) => {
  const steps = [llmStep(1, 'Read'), llmStep(2, 'Judge', { dependencies: [] })];
  await visit(page, `/editor/${await library.addChain(chainNamed('Apart', { steps }))}`);
  await openStep(page, 'Judge');
  await page.keyboard.press('Alt+ArrowUp');
  await expect(page.getByRole('dialog')).toContainText(
    'The answer will come from “Read” instead of “Judge”.',
  );
  await expectAccessible(page, 'editor-move');
  await button(page, 'Move anyway').click();
  await expect(stepRows(page)).toHaveText([/Judge/, /Read/]);
});

test('a trial stops when it is closed or its step goes, and says why it never reached the step', async ({
  page,
  library,
  model,
}) => {
  const id = await library.addChain(two);
  await library.cli('run', id);
  const trial = page.getByRole('region', { name: 'Trial of the step' });
  await visit(page, `/editor/${id}?step=1`);
  await field(page, 'Aim').fill('Read anew');
  model.script = () => stall();
  for (const leave of [() => button(page, 'Close').click(), () => fromMenu(page, 'Delete step')]) {
    const count = model.requests.length;
    await button(page, 'Try this step').click();
    await expect.poll(() => model.requests.length).toBe(count + 1);
    await leave();
    await expect(trial).toBeHidden();
    await expect.poll(() => model.active).toBe(0);
  }
  await button(page, 'Undo').click();
  await openStep(page, 'Judge');
  model.script = () => ({ status: 400, message: 'No such model here.' });
  await button(page, 'Try this step').click();
  await expect(trial.getByText('No such model here.')).toBeInViewport();
  await expectAccessible(page, 'editor-trial-failed');
  await openStep(page, 'Read');
  await button(page, 'Try this step').click();
  await expect(trial.getByText('No such model here.').first()).toBeInViewport();
  await expectAccessible(page, 'editor-trial-own-failure');
});

test('work survives a lost connection and broken JSON, and discarded work stays gone', async ({
  page,
  library,
  chromium,
}) => {
  test.skip(!chromium, 'The desktop window has no socket');
  const id = await library.addChain(two);
  await visit(page, `/editor/${id}?view=json`);
  const json = page.getByRole('textbox', { name: 'The chain as JSON' });
  await json.fill('{"steps": [,');
  await page.reload();
  await expect(json).toContainText('{"steps": [,');
  await fromMenu(page, 'Discard changes');
  await page.reload();
  await expect(page.getByText('Version 1', { exact: true })).toBeVisible();
  await expect(page.getByText('Other unsaved changes')).toBeHidden();

  const socket = await interceptSocket(page);
  await visit(page, `/editor/${id}?step=1`);
  await expect(field(page, 'Aim')).toBeVisible();
  const reconnect = await socket.drop();
  await field(page, 'Aim').fill('Typed offline');
  await visit(page, '/library');
  await expect(page.getByText('keeps trying to reconnect')).toBeVisible();
  reconnect();
  await expect(page.getByText('keeps trying to reconnect')).toBeHidden();
  await visit(page, `/editor/${id}?step=1`);
  await expect(field(page, 'Aim')).toHaveValue('Typed offline');
});
