import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { tempFolder } from '../support/app.ts';
import { reprise, startReprise } from '../support/cli.ts';
import { inLine, llmStep, scriptedModel, typedStep } from '../support/runs.ts';
import { stall, type Script } from '../support/scripted-model.ts';

async function setUp(steps: object[], script?: Script) {
  const chain = { metadata: { care: { display_name: 'Digest', task_description: 'Sum it up' } }, steps };
  const cwd = tempFolder({
    'chain.json': JSON.stringify(chain),
    'empty.txt': '',
    'tasks.csv': 'task\nOne\nTwo\n',
  });
  const model = await scriptedModel(script);
  const options = { home: tempFolder(), cwd, env: model.env };
  return { model, cwd, options, cli: (...args: string[]) => reprise(args, options) };
}

const twoSteps = inLine(llmStep(1, 'Read'), llmStep(2, 'Write'));

test('run prints the answer alone, and the history has it', async () => {
  const { cli, cwd } = await setUp(twoSteps, ({ index }) => `Reply ${index}`);
  const run = await cli('run', 'chain.json', '--file', 'empty.txt');
  expect(run).toMatchObject({
    code: 0,
    stdout: 'Reply 1\n',
    stderr: expect.stringContaining('warning: “empty.txt”'),
  });

  const [row] = (await cli('runs', '--chain', 'Digest', '--search', 'reply', '--json')).json();
  expect(row).toMatchObject({ chain_name: 'Digest', status: 'succeeded' });
  const again = (await cli('runs', 'rerun', row.id.slice(0, 6), '--from', '2', '--json')).json();
  expect(again.result.step_results.map(({ result }: any) => result)).toEqual(['Reply 0', 'Reply 2']);
  expect((await cli('runs', 'diff', row.id, again.reprise.id)).stdout).toContain('Reply [-1-]{+2+}');
  expect((await cli('runs', 'show', row.id, '--step', '2')).stdout).toMatch(/Reply 0[^]*Write[^]*Reply 1/);
  await cli('runs', 'export', row.id, '--out', 'report.html');
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).toMatch(/<html[^]*Reply 1/);
});

test('a blocker refuses with 2, and under --force the run fails with 1 and keeps its record', async () => {
  const { cli } = await setUp([typedStep(1, 'tool', { tool_name: 'absent' })]);
  const check = await cli('preflight', 'chain.json', '--json');
  expect([check.code, check.json()]).toMatchObject([2, { ok: false, missing_tools: ['absent'] }]);
  expect(await cli('run', 'chain.json')).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('absent'),
  });
  const forced = await cli('run', 'chain.json', '--force', '--json');
  expect([forced.code, forced.json().reprise.status]).toEqual([1, 'failed']);
  expect((await cli('runs', '--json')).json()).toHaveLength(1);
});

test.for([
  ['run', 'chain.json', '--event', 'go=yes'],
  ['run', 'chain.json', '--keep-going', '--fail-fast'],
  ['run', 'chain.json', '--max-cost', '0,5'],
  ['run', 'chain.json', '--file', 'absent.txt'],
  ['runs', '--since', '2026-02-30'],
  ['runs', 'show', 'nothing'],
  ['batch', 'chain.json'],
])('%j is refused', async (args) => {
  const { cli, model } = await setUp(twoSteps);
  const refused = await cli(...args);
  expect(refused).toMatchObject({ code: 2, stdout: '' });
  expect(refused.stderr).toMatch(/\w/);
  expect(model.requests).toEqual([]);
});

test('Ctrl-C, though it arrives twice, cancels a stalled request, and the run resumes', async () => {
  const { cli, model, options } = await setUp(twoSteps, ({ index }) =>
    index === 1 ? stall() : `Reply ${index}`,
  );
  const { child, ended } = startReprise(['run', 'chain.json', '--json'], options);
  await vi.waitFor(() => expect(model.requests).toHaveLength(2), 30_000);
  expect((await cli('runs', '--status', 'running', '--json')).json()).toHaveLength(1);
  child.kill('SIGINT');
  child.kill('SIGINT');
  const cancelled = await ended;
  expect([cancelled.code, cancelled.json()]).toMatchObject([
    130,
    { reprise: { status: 'cancelled' }, result: { metadata: { cancelled: true } } },
  ]);
  expect(await cli('runs', 'resume', cancelled.json().reprise.id)).toMatchObject({
    code: 0,
    stdout: 'Reply 2\n',
  });
});

test('a batch writes its table of answers', async () => {
  const { cli, cwd } = await setUp([llmStep(1, 'Read')], ({ text }) =>
    text.includes('One') ? 'First' : 'Second',
  );
  const batch = await cli('batch', 'chain.json', '--csv', 'tasks.csv', '--out', 'answers.csv', '--json');
  expect([batch.code, batch.json()]).toMatchObject([
    0,
    { status: 'succeeded', items: [{ answer: 'First' }, { answer: 'Second' }] },
  ]);
  expect(readFileSync(join(cwd, 'answers.csv'), 'utf8')).toMatch(
    /One,succeeded,First.*\r\nTwo,succeeded,Second/,
  );
});
