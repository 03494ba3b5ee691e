import { chainNamed, llmStep } from './support/chains.ts';
import { field, openStep, save } from './support/editor.ts';
import { choose } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button } from './support/runs.ts';

const runtime_input_schema = {
  properties: {
    ticket: { type: 'string', title: 'Ticket', description: 'As the customer wrote it' },
    days: { type: 'integer', title: 'Days open' },
    channel: { enum: ['mail', 'phone'], default: 'mail' },
  },
  required: ['ticket'],
};
const triage = {
  ...chainNamed('Triage', { task: 'Name the team', tags: ['support'], steps: [llmStep(1, 'Sort')] }),
  runtime_input_schema,
};

test('examples catch a worse prompt before it is saved, and scores stand side by side', async ({
  page,
  library,
  model,
}) => {
  model.script = ({ text }) => {
    if (text.includes('invoice')) return text.includes('Guess') ? 'The sales team' : 'The billing team';
    return 'The repairs team';
  };
  const id = await library.addChain(triage);
  const dialog = page.getByRole('dialog');
  const board = page.getByRole('table', { name: 'Examples' });
  const headings = board.getByRole('columnheader');

  await test.step('a run with named inputs is kept as an example', async () => {
    await visit(page, `/library?chain=${id}`);
    await page.getByRole('article').getByRole('button', { name: 'Run', exact: true }).click();
    await field(page, 'Days open (optional)').fill('a few');
    await expect(page.getByText('“Days open” must be a whole number')).toBeVisible();
    await expect(button(page, 'Run')).toBeDisabled();
    await expectAccessible(page, 'named-inputs');
    await field(page, 'Days open (optional)').fill('3');
    await field(page, 'Ticket').fill('The invoice is wrong');
    await button(page, 'Run').click();
    await expect(button(page, 'Run again')).toBeVisible();
    expect(model.requests[0]!.text).toContain('ticket: The invoice is wrong\ndays: 3\nchannel: mail');
    await button(page, 'More actions').first().click();
    await page.getByRole('menuitem', { name: 'Keep as an example' }).click();
    await button(page, 'Show').click();
  });

  await test.step('more come from a form and a table, and one that is removed comes back', async () => {
    await button(page, 'Add').click();
    await page.getByRole('menuitem', { name: 'Write an example' }).click();
    await field(page, 'Expected answer').fill('repairs');
    await field(page, 'How it is judged').selectOption('contains');
    await button(page, 'Save').click();
    await expect(dialog.getByRole('alert')).toContainText('“Ticket” is required');
    await field(page, 'Ticket').fill('The screen is dark');
    await choose(page, button(page, 'Attach files'), await library.write('log.txt', 'No signal'));
    await expectAccessible(page, 'example-form');
    await button(page, 'Save').click();
    const table = await library.write(
      'more.csv',
      'ticket,expected\nIt hums,The repairs team\nTwo invoices came,The billing team\n',
    );
    await button(page, 'Add').click();
    await choose(page, page.getByRole('menuitem', { name: 'Add from a table' }), table);
    await expect(headings).toHaveText(['4 examples']);

    await board.getByRole('row', { name: 'log.txt' }).getByRole('button').click();
    await page.getByRole('menuitem', { name: 'Remove' }).click();
    await expect(headings).toHaveText(['3 examples']);
    await button(page, 'Undo').click();
    await expect(board.getByRole('rowheader').nth(1)).toContainText('log.txt');
  });

  await test.step('the saved version passes, and the unsaved edit does not', async () => {
    await button(page, 'Test').click();
    await expect(dialog).toContainText('will run 4 times');
    await expectAccessible(page, 'test-dialog');
    await dialog.getByRole('button', { name: 'Test' }).click();
    await expect(headings.nth(1)).toContainText('4 of 4');

    await visit(page, `/editor/${id}`);
    await openStep(page, 'Sort');
    await field(page, 'Aim').fill('Guess.');
    await button(page, 'Test').click();
    await dialog.getByRole('button', { name: 'Test' }).click();
    await expect(headings).toHaveText([/4 examples/, /Unsaved edit.*2 of 4.*2 worse/, /Version 1.*4 of 4/]);
    await button(page, 'Worse').first().click();
    await expect(dialog.locator('del')).toHaveText('billing');
    await expect(dialog.locator('ins')).toHaveText('sales');
    await expectAccessible(page, 'test-unsaved');
    await page.keyboard.press('Escape');
    await expect(page.getByText('No problems')).toBeVisible();
    await save(page);
  });

  await test.step('a test from the command joins the others, and an answer can be accepted', async () => {
    await visit(page, `/library?chain=${id}&tab=examples`);
    expect(await library.cli('test', id)).toMatchObject({ version: 2, passed: 2 });
    await expect(headings.nth(1)).toHaveText(/Version 2.*scripted.*2 of 4.*2 worse/);
    await button(page, 'Worse').first().click();
    await page.reload();
    await expect(board.locator('ins')).toHaveText('sales');
    await expectAccessible(page, 'examples');
    await button(page, 'Expect this answer instead').click();
    await expect(button(page, 'Edited since')).toHaveCount(3);
  });

  await test.step('the history gives each test its score', async () => {
    await visit(page, '/runs');
    await expect(page.getByRole('row', { name: '2 of 4 passed' })).toHaveCount(2);
  });

  await test.step('Settings has the configuration for an assistant', async () => {
    await visit(page, '/settings?section=assistants');
    await expect(page.locator('pre')).toContainText('"--tag=support"');
    await expectAccessible(page, 'assistants');
  });
});

test('a named input that is added in the editor is asked for in preflight', async ({ page, library }) => {
  const id = await library.addChain(chainNamed('Triage'));
  await visit(page, `/editor/${id}`);
  await page.getByText('Named inputs', { exact: true }).click();
  await page.getByRole('button', { name: /Add.*Values to ask for/ }).click();
  await page.getByLabel(/name.*field 1|field 1.*name/i).fill('client');
  await field(page, 'Name').fill('Triage by client');
  await save(page);
  await visit(page, `/preflight/${id}`);
  await expect(field(page, 'Client')).toHaveAttribute('aria-invalid', 'true');
});
