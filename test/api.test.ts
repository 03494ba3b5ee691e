import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import * as api from '../src/main/api.ts';
import { packageFile } from '../src/main/package-files.ts';
import { tempFolder } from './support/app.ts';
import { reprise } from './support/cli.ts';
import { startScriptedModel } from './support/scripted-model.ts';
import { llm, never, tool } from './support/steps.ts';

function savedChain(files: Record<string, string>, care: object = {}) {
  const document = {
    metadata: { care: { task_description: 'Saved task', context_files: ['a.txt'], ...care } },
    steps: [llm(1)],
  };
  return api.loadChain(join(tempFolder({ 'chain.json': JSON.stringify(document), ...files }), 'chain.json'));
}

test("the manual's example prints what the manual says, against the built package", async () => {
  const [program, chain] = [
    ...readFileSync(packageFile('docs', 'reference', 'api.md'), 'utf8').matchAll(/```\w+\n(.*?)```/gs),
  ].map((match) => match[1]!);
  const cwd = tempFolder({
    'example.mjs': program!,
    'word-count.json': chain!,
    'report.txt': 'Revenue rose in every region',
  });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(packageFile(), join(cwd, 'node_modules', 'reprise-desktop'), 'junction');
  const { stdout } = await promisify(execFile)(process.execPath, ['example.mjs'], { cwd });
  expect(stdout).toBe('finance, summary\ntrue\nsucceeded 5\n');
});

test('the exports are exactly those that have been promised', () => {
  expect(Object.keys(api).sort()).toEqual([
    'CARE_METADATA_NAMESPACE',
    'RepriseError',
    'buildContext',
    'createChain',
    'getCareMetadata',
    'loadChain',
    'preflight',
    'runChain',
    'saveChain',
    'savedRun',
    'setCareMetadata',
    'toTypedStep',
  ]);
});

test('an unchanged chain is saved as it was read', async () => {
  const text = '{"steps": [{"aim": "Go", "x": 2.0}], "id": 12345678901234567891}';
  const folder = tempFolder({ 'in.json': text });
  await api.saveChain(await api.loadChain(join(folder, 'in.json')), join(folder, 'out.json'));
  expect(readFileSync(join(folder, 'out.json'), 'utf8')).toBe(text);
});

test('a context has the saved task and files, under any overrides', async () => {
  const chain = await savedChain({ 'a.txt': 'one\r\ntwo' });
  expect(await api.buildContext(chain)).toMatchObject({
    input: 'Saved task',
    memory: { input: { 'a.txt': 'one\ntwo' }, default: {} },
  });
  const overridden = await api.buildContext(chain, {
    input: '',
    files: { 'a.txt': 'mine', 'b.txt': 'more' },
    memory: { input: { 'b.txt': 'last' } },
  });
  expect([overridden.input, overridden.memory.input]).toEqual(['', { 'a.txt': 'mine', 'b.txt': 'last' }]);
  expect((await api.buildContext(chain, { savedFiles: false })).memory.input).toEqual({});
});

test('a missing file is an error that names it', async () => {
  await expect(api.buildContext(await savedChain({}))).rejects.toThrow('a.txt');
});

test('a run shows the files to a model server, and is kept if a library is given', async () => {
  const model = await startScriptedModel(() => 'Done.');
  onTestFinished(() => model.close());
  const home = tempFolder();
  const run = await api.runChain(await savedChain({ 'a.txt': 'the attached words' }), {
    model: { baseUrl: model.url, name: 'scripted' },
    home,
  });
  expect(run).toMatchObject({ status: 'succeeded', answer: 'Done.' });
  expect(model.requests[0]!.text).toContain('the attached words');
  expect((await reprise(['runs', '--json'], { home })).json()).toMatchObject([{ id: run.id }]);
});

test('a missing tool is named by preflight and refuses the run', async () => {
  const chain = api.createChain({ steps: [tool(1, 'lookup')] } as any);
  expect(await api.preflight(chain)).toMatchObject({ ok: false, missing_tools: ['lookup'] });
  await expect(api.runChain(chain)).rejects.toMatchObject({ code: 'run-blocked' });
});

test('a signal cancels the run', async () => {
  const cancel = new AbortController();
  const run = await api.runChain(api.createChain({ steps: [llm(1)] }), {
    signal: cancel.signal,
    model: () => (cancel.abort(), never()),
  });
  expect(run.status).toBe('cancelled');
});

test('a program’s own model reads a long file in parts, once its window is given', async () => {
  const chain = await savedChain({ 'a.txt': 'The ferry waits under the bridge.\n'.repeat(1500) });
  const options = { model: () => 'Noted.', reading: 'parts' } as const;
  expect((await api.preflight(chain, options)).findings).toMatchObject([{ code: 'window-unknown' }]);
  const { record } = await api.runChain(chain, { ...options, contextWindow: 4000 });
  expect(record.reprise).toMatchObject({
    answer: 'Noted.',
    reading: [{ way: 'parts', files: [{ name: 'a.txt' }] }],
  });
});
