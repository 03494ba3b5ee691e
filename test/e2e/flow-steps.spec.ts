import { chainNamed } from './support/chains.ts';
import { addStep, field, save } from './support/editor.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button, openStep, region, startRun } from './support/runs.ts';

const step = (number: number, title: string, step_type: string, step_config: object) => ({
  number,
  title,
  step_type,
  step_config,
  dependencies: number > 1 ? [number - 1] : [],
});

const signOff = chainNamed('Sign-off', {
  task: '["2 + 2", "17 * 3", "1200 / 8"]',
  steps: [
    step(1, 'Sums', 'map', {
      items_source: '$outer_context',
      tool_name: 'calculator',
      item_parameter: 'expression',
    }),
    step(2, 'Largest', 'selection', { source: '$steps.1.result_data.items', score_key: 'output', count: 2 }),
    step(3, 'Signature', 'wait', {
      condition: {
        type: 'any_of',
        conditions: [
          { type: 'event', name: 'signed' },
          { type: 'after', seconds: 172_800 },
        ],
      },
    }),
    step(4, 'Finish', 'terminate', { output_source: '$event.signed', reason: 'It was signed.' }),
  ],
});

test('a run shows what it waits for, takes the event from a form, and ends early', async ({
  page,
  library,
}) => {
  await startRun(page, await library.addChain(signOff));
  const wait = region(page, '“Signature” is waiting');
  await expect(wait).toContainText('It goes on when the event comes, or at');
  await page.reload();
  await wait.getByLabel('Data of the event “signed”').fill('Signed by Ada');
  await expectAccessible(page, 'run-waiting');
  await button(page, 'Send “signed”').click();
  await expect(region(page, 'Answer')).toContainText('Signed by Ada');
  await expectAccessible(page, 'run-ended-early');

  const shown = {
    Sums: 'Done: 3 of 3',
    Largest: 'Items selected: 2',
    Signature: 'The event “signed” came.',
    Finish: 'Step 4 ended the chain early: It was signed.',
  };
  for (const [title, text] of Object.entries(shown)) {
    await openStep(page, title);
    await expect(region(page, 'Result')).toContainText(text);
    await expectAccessible(page, `run-flow-${title}`);
  }
});

test('the rarer types are a click away, and their forms write a chain that runs', async ({ page }) => {
  await visit(page, '/editor');
  await field(page, 'Name').fill('Later');
  await field(page, 'Task').fill('["2 + 2"]');
  await button(page, 'Add a step').click();
  await expect(page.getByRole('option', { name: /^Wait/ })).toBeHidden();
  await expectAccessible(page, 'editor-types');
  await page.getByRole('option', { name: /^Other types/ }).click();
  await page.getByRole('option', { name: /^For each/ }).click();
  await page.getByRole('combobox', { name: 'Tool' }).fill('calc');
  await page.getByRole('option', { name: /^calculator/ }).click();
  await expect(field(page, 'Argument that gets the item')).toHaveValue('expression');
  await expectAccessible(page, 'editor-map');

  await addStep(page, 'Selection', 'Best');
  await expectAccessible(page, 'editor-selection');
  await addStep(page, 'Wait', 'New year');
  const kind = page.getByRole('combobox').filter({ has: page.getByText('A moment has come') });
  await kind.selectOption('any_of');
  await page.getByRole('button', { name: /Conditions/ }).click();
  await expectAccessible(page, 'editor-wait-several');
  await kind.first().selectOption('at');
  await field(page, 'Date and time').fill('2020-01-01T09:30');
  await expectAccessible(page, 'editor-wait');
  await addStep(page, 'Finish', 'Done');
  await expectAccessible(page, 'editor-terminate');
  await save(page);

  await button(page, 'Run').click();
  await expect(region(page, 'Answer')).toContainText('2020-01-01T09:30:00');
});
