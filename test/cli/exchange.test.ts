import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { tempFolder } from '../support/app.ts';
import { reprise } from '../support/cli.ts';
import { startScriptedModel } from '../support/scripted-model.ts';

const wrapper = JSON.stringify({
  name: 'Minutes',
  query: 'Write the minutes',
  tags: ['meetings'],
  context_files: ['notes.txt'],
  chain: { steps: [{ number: 1, title: 'Write', aim: 'Write them' }] },
});

it('carries a chain with its files and runs to an empty library, and leaves the key and the endpoint behind', async () => {
  const model = await startScriptedModel(({ text }) =>
    text.includes('Launch in May') ? 'May it is.' : 'No notes.',
  );
  onTestFinished(() => model.close());
  const env = { OPENAI_BASE_URL: model.url, OPENAI_MODEL: 'scripted', OPENAI_API_KEY: 'sk-not-for-export' };
  const cwd = tempFolder({ 'minutes.json': wrapper, 'notes.txt': 'Launch in May' });
  const here = { home: tempFolder(), cwd, env };
  const run = JSON.parse((await reprise(['run', 'minutes.json', '--json'], here)).stdout);
  rmSync(join(cwd, 'notes.txt'));
  const bundle = join(tempFolder(), 'minutes.tar.gz');
  expect(await reprise(['export', 'Minutes', '--bundle', bundle, '--runs'], here)).toMatchObject({
    code: 0,
    stderr: '',
  });
  const packed = gunzipSync(readFileSync(bundle)).toString();
  for (const local of [env.OPENAI_API_KEY, model.url, cwd]) expect(packed).not.toContain(local);

  const there = { home: tempFolder(), cwd: tempFolder(), env };
  const json = async (...args: string[]) => JSON.parse((await reprise([...args, '--json'], there)).stdout);
  expect(await json('import', bundle)).toMatchObject({
    chains: [{ added: true }],
    runs: [{ id: run.reprise.id, added: true }],
    failed: [],
  });
  expect(await json('import', bundle)).toMatchObject({
    chains: [{ added: false }],
    runs: [{ added: false }],
  });
  expect(await json('list')).toMatchObject([
    { name: 'Minutes', task: 'Write the minutes', tags: ['meetings'], runs: 1 },
  ]);
  expect((await json('runs', 'show', run.reprise.id)).result).toEqual(run.result);
  expect(await reprise(['run', 'Minutes'], there)).toMatchObject({ code: 0, stdout: 'May it is.\n' });
  expect(await reprise(['runs', 'rerun', run.reprise.id], there)).toMatchObject({
    code: 0,
    stdout: 'May it is.\n',
  });
});

it('exports a chain as it came, and ends with 1 when some imports fail', async () => {
  const text = '{ "steps": [{"aim": "a", "mine": 1.50}] }\n';
  const options = { home: tempFolder(), cwd: tempFolder({ 'a.json': text, 'b.json': '{\n"steps": oops}' }) };
  const imported = await reprise(['import', 'b.json', 'a.json', '--json'], options);
  expect(imported.code).toBe(1);
  expect(JSON.parse(imported.stdout).failed).toMatchObject([
    { source: 'b.json', message: expect.stringContaining('line 2') },
  ]);
  expect((await reprise(['export', 'a'], options)).stdout).toBe(text);
  await reprise(['export', 'a', '--out', 'copy.json'], options);
  expect(readFileSync(join(options.cwd, 'copy.json'), 'utf8')).toBe(text);
  expect(await reprise(['export', 'a', '--out', 'no/such.json'], options)).toMatchObject({ code: 2 });
});

it('extracts text in a chosen encoding, and ends with 2 on a refusal', async () => {
  const options = { home: tempFolder(), cwd: tempFolder() };
  writeFileSync(join(options.cwd, 'a.txt'), Buffer.of(0x9f));
  const { stdout } = await reprise(['extract', 'a.txt', '--encoding', 'cp866', '--json'], options);
  expect(JSON.parse(stdout)).toEqual({ text: 'Я', kind: 'text', encoding: 'cp866', warnings: [] });
  expect(await reprise(['extract', '.'], options)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('folder'),
  });
});
