import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { packageFile } from '../../src/main/package-files.ts';
import { tempFolder, testApp } from '../support/app.ts';
import { reprise } from '../support/cli.ts';
import { addChain, chainWith } from '../support/library.ts';

it('tags, attaches, lists, deletes and restores a chain', async () => {
  const cwd = tempFolder({
    'plan.json': JSON.stringify(chainWith({ task_description: 'Go' })),
    'a b.txt': 'x',
  });
  const home = tempFolder();
  const json = async (...args: string[]) => (await reprise([...args, '--json'], { home, cwd })).json();
  const { id } = await json('tag', 'plan.json', '--add', 'Финансы', '--add', 'draft');
  const row = await json('attach', 'plan', 'a b.txt');
  expect(row).toMatchObject({
    id,
    name: 'plan',
    description: '',
    tags: ['Финансы', 'draft'],
    task: 'Go',
    files: [{ name: 'a b.txt', path: join(cwd, 'a b.txt') }],
    steps: 1,
    runs: 0,
  });
  expect(await json('list', '--tag', 'финансы', '--tag', 'draft')).toEqual([row]);
  await json('delete', 'plan');
  expect(await json('bin')).toMatchObject([{ kind: 'chain', id }]);
  expect(await json('bin', 'restore', 'plan')).toEqual({ chains: [id], runs: [] });
});

it('prefers --home to the environment, before or after the command', async () => {
  const app = testApp();
  await addChain(app, 'Plan');
  for (const args of [
    ['--home', app.home, '--json', 'list'],
    ['list', `--home=${app.home}`, '--json'],
  ])
    expect((await reprise(args, { home: tempFolder() })).json()).toHaveLength(1);
});

it.each([
  [['lst'], 'usage', 'Did you mean list'],
  [['list', '--limit', 'ten'], 'usage', 'whole number'],
  [['show', 'Nothing'], 'chain-not-found', 'Nothing'],
])('refuses %j with code 2, in words and as one JSON document', async (args, code, words) => {
  const ended = await reprise([...args, '--json'], { home: tempFolder() });
  expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  expect(ended.stderr).not.toMatch(/\n\s+at /);
  expect(ended.json()).toMatchObject({ error: { code } });
});

it('writes all of a long result, and leaves quietly when its reader does', async () => {
  const app = testApp();
  await addChain(app, 'Plan', { task_description: 'long '.repeat(600_000) });
  expect((await reprise(['list', '--json'], { home: app.home })).json()[0].task).toHaveLength(3_000_000);
  const child = spawn(process.execPath, [
    packageFile('bin', 'reprise.js'),
    'list',
    '--json',
    '--home',
    app.home,
  ]);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await Promise.all([once(child, 'exit'), text(child.stderr)])).toEqual([[0, null], '']);
});

it("keeps control characters in a chain's name from the terminal", async () => {
  const app = testApp();
  await addChain(app, 'Plan\u001B[2J\nnext');
  expect((await reprise(['list'], { home: app.home })).stdout).toContain('Plan\uFFFD[2J next');
});
