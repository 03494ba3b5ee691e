import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findChain } from '../../../src/main/app/chains/index.ts';
import { changeRecord } from '../../../src/main/app/models/facts.ts';
import { preflight, type RunChoices } from '../../../src/main/app/preflight/index.ts';
import { runRecord, startRun } from '../../../src/main/app/runs/index.ts';
import { partsInFlight } from '../../../src/main/engine/ports/model.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { pdfOf, print } from '../../support/pdf.ts';
import { startScriptedModel } from '../../support/scripted-model.ts';

const draws = Array.from({ length: 20 }, (_, line) =>
  print(20, 40 + 12 * line, 'The ferry waits under the old bridge until the morning comes.'),
).join('');
const reportOf = (pages: number) => pdfOf(Array.from({ length: pages }, () => ({ draws })));

async function setUp(window: number | null = 4000) {
  const model = await startScriptedModel();
  onTestFinished(() => model.close());
  const app = testApp({ env: model.env });
  changeRecord(app, model.url, 'scripted', { window, price: { input: 3, output: 15 } });
  const steps = [{ number: 1, title: 'Sum up', aim: 'Sum it up.' }];
  const folder = tempFolder({
    'chain.json': JSON.stringify({ steps }),
    'report.pdf': reportOf(40),
    'note.txt': 'A note.',
  });
  const { id } = await findChain(app, join(folder, 'chain.json'));
  const request = {
    chain: id,
    files: ['report.pdf', 'note.txt'].map((name) => ({ path: join(folder, name) })),
  };
  // A busy machine may add a note that the server was slow.
  const codes = async (choices: RunChoices) =>
    (await preflight(app, { ...request, ...choices })).findings
      .filter(({ severity }) => severity !== 'note')
      .map(({ code }) => code);
  async function run(asked: Parameters<typeof startRun>[1], remembersReading = false) {
    const start = await startRun(app, asked, { remembersReading });
    if (!start.started) throw new Error(start.report.findings[0]?.message);
    return runRecord(await start.ended).reprise as any;
  }
  return { app, model, folder, request, codes, run };
}

test('the blocker speaks in pages, and each offer is what the run then comes to', async () => {
  const { app, model, request, codes, run } = await setUp();
  const { findings, reading } = await preflight(app, request);
  const [parts, passages, pages] = reading.offers;
  expect(findings[0]).toMatchObject({
    code: 'prompt-too-large',
    message: expect.stringContaining('“report.pdf” has 40 pages'),
  });
  expect(reading.offers.every(({ cost }) => cost!.least > 0)).toBe(true);

  await run({ ...request, reading: 'parts' });
  expect(model.requests.splice(0)).toHaveLength(parts!.calls.least);
  await run({ ...request, reading: 'passages' });
  expect(model.requests.splice(0)).toHaveLength(passages!.calls.most);
  expect(await codes({ pages: { 'report.pdf': `1-${pages!.pages!.count}` } })).toEqual([]);
});

test('choices that cannot be had are refused by name', async () => {
  const { codes } = await setUp(null);
  expect(await codes({ reading: 'parts' })).toEqual(['window-unknown']);
  expect(await codes({ reading: 'passages' })).toEqual(['window-unknown']);
  expect(await codes({ reading: 'passages', passageTokens: 500 })).toEqual([]);
  expect(await codes({ passageTokens: 500 })).toEqual(['passage-tokens-unused']);
  expect(await codes({ pages: { 'other.pdf': '1', 'note.txt': '1', 'report.pdf': '41' } })).toEqual([
    'pages-file-unknown',
    'pages-none',
    'pages-not-there',
  ]);
  expect(await codes({ pages: { 'report.pdf': '5-2' } })).toEqual(['pages-not-a-list']);
});

test('a reply that leaves no room for a part is a blocker', async () => {
  expect(await (await setUp()).codes({ reading: 'parts', maxTokens: 3900 })).toEqual(['files-crowded-out']);
});

test('the window remembers the way for a chain, and the pages only for the same content', async () => {
  const { app, folder, request, codes, run } = await setUp();
  const client = await clientOf(app);
  const { id } = await run({ ...request, reading: 'parts', pages: { 'report.pdf': '1-20' } }, true);
  expect((await client.preflight.check(request)).reading).toMatchObject({
    way: 'parts',
    pages: { 'report.pdf': '1-20' },
  });
  expect(await codes({})).toEqual(['prompt-too-large']);
  await run({ ...request, reading: 'passages' }, true);
  expect((await run({ rerun: id }, true)).reading[0].files[0].pages).toHaveLength(20);

  writeFileSync(join(folder, 'report.pdf'), reportOf(41));
  const { way, pages } = (await client.preflight.check(request)).reading;
  expect([way, pages]).toEqual(['passages', {}]);
});

test('a resumed run cuts the same parts, though the window has grown', async () => {
  const { app, model, request, run } = await setUp();
  model.script = ({ text }) => (text.includes('Replies to this task') ? { status: 403 } : 'Noted.');
  const { id } = await run({ ...request, reading: 'parts' });
  changeRecord(app, model.url, 'scripted', { window: 8000 });
  model.script = () => 'Joined.';
  model.requests.length = 0;
  expect((await run({ resume: id })).answer).toBe('Joined.');
  expect(model.requests).toHaveLength(1);
});

test('runs share one limit on parts in flight at a server', async () => {
  const { app, model, request, run } = await setUp();
  const held = Promise.withResolvers<string>();
  model.script = () => held.promise;
  const runs = ['One', 'Two'].map((input) => run({ ...request, input, reading: 'parts' }));
  const { estimate } = await preflight(app, { ...request, reading: 'parts' });
  await expect
    .poll(() => app.serverTurns.get(model.url)?.pendingCount, { timeout: 20_000 })
    .toBe(2 * estimate.parts - partsInFlight);
  await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(partsInFlight);
  held.resolve('Noted.');
  await Promise.all(runs);
});
