import { readFile } from 'node:fs/promises';
import { chainNamed, llmStep } from './support/chains.ts';
import { download } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button, openStep, region } from './support/runs.ts';

const typed = (number: number, title: string, step_type: string, step_config: object) => ({
  number,
  title,
  step_type,
  step_config,
  dependencies: [number - 1],
});

const chain = chainNamed('Workshop', {
  steps: [
    llmStep(1, 'Write'),
    typed(2, 'Compute', 'code', {
      source: '$steps.1.result',
      runtime_profile: 'python-safe-v1',
      input_schema: { type: 'object' },
      output_schema: { type: 'object' },
    }),
    typed(3, 'Keep', 'shell_session', {
      commands: ['echo "$CARL_ARG_SUM" > sum.json', 'echo kept', 'echo careful >&2'],
      network: 'host',
      input_mapping: { sum: '$steps.2.result' },
      artifact_outputs: [{ name: 'sum', path: 'sum.json' }],
    }),
    typed(4, 'Choose', 'command_plan', {
      instruction: 'Greet',
      capability_ids: ['greet'],
      input_mapping: { sum: '$steps.2.result' },
    }),
    typed(5, 'Greet', 'command', {
      plan_source: '$steps.4.result_data.plan',
      planned_capability_ids: ['greet'],
      network: 'host',
    }),
  ],
});

test.skip(process.platform === 'win32', 'It needs a POSIX shell');

test('a command is defined, approved and confirmed, and each program shows what it did', async ({
  page,
  library,
  model,
  folder,
}) => {
  model.script = ({ index }) =>
    index === 0
      ? 'def run(inputs):\n    print("adding")\n    return {"total": 40 + 2}'
      : '{"capability_id": "greet", "arguments": {"text": "**Ada**"}}';
  const id = await library.addChain(chain);
  await visit(page, '/settings?section=tools');
  await button(page, 'Add a command').click();
  await page.getByLabel('Id', { exact: true }).fill('greet');
  await page.getByLabel('Program and fixed arguments').fill('printf\nHello, %s');
  await expectAccessible(page, 'own-command');
  await button(page, 'Save').click();
  await expect(region(page, 'Your commands')).toContainText('printf Hello, %s');

  await visit(page, `/preflight/${id}`);
  await expect(page.getByText('echo careful >&2')).toBeVisible();
  await expectAccessible(page, 'program-approval');
  await button(page, 'Approve').first().click();
  await expect(button(page, 'Approve')).toHaveCount(1);
  await button(page, 'Approve').press('Enter');
  await button(page, 'Run').click();
  await expect(page.getByText("printf 'Hello, %s' '**Ada**'")).toBeVisible();
  await expectAccessible(page, 'program-confirmation');
  await button(page, 'Start it').click();
  await expect(button(page, 'Start it')).toHaveCount(0);

  await openStep(page, 'Greet');
  await expect(region(page, 'Result')).toContainText('Hello, **Ada**');
  await openStep(page, 'Compute');
  await expect(region(page, 'Result')).toContainText(/42.*adding/s);
  await openStep(page, 'Keep');
  await expect(region(page, 'Result')).toContainText(/kept.*careful/s);
  await expectAccessible(page, 'program-result');
  const file = await download(page, region(page, 'Result').getByRole('button', { name: 'Save' }), folder);
  expect(await readFile(file, 'utf8')).toBe('{"total":42}\n');
  await openStep(page, 'Choose');
  await expect(region(page, 'What it was given')).toContainText('Result of step 2: Compute');

  await visit(page, `/editor/${id}?step=5`);
  await expect(page.getByText('Commands that the plan may choose', { exact: true })).toBeVisible();
  await page.getByRole('combobox', { name: 'Plan to run' }).fill('plan');
  await expect(page.getByRole('option', { name: /\$steps\.4\.result_data\.plan/ })).toBeVisible();
});

test('an approval names the limits that will not hold, in the user’s language', async ({ page, library }) => {
  const lenient = typed(1, 'Check', 'command', { command: ['true'], enforcement_mode: 'best_effort' });
  const id = await library.addChain(chainNamed('Lenient', { steps: [{ ...lenient, dependencies: [] }] }));
  expect(await library.cli('approvals', 'list', id)).toMatchObject([{ unenforced: ['network'] }]);
  await visit(page, '/settings');
  await page.getByLabel('Language').selectOption('ru');
  await visit(page, `/preflight/${id}`);
  await expect(page.getByText('Не обеспечено: network')).toBeVisible();
  await expectAccessible(page, 'program-unenforced-ru');
});
