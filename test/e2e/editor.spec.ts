import type { Page } from '@playwright/test';
import { sampleChains } from '../support/sample-chains.ts';
import { chainNamed, llmStep } from './support/chains.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { addStep, button, field, openStep, save, stepRows } from './support/editor.ts';

async function run(page: Page, answer: string) {
  await button(page, 'Run').click();
  await expect(page).toHaveURL(/#\/run\//);
  await expect(page.getByText(answer).first()).toBeVisible();
  await expect(page.getByText('Succeeded', { exact: true }).first()).toBeVisible();
  return /#\/run\/([^?]+)/.exec(page.url())![1]!;
}

test('builds a branching chain, runs it, edits a prompt, compares versions and runs, and restores the first', async ({
  page,
  model,
  library,
}) => {
  test.slow();
  model.script = ({ text }) => {
    if (text.includes('Apologise warmly')) return 'We are truly sorry.';
    return text.includes('Apologise briefly') ? 'Sorry about that.' : 'complaint';
  };
  await visit(page, '/editor');
  await field(page, 'Name').fill('Letter triage');
  await field(page, 'Task').fill('Answer the attached letter.');
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Attach files…').click();
  await (await chooser).setFiles(await library.write('letter.txt', 'My parcel came broken.'));
  await expectAccessible(page, 'editor-new');

  await addStep(page, 'Model', 'Classify');
  await expect(field(page, 'Aim')).toHaveAccessibleDescription(/Fill this in/);
  await field(page, 'Aim').fill('Say whether the letter is a complaint or praise.');
  await addStep(page, 'Branch', 'Route');
  await addStep(page, 'Model', 'Apology');
  await field(page, 'Aim').fill('Apologise briefly to the customer.');
  await openStep(page, 'Route');
  await addStep(page, 'Model', 'Thanks');
  await field(page, 'Aim').fill('Thank the customer.');
  await openStep(page, 'Route');
  await button(page, 'Add: Branches').click();
  await field(page, 'Branch 1: text').fill('complaint');
  await field(page, 'Branch 1: step').selectOption('3. Apology');
  await field(page, 'Otherwise go to').selectOption('4. Thanks');
  await expect(page.getByText('No problems')).toBeVisible();
  await expectAccessible(page, 'editor-branch');

  const first = await run(page, 'Sorry about that.');
  expect(model.requests.map(({ text }) => text.includes('My parcel came broken.'))).toEqual([true, true]);
  await page.goBack();
  const id = /#\/editor\/([^?]+)/.exec(page.url())![1]!;
  const original = await library.cli('export', id);
  expect(original.format_version).toBe(1);

  await openStep(page, 'Apology');
  await field(page, 'Aim').fill('Apologise warmly to the customer.');
  await button(page, 'Try this step').click();
  await expect(page.getByRole('region', { name: 'Trial of the step' })).toContainText('We are truly sorry.');
  expect(model.requests).toHaveLength(3);
  await expectAccessible(page, 'editor-trial');
  await save(page);
  const second = await run(page, 'We are truly sorry.');
  await expect(page.getByText(/version 2/i).first()).toBeVisible();

  await visit(page, `/compare/${first}/${second}`);
  await expect(page.locator('ins', { hasText: 'warmly' }).first()).toBeVisible();
  await expect(page.locator('ins', { hasText: 'truly' }).first()).toBeVisible();

  await visit(page, `/library?chain=${id}&tab=versions`);
  const changes = page.getByRole('region', { name: 'What changed from version 1 to version 2' });
  await expect(changes).toContainText('3. Apology');
  await expect(changes.locator('del')).toHaveText('briefly');
  await expect(changes.locator('ins')).toHaveText('warmly');
  await expectAccessible(page, 'versions');
  await page.getByRole('row', { name: 'Version 1' }).click();
  await button(page, 'Restore').click();
  await expect(page.getByRole('heading', { name: 'Version 3', exact: true })).toBeVisible();
  expect(await library.cli('export', id)).toEqual(original);
});

const wrapUp = {
  number: 3,
  title: 'Wrap',
  step_type: 'transform',
  dependencies: [1, 2],
  step_config: { transform_type: 'format', input_key: '$steps.2.result', output_format: '{input}' },
  private_key: 'kept',
};
const threeSteps = chainNamed('Three', {
  steps: [llmStep(1, 'Read'), llmStep(2, 'Judge', { dependencies: [] }), wrapUp],
});

test('reorders, completes references, shows findings on the field, undoes, and survives a reload', async ({
  page,
  library,
}) => {
  const id = await library.addChain(threeSteps);
  await visit(page, `/editor/${id}?step=3`);
  await stepRows(page).nth(1).locator('[draggable]').dragTo(stepRows(page).nth(0));
  await expect(stepRows(page)).toHaveText([/Judge/, /Read/, /Wrap/]);
  await openStep(page, 'Wrap');
  const input = field(page, 'Input');
  await expect(input).toHaveValue('$steps.1.result');

  await input.fill('$steps.9.result');
  await expect(input).toHaveAccessibleDescription(/\$steps\.9\.result/);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(input).toHaveValue('$steps.1.result');
  await input.fill('read');
  await expectAccessible(page, 'editor-completion');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(input).toHaveValue('$steps.2.result');
  await button(page, 'Undo').click();
  await button(page, 'Redo').click();

  await page.reload();
  await expect(input).toHaveValue('$steps.2.result');
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(page.getByText('Your changes are not saved yet')).toBeVisible();
  await page.goBack();
  await expect(input).toHaveValue('$steps.2.result');
  await save(page);
  expect((await library.cli('export', id)).steps).toEqual([
    llmStep(1, 'Judge'),
    llmStep(2, 'Read', { dependencies: [] }),
    { ...wrapUp, dependencies: [2, 1] },
  ]);
});

test('an invalid chain is not saved, and the list of problems leads to the field', async ({
  page,
  library,
}) => {
  await visit(page, `/editor/${await library.addChain(threeSteps)}?step=1`);
  await button(page, 'Model settings').click();
  await field(page, 'Temperature').fill('2,5');
  await openStep(page, 'Wrap');
  await expect(button(page, /1 problem/)).toHaveAttribute('aria-busy', 'false');
  await button(page, 'Save').click();
  await expectAccessible(page, 'editor-problems');
  await button(page, /Read › Model settings › Temperature Enter 2 or less/).click();
  await expect(field(page, 'Temperature')).toBeFocused();
});

test('the JSON view and the forms edit one document', async ({ page, library }) => {
  await visit(page, `/editor/${await library.addChain(threeSteps)}?step=1`);
  await page.getByRole('radio', { name: 'JSON' }).check();
  const text = page.getByRole('textbox', { name: 'The chain as JSON' });
  await text.fill('{\n"steps": [{"title": "Typed", "aim": NaN},]}');
  await expect(page.getByText(/not valid JSON: see line 2/)).toBeVisible();
  await text.fill('{\n"steps": [{"title": "Typed", "aim": NaN}]}');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('NaN');
  await expectAccessible(page, 'editor-json');
  await page.getByRole('radio', { name: 'Forms' }).check();
  await expect(field(page, 'Title of the step')).toHaveValue('Typed');
});

test('edits a nested chain in place, which makes a new chain format 11', async ({ page, library }) => {
  await visit(page, '/editor');
  await addStep(page, 'Nested chain', 'Delegate');
  await button(page, 'Add its steps').click();
  await addStep(page, 'Model', 'Inner');
  await field(page, 'Aim').fill('Think');
  await expectAccessible(page, 'editor-nested');
  await button(page, 'Back to Delegate').click();
  await expect(button(page, /Edit 1 step Inner/)).toBeVisible();
  await save(page);
  expect(await library.cli('export', 'Untitled chain')).toMatchObject({
    format_version: 11,
    steps: [{ title: 'Delegate', sub_chain: { steps: [{ number: 1, title: 'Inner', aim: 'Think' }] } }],
  });
});

test('says so when another version is saved meanwhile', async ({ page, library }) => {
  const id = await library.addChain(threeSteps);
  await visit(page, `/editor/${id}?step=1`);
  await field(page, 'Aim').fill('Mine');
  await library.cli(
    'versions',
    id,
    '--save',
    await library.write('other.json', JSON.stringify(chainNamed('Three'))),
  );
  await expect(page.getByText('Version 2 was saved after you began')).toBeVisible();
  await button(page, 'Discard changes').click();
  await expect(stepRows(page)).toHaveText([/Summarise/]);
});

test.describe('in Russian, in a small window', () => {
  test.use({ locale: 'ru-RU' });

  test('every type has a form, and looking at it changes nothing', async ({ page, library }) => {
    test.slow();
    await page.setViewportSize({ width: 1024, height: 700 });
    const chain = JSON.parse(sampleChains.find(({ name }) => name.includes('all-16'))!.text);
    const id = await library.addChain(chain);
    for (const { number, title } of chain.steps) {
      await visit(page, `/editor/${id}?step=${number}`);
      await expect(field(page, 'Название шага')).toHaveValue(title);
      const folds = page
        .getByRole('region', { name: `Шаг ${number}` })
        .locator('button[aria-expanded=false]:not([aria-haspopup])');
      while (await folds.count()) await folds.first().dispatchEvent('click');
    }
    await expectAccessible(page, 'editor-russian');
    await expect(button(page, 'Сохранить')).toBeDisabled();
  });
});

test('makes a step of each type with its form alone', async ({ page, library }) => {
  test.slow();
  const type = (label: string, text: string) => field(page, label).fill(text);
  const add = (label: string) => button(page, `Add: ${label}`).click();
  async function nestedStep(opener: string, parent: string) {
    await button(page, opener).click();
    await addStep(page, 'Model', 'Inner');
    await type('Aim', 'Think');
    await button(page, `Back to ${parent}`).click();
  }
  const filling: Record<string, () => Promise<unknown>> = {
    Model: () => type('Aim', 'Read'),
    async 'Structured output'() {
      await add('Shape of the result');
      await type('Field 1: name', 'total');
      await field(page, 'Field 1: kind').selectOption('Number');
    },
    Evaluation: () => type('Criteria 1', 'It has a total'),
    async Tool() {
      await field(page, 'Tool').click();
      await page.getByRole('option', { name: /^calculator/ }).click();
      await field(page, 'Inputs 1').click();
      await page.getByRole('option', { name: /“total” from/ }).click();
    },
    Memory: () => type('Name', 'sum'),
    Transform: () => type('Template', 'Total: {input}'),
    async Question() {
      await type('Question', 'Go on?');
    },
    Debate: () => type('Rounds', '1'),
    async 'Tool discovery'() {
      await type('Python module', 'my.tools');
    },
    async Skill() {
      await type('Skill', 'pdf');
      await type('What to do', 'Make a report');
    },
    async 'MCP tool'() {
      await type('Command', 'npx');
      await add('Arguments');
      await type('Arguments 1', 'some-server');
      await type('Tool', 'echo');
      await add('Fixed arguments');
      await type('Fixed arguments 1: name', 'count');
      await type('Fixed arguments 1', '2');
    },
    async 'MCP resource'() {
      await type('Command', 'npx');
      await type('Resource', 'notes://today');
    },
    Sampling: () => type('Aim', 'Guess'),
    'Nested chain': () => nestedStep('Add its steps', 'Nested chain'),
    async Supervisor() {
      await add('Agents');
      await type('Agents 1: name', 'legal');
      await nestedStep('Add its steps', 'Supervisor');
    },
    async Branch() {
      await add('Branches');
      await field(page, 'Branch 1: test').selectOption('is not empty');
      await field(page, 'Branch 1: step').selectOption('1. Model');
    },
  };
  await visit(page, '/editor');
  for (const [name, fillIn] of Object.entries(filling)) {
    await addStep(page, name, name);
    await fillIn();
  }
  await save(page);
  const { steps } = await library.cli('export', 'Untitled chain');
  expect(new Set(steps.map((step: any) => step.step_type)).size).toBe(16);
  expect(steps[1].step_config.output_schema).toEqual({
    type: 'object',
    properties: { total: { type: 'number' } },
    required: ['total'],
  });
  expect(steps[3].step_config.input_mapping).toEqual({ expression: '$steps.2.result_data.total' });
  expect(steps[10].step_config).toMatchObject({ server: { args: ['some-server'] }, arguments: { count: 2 } });
});

test('connects and disconnects steps in the graph, and deletes one', async ({ page, library }) => {
  const id = await library.addChain(threeSteps);
  await visit(page, `/editor/${id}?step=2`);
  const dot = (step: number, end: string) => page.locator(`[data-nodeid="${step}"].${end}`);
  const follows = page.getByRole('group', { name: 'Runs after' });
  await dot(1, 'source').dragTo(dot(2, 'target'));
  await expect(follows).toContainText('1. Read');
  await dot(3, 'source').dragTo(dot(1, 'target'));
  await expect(page.getByText('Step 1 cannot follow step 3')).toBeVisible();
  await page.getByTestId('rf__edge-dependency-1-2').dispatchEvent('click');
  await expect(follows).toContainText('it starts at once');

  await openStep(page, 'Read');
  await page.keyboard.press('Delete');
  await save(page);
  expect((await library.cli('export', id)).steps).toMatchObject([
    { number: 1, title: 'Judge' },
    { number: 2, dependencies: [1], step_config: { input_key: '$steps.1.result' } },
  ]);
});
