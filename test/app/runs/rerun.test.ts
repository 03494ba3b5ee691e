import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { importAll } from '../../../src/main/app/exchange/import/index.ts';
import { preflight } from '../../../src/main/app/preflight/index.ts';
import { compareRuns } from '../../../src/main/app/history/compare.ts';
import { listRuns } from '../../../src/main/app/history/list.ts';
import { loadRun, runRecord, startRun } from '../../../src/main/app/runs/index.ts';
import { cancelRun } from '../../../src/main/app/runs/live.ts';
import { storeForeignRun } from '../../../src/main/library/runs/imported.ts';
import { wordDiff } from '../../../src/main/text/word-diff.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { downloaded, reportOf } from '../../support/bulk.ts';
import { appWithChain, inLine, llmStep, runToEnd, started, typedStep } from '../../support/runs.ts';
import { stall } from '../../support/scripted-model.ts';
import { fixturePath } from '../exchange/support.ts';

const threeSteps = inLine(llmStep(1, 'Read'), llmStep(2, 'Weigh'), llmStep(3, 'Write'));
const files = { 'notes.txt': 'Revenue was 120.' };
const numbered = ({ index }: { index: number }) => `Reply ${index}`;

test('a run reads the same, and runs again, after its file and its chain are gone', async () => {
  const { app, chain, folder, model } = await appWithChain(threeSteps, { files });
  const run = await runToEnd(app, { chain, language: 'ru', systemPrompt: 'Be brief', temperature: 0.1 });
  const { id } = run.summary;
  const client = await clientOf(app);
  rmSync(join(folder, 'notes.txt'));
  await client.housekeeping.delete({ chains: [chain], runs: [] });
  await reportOf(client.housekeeping.bin.empty());

  expect(runRecord(loadRun(app, id))).toEqual(runRecord(run));
  expect(await (await downloaded(client, await client.runs.file({ id, name: 'notes.txt' }))).text()).toBe(
    'Revenue was 120.',
  );
  expect(await client.runs.get({ id })).toMatchObject({ chainToday: null, chainName: 'Digest' });
  await runToEnd(app, { rerun: id });
  expect(model.requests.slice(3).map(({ body }) => body)).toEqual(
    model.requests.slice(0, 3).map(({ body }) => body),
  );
  await expect(runToEnd(app, { rerun: id, latest: true })).rejects.toMatchObject({ code: 'run-chain-gone' });
});

test("a rerun takes the stored contents, and with `latest` today's", async () => {
  const { app, chain, folder } = await appWithChain([llmStep(1, 'Read')], { files });
  const extra = join(folder, 'extra.txt');
  writeFileSync(extra, 'Old extra');
  const first = await runToEnd(app, { chain, files: [{ path: extra }] });
  const rerun = first.summary.id;
  writeFileSync(join(folder, 'notes.txt'), 'Revenue was 999.');
  writeFileSync(extra, 'New extra');
  const textsOf = async (more: object) =>
    (await runToEnd(app, { rerun, ...more })).setup.inputs.files.map(({ text }) => text);

  expect(await textsOf({})).toEqual(['Revenue was 120.', 'Old extra']);
  expect(await textsOf({ latest: true })).toEqual(['Revenue was 999.', 'New extra']);
  expect(await textsOf({ savedFiles: false })).toEqual(['Old extra']);
  expect(await textsOf({ files: [{ name: 'notes.txt', bytes: Buffer.from('Given') }] })).toEqual([
    'Given',
    'Old extra',
  ]);
  rmSync(extra);
  const { report } = await startRun(app, { rerun, latest: true }, { confirm: () => false });
  expect(report.findings.map(({ code }) => code)).toContain('run-file-from-record');
});

test('a run from another library brings no consent, server or path with it', async () => {
  const { app, chain, folder } = await appWithChain([llmStep(1, 'Read')], { files });
  const { summary } = await runToEnd(app, {
    chain,
    trust: true,
    files: [{ path: join(folder, 'notes.txt') }],
  });
  const { setup, events } = loadRun(app, summary.id);
  const other = testApp();
  const contents = new Map([[setup.files[0]!.sha256, Buffer.from(files['notes.txt'])]]);
  storeForeignRun(other.library, { row: summary, setup, events, contents });
  expect(loadRun(other, summary.id).setup.local).toBeUndefined();
  expect(await preflight(other, { rerun: summary.id })).toMatchObject({
    model: null,
    files: [{ path: null }],
  });
});

test('a rerun from a step pays only for that step and those after it', async () => {
  const { app, chain, model } = await appWithChain(threeSteps, { script: numbered });
  const first = await runToEnd(app, { chain });
  const second = await runToEnd(app, { rerun: first.summary.id, fromStep: 2 });
  expect(model.requests).toHaveLength(5);
  expect(runRecord(second).reprise).toMatchObject({ reused_steps: [1], rerun_of: first.summary.id });
  expect(compareRuns(first, second)).toMatchObject({
    inputs: [],
    steps: [{ changed: false }, { changed: true }, { changed: true }],
    first_divergence: 2,
  });
  await expect(runToEnd(app, { rerun: first.summary.id, fromStep: 9 })).rejects.toThrow(
    'The steps are: 1, 2, 3',
  );
});

test('one step of an unsaved edit can be tried, and stays out of the history', async () => {
  const { app, chain, model } = await appWithChain(threeSteps, { script: numbered });
  const first = await runToEnd(app, { chain });
  const draft = JSON.stringify({
    steps: inLine(llmStep(1, 'Read'), llmStep(2, 'Doubt it'), llmStep(3, 'Write')),
  });
  const trial = await runToEnd(app, { rerun: first.summary.id, fromStep: 2, only: true, draft });
  expect(model.requests.slice(3).map(({ text }) => text.includes('Doubt it'))).toEqual([true]);
  expect(trial.answer).toBe('Reply 3');
  expect(listRuns(app).runs.map(({ id }) => id)).toEqual([first.summary.id]);
});

test('a comparison names what differed beforehand', async () => {
  const { app, chain, folder } = await appWithChain([llmStep(1, 'Read')], { files });
  const first = await runToEnd(app, { chain });
  writeFileSync(join(folder, 'notes.txt'), 'Revenue was 999.');
  const draft = JSON.stringify({ steps: [llmStep(1, 'Skim')], max_workers: 1 });
  const second = await runToEnd(app, {
    chain,
    draft,
    input: 'Другая задача',
    model: 'other',
    language: 'ru',
  });
  const { inputs } = compareRuns(first, second);
  expect(inputs.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    'task task',
    'file notes.txt',
    'step 1',
    'chain max_workers',
    'model model',
    'setting language',
  ]);
  const { before, after } = inputs[1]!;
  expect(wordDiff(before!, after!)).toEqual([
    { text: 'Revenue was ' },
    { text: '120', change: 'removed' },
    { text: '999', change: 'added' },
    { text: '.' },
  ]);
});

test("a spent budget holds on resume until it is raised, and the run's own server is used", async () => {
  const { app, chain, model } = await appWithChain(threeSteps, { script: numbered });
  const whole = await runToEnd(app, { chain });
  const stopped = await runToEnd(app, { chain, budget: { maxTokens: whole.summary.tokens! - 40 } });
  const resume = stopped.summary.id;
  expect(stopped.summary.status).toBe('failed');
  expect((await runToEnd(app, { resume })).summary.status).toBe('failed');

  const withNoModelSet = testApp({ home: app.home });
  const resumed = await runToEnd(withNoModelSet, { resume, budget: { maxTokens: 100_000 } });
  expect(resumed.summary).toMatchObject({ id: resume, status: 'succeeded', tokens: whole.summary.tokens });
  expect(model.requests).toHaveLength(6);
  await expect(runToEnd(app, { resume })).rejects.toMatchObject({ code: 'run-already-succeeded' });
});

test("a rerun warns when the environment's model is not the run's own", async () => {
  const { app, chain } = await appWithChain([llmStep(1, 'Read')]);
  const rerun = (await runToEnd(app, { chain, model: 'other', force: true })).summary.id;
  const codes = async (more = {}) =>
    (await preflight(app, { rerun, ...more })).findings.map(({ code }) => code);
  expect(await codes()).toContain('run-model-differs');
  expect(await codes({ model: 'scripted' })).not.toContain('run-model-differs');
});

test('a run that kept going past a failure points to a rerun instead', async () => {
  const script = ({ index }: { index: number }) => (index === 1 ? { status: 400 } : 'Fine');
  const { app, chain } = await appWithChain(threeSteps, { script });
  const { summary } = await runToEnd(app, { chain, failFast: false });
  await expect(runToEnd(app, { resume: summary.id })).rejects.toThrow('Rerun it from step 2');
});

test('of two resumes at once, one gets the run', async () => {
  const { app, chain, model } = await appWithChain(threeSteps, { script: () => ({ status: 400 }) });
  const resume = (await runToEnd(app, { chain })).summary.id;
  model.script = stall;
  const other = testApp({ home: app.home, env: model.env });
  const outcomes = await Promise.allSettled([started(app, { resume }), started(other, { resume })]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
});

test('a resume first names the tool call that may have had its effect', async () => {
  const { app, chain, folder } = await appWithChain([typedStep(1, 'tool', { tool_name: 'send' })]);
  const [tools, outbox] = [join(folder, 'tools.mjs'), join(folder, 'outbox')];
  writeFileSync(outbox, '');
  writeFileSync(
    tools,
    `import { appendFileSync, readFileSync } from 'node:fs';
     export function send() {
       appendFileSync(${JSON.stringify(outbox)}, 'x');
       return readFileSync(${JSON.stringify(outbox)}, 'utf8') === 'x' ? new Promise(() => {}) : 'sent';
     }`,
  );
  const { id } = await started(app, { chain, toolFiles: [tools] });
  await vi.waitFor(() => expect(readFileSync(outbox, 'utf8')).toBe('x'), 20_000);
  await cancelRun(app, id);

  const client = await clientOf(app);
  const stopped: any = await client.runs.start({ request: { resume: id } });
  expect(stopped.report.findings).toMatchObject([
    { code: 'run-call-may-repeat', step: 1, params: { name: 'send' } },
  ]);
  expect(readFileSync(outbox, 'utf8')).toBe('x');
  await client.runs.start({ request: { resume: id }, seen: [stopped.report.findings[0].key] });
  await Array.fromAsync(await client.runs.events({ id }));
  expect(loadRun(app, id).answer).toBe('sent');
});

test('a resume goes on with the prepared answers that were left', async () => {
  const ask = (number: number) => typedStep(number, 'human_input', { prompt: 'Well?' });
  const steps = inLine<any>(ask(1), llmStep(2, 'Think'), ask(3));
  const { app, chain, model } = await appWithChain(steps, { script: () => ({ status: 400 }) });
  const { summary } = await runToEnd(app, { chain, answers: ['first', 'second'] }, { person: null });
  await runToEnd(app, { resume: summary.id }, { person: null });
  model.script = () => 'Fine';
  expect((await runToEnd(app, { resume: summary.id }, { person: null })).answer).toContain('second');
});

test('a sensitive answer is nowhere in the stored run', async () => {
  const ask = typedStep(1, 'human_input', { prompt: 'Code?', sensitive: true, output_memory_key: 'code' });
  const { app, chain } = await appWithChain([ask]);
  const { summary } = await runToEnd(app, { chain, answers: ['hunter2'] });
  const { setup, events } = loadRun(app, summary.id);
  expect(summary.status).toBe('succeeded');
  expect(JSON.stringify([setup, events])).not.toContain('hunter2');
});

test('a rerun from a step of an imported record says beforehand that nothing can be reused', async () => {
  const { app, model, chain } = await appWithChain(inLine(llmStep(1, 'First'), llmStep(2, 'Second')));
  const record = JSON.stringify(runRecord(await runToEnd(app, { chain })));
  const other = testApp({ env: model.env });
  const { runs } = await importAll(other, { paths: [tempFolder({ 'run.json': record })] });
  const { report, ended } = await started(other, { rerun: runs[0]!.id, fromStep: 2 });
  expect(report.findings.map(({ code }) => code)).toEqual(['run-nothing-to-reuse']);
  expect(runRecord(await ended).reprise).toMatchObject({ status: 'succeeded', reused_steps: [], notes: [] });
});

test("a run from CARE's log is not repeated on the mere start of its task", async () => {
  const app = testApp();
  await importAll(app, { paths: [fixturePath('care')] });
  await expect(preflight(app, { rerun: 'cli-20261225T103705Z-700', latest: true })).rejects.toMatchObject({
    code: 'run-has-no-inputs',
  });
});
