import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chainNamed } from './support/chains.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button, openStep, region } from './support/runs.ts';

const sum = (tool_description: string, expression: string) => ({
  tool_name: 'calculator',
  tool_description,
  input_mapping: { expression },
});

const steps = (base_url: string) =>
  [
    {
      title: 'Find the penalty',
      step_type: 'agent',
      step_config: {
        goal: 'Find the penalty.',
        tools: ['search_files', 'read_file'],
        input_mapping: { task: '$outer_context' },
      },
    },
    {
      title: 'Choose the sums',
      step_type: 'planner',
      step_config: {
        instruction: 'Choose what to work out.',
        input_mapping: { found: '$steps.1.result' },
        actions: { penalty: sum('The penalty', "'1200 * 0.05'"), interest: sum('Interest', "'1200 * 0.1'") },
      },
    },
    {
      title: 'Triage',
      step_type: 'decision',
      step_config: {
        model: 'judge',
        base_url,
        api_key_env: 'JUDGE_KEY',
        state_source: '$steps.1.result',
        questions: [
          { name: 'usual', type: 'predicate', instructions: 'Is the penalty usual?' },
          {
            name: 'team',
            type: 'choice',
            instructions: 'Who should look at it?',
            choices: [{ value: 'legal' }, { value: 'finance' }],
            min_confidence: 0.7,
            fallback: 'legal',
          },
        ],
      },
    },
  ].map((step, index) => ({ number: index + 1, dependencies: index ? [index] : [], ...step }));

const answers = [
  { name: 'usual', probability: 0.82 },
  { name: 'team', choice: 'finance', confidence: 0.55 },
];

test('an agent, a planner and a decision are approved, run, read and edited', async ({
  page,
  library,
  model,
}) => {
  const judge = createServer((_request, response) => response.end(JSON.stringify({ answers }))).unref();
  await once(judge.listen(0, '127.0.0.1'), 'listening');
  const replies = [
    { calls: [{ name: 'read_file', arguments: { path: 'lease.txt' } }] },
    { calls: [{ name: 'search_files', arguments: { query: 'penalty' } }] },
    { calls: [{ name: 'finish', arguments: { result: 'The penalty is 5% of 1200.' } }] },
    '{"actions": ["penalty", "interest"]}',
  ];
  model.script = ({ index }) => replies[index]!;
  const chain = chainNamed('Penalties', {
    task: 'Check the contract.',
    files: ['deal.txt'],
    steps: steps(`http://127.0.0.1:${(judge.address() as AddressInfo).port}`),
  });
  const id = await library.addChain(chain, { 'deal.txt': 'The price is 1200. The penalty is 5%.' });

  await visit(page, `/library?chain=${id}`);
  await page.getByRole('article').getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByText(/will send your key.*JUDGE_KEY/)).toBeVisible();
  await expectAccessible(page, 'preflight-decision');
  await button(page, 'Approve').click();
  await button(page, 'Enter the key…').click();
  await page.getByRole('dialog').getByLabel('Key', { exact: true }).fill('a-key-for-the-judge');
  await expectAccessible(page, 'preflight-decision-key');
  await button(page, 'Save').click();
  await expect(page.getByText('The key JUDGE_KEY is not set.')).toBeHidden();
  await button(page, 'Run').click();
  await expect(page.getByText('The decision model was not sure about: team.')).toBeVisible();
  judge.close();

  const shown = {
    'Find the penalty': /5% of 1200.*3 turns.*read_file.*Failed.*search_files/,
    Triage: /Is the penalty usual\?.*82%.*Yes.*Fallback used.*legal/,
    'Choose the sums': /penalty.*60.*interest.*120/,
  };
  for (const [title, text] of Object.entries(shown)) {
    await openStep(page, title);
    await expect(region(page, 'Result')).toContainText(text);
    await expectAccessible(page, `run-choosing-${title}`);
  }
  await expect(page.getByRole('grid', { name: 'Steps' })).toContainText(
    /Choose the sums.*penalty.*interest.*Triage/,
  );
  await button(page, 'Step 5').click();
  await expect(page.getByRole('heading', { name: '5. interest' })).toBeVisible();

  for (const [index, label] of ['Goal', 'Tool description', 'Asks about'].entries()) {
    await visit(page, `/editor/${id}?step=${index + 1}`);
    await expect(page.getByText(label, { exact: true }).first()).toBeVisible();
    await expectAccessible(page, `editor-choosing-${index + 1}`);
  }
});
