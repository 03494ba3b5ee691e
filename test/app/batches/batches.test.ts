import { parse } from 'csv-parse/sync';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import type { App } from '../../../src/main/app/app.ts';
import { planBatch, type BatchRequest } from '../../../src/main/app/batches/plan.ts';
import { batchCsv } from '../../../src/main/app/batches/export.ts';
import { getBatch } from '../../../src/main/app/batches/results.ts';
import { resumeBatch, startBatch } from '../../../src/main/app/batches/start.ts';
import { saveVersion } from '../../../src/main/app/chains/index.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { appWithChain, llmStep, typedStep } from '../../support/runs.ts';
import { stall } from '../../support/scripted-model.ts';

const steps = [llmStep(1, 'Read')];
const echo = ({ text }: { text: string }) => `=${text.match(/@\w+/g)?.join('')}`;
const table = { name: 'tasks.csv', bytes: Buffer.from('id;task\n1;@a\n2;@b\n3;@c\n4;@d\n') };

const runBatch = async (app: App, request: BatchRequest) =>
  startBatch(app, await planBatch(app, request, {})).ended;
const exported = async (app: App, id: string, delimiter = ',') =>
  parse<Record<string, string>>((await batchCsv(app, id)).text, { bom: true, columns: true, delimiter });

test('each file takes the place of the saved one, and a bad file stops only itself', async () => {
  const { app, chain } = await appWithChain(steps, { files: { 'report.txt': '@saved' }, script: echo });
  const clutter = { '.hidden': '@no', '~$lock.docx': '@no', 'below/c.txt': '@no' };
  const folder = tempFolder({ '1.bin': Buffer.alloc(500, 1), '10.txt': '@ten', '2.txt': '@two', ...clutter });
  const batch = await runBatch(app, { chain, source: { folder }, standsFor: 'report.txt' });
  expect(batch).toMatchObject({ status: 'failed', counts: { all: 3, succeeded: 2, failed: 1 } });
  expect(await exported(app, batch.id)).toMatchObject([
    { file: '1.bin', status: 'refused', error: expect.stringContaining('cannot be read') },
    { file: '2.txt', status: 'succeeded', answer: "'=@two" },
    { file: '10.txt', status: 'succeeded', answer: "'=@ten" },
  ]);

  writeFileSync(join(folder, '1.bin'), '@mended');
  expect(await resumeBatch(app, batch.id, {}).ended).toMatchObject({ status: 'succeeded' });
});

test('one budget holds for the whole batch, and a resume pays for nothing twice', async () => {
  const { app, chain, model } = await appWithChain(steps, { script: echo });
  const perRun = (await runBatch(app, { chain, source: { table } })).tokens! / 4;
  model.requests.length = 0;
  const budget = { maxTokens: Math.round(perRun * 2.5) };
  const stopped = await runBatch(app, { chain, source: { table }, options: { budget }, concurrency: 1 });
  expect(stopped.items.map(({ status }) => status)).toEqual(['succeeded', 'succeeded', 'failed', 'pending']);
  expect((await resumeBatch(app, stopped.id, {}).ended).counts.succeeded).toBe(2);

  const elsewhere = testApp({ home: app.home });
  const resumed = await resumeBatch(elsewhere, stopped.id, { budget: { maxTokens: 100_000 } }).ended;
  expect(resumed.items[2]!.run!.id).toBe(stopped.items[2]!.run!.id);
  expect(model.requests).toHaveLength(4);
  expect((await exported(app, stopped.id, ';')).map(({ id, answer }) => `${id}${answer}`)).toEqual([
    "1'=@a",
    "2'=@b",
    "3'=@c",
    "4'=@d",
  ]);
});

test('only a few run at once, and a stopped batch keeps the version that it began with', async () => {
  const { app, chain, model } = await appWithChain(steps, { script: stall });
  const client = await clientOf(app);
  const source = { table: { file: new File([table.bytes], table.name) } };
  const { id }: any = await client.batches.start({ chain, source, concurrency: 2 });
  await vi.waitFor(() => expect(model.requests).toHaveLength(2), 20_000);
  await expect(client.batches.resume({ id })).rejects.toMatchObject({ data: { code: 'batch-still-going' } });
  await client.batches.cancel({ id });
  const batch = await getBatch(app, id);
  expect([batch.status, ...batch.items.map(({ status }) => status)]).toEqual([
    'stopped',
    'cancelled',
    'cancelled',
    'pending',
    'pending',
  ]);

  await saveVersion(app, chain, JSON.stringify({ steps: [llmStep(1, '@edited')] }));
  model.script = echo;
  await resumeBatch(app, id, {}).ended;
  expect((await exported(app, id, ';')).map(({ answer }) => answer)).toEqual([
    "'=@a",
    "'=@b",
    "'=@c",
    "'=@d",
  ]);
});

test('closing the app stops a batch, and leaves the rest of its items to come', async () => {
  const { app, chain, model } = await appWithChain(steps, { script: stall });
  const { id } = startBatch(app, await planBatch(app, { chain, source: { table }, concurrency: 2 }, {}));
  await vi.waitFor(() => expect(model.requests).toHaveLength(2), 20_000);
  await app.close();
  const { status, items } = await getBatch(testApp({ home: app.home }), id);
  expect([status, ...items.map((item) => item.status)]).toEqual([
    'stopped',
    'cancelled',
    'cancelled',
    'pending',
    'pending',
  ]);
});

test('a blocker that would meet every item stops the batch before it starts', async () => {
  const { app, chain } = await appWithChain([typedStep(1, 'tool', { tool_name: 'absent' })]);
  const client = await clientOf(app);
  const start = await client.batches.start({ chain, source: { folder: tempFolder({ 'a.txt': 'One' }) } });
  expect(start).toMatchObject({ started: false, preview: { ok: false, count: 1 } });
  expect(await client.batches.list({})).toEqual([]);
});
