import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import type { App } from '../../../src/main/app/app.ts';
import { planBatch, type BatchRequest } from '../../../src/main/app/batches/plan.ts';
import { getBatch } from '../../../src/main/app/batches/results.ts';
import { cancelBatch, resumeBatch, startBatch } from '../../../src/main/app/batches/start.ts';
import { changeRecord } from '../../../src/main/app/models/facts.ts';
import { insertBatch } from '../../../src/main/library/runs/batches.ts';
import { describe } from '../../../src/main/messages/index.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { appWithChain, llmStep, typedStep } from '../../support/runs.ts';
import { stall } from '../../support/scripted-model.ts';

const steps = [llmStep(1, 'Read')];
const tasks = (length: number) => ({
  items: Array.from({ length }, (_, index) => ({ label: `Item ${index}`, task: `@${index}.` })),
});
const start = async (app: App, request: BatchRequest) => startBatch(app, await planBatch(app, request));

test.for([
  ['a refused key', { status: 401 }, '401', 1],
  ['a long wait', { status: 429, headers: { 'retry-after': '3600' } }, '429', 1],
  ['a refusal of every prompt', { status: 403 }, '403', 3],
] as const)('after %s a batch pauses, says why, and resumes', async ([, reply, said, tried]) => {
  const { app, chain, model } = await appWithChain(steps, { script: () => reply });
  const paused = await (await start(app, { chain, source: tasks(6), concurrency: 1 })).ended;
  expect(paused.status).toBe('stopped');
  expect(describe(paused.pause!, 'en')).toContain(said);
  expect(model.requests).toHaveLength(tried);
  model.script = () => 'Done';
  expect(await resumeBatch(app, paused.id, {}).ended).toMatchObject({ status: 'succeeded', pause: null });
});

test('a lost server pauses a batch, and a fault of one prompt does not', async () => {
  const { app, chain, model } = await appWithChain(steps, {
    script: ({ text }) => (/@[0-3]\./.test(text) ? { status: text.includes('@1.') ? 403 : 400 } : 'Done'),
  });
  const request = { chain, source: tasks(5), concurrency: 1 };
  expect(await (await start(app, request)).ended).toMatchObject({
    pause: null,
    counts: { succeeded: 1, failed: 4 },
  });
  model.script = () => Promise.reject(new Error('The connection drops.'));
  expect(await (await start(app, request)).ended).toMatchObject({
    pause: { code: 'server-no-connection' },
    counts: { failed: 1 },
  });
});

test('a rate limit slows the whole batch, so that no item uses up its attempts', async () => {
  const { app, chain, model } = await appWithChain(steps);
  let serving = 0;
  model.script = async () => {
    if (serving > 0) return { status: 429 };
    serving++;
    await new Promise((resolve) => setTimeout(resolve, 150));
    serving--;
    return 'Done';
  };
  expect(await (await start(app, { chain, source: tasks(10), concurrency: 10 })).ended).toMatchObject({
    status: 'succeeded',
  });
});

test('a resume first names each tool call that may have had its effect', async () => {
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
  const { id } = await start(app, { chain, source: tasks(1), options: { toolFiles: [tools] } });
  await vi.waitFor(() => expect(readFileSync(outbox, 'utf8')).toBe('x'), 20_000);
  await cancelBatch(app, id);

  const client = await clientOf(app);
  expect(await client.batches.resume({ id })).toMatchObject({
    repeats: [{ label: 'Item 0', finding: { params: { name: 'send' } } }],
  });
  expect(app.live.batches.size).toBe(0);
  await client.batches.resume({ id, mayRepeat: true });
  await vi.waitFor(async () => expect((await getBatch(app, id)).status).toBe('succeeded'), 20_000);
});

test('one item that was too long is read in parts, and no other runs', async () => {
  const { app, chain, model } = await appWithChain(steps, {
    script: ({ text }) => {
      if (text.includes('Bad')) return { status: 400 };
      return text.length > 30_000 ? { status: 400, message: 'The prompt is too long' } : 'Done';
    },
  });
  const folder = tempFolder({ 'bad.txt': 'Bad', 'long.txt': 'A line of the lease.\n'.repeat(2000) });
  const { id, items } = await (await start(app, { chain, source: { folder } })).ended;
  expect(items.map(({ isTooLong }) => isTooLong)).toEqual([undefined, true]);
  changeRecord(app, model.url, 'scripted', { window: 6000 });
  const { items: after } = await resumeBatch(app, id, { reading: 'parts' }, {}, () => [1]).ended;
  expect(after.map(({ status }) => status)).toEqual(['failed', 'succeeded']);
  expect(model.requests.filter(({ text }) => text.includes('Bad'))).toHaveLength(1);
});

test('a batch names the model that it was resumed with, and keeps to it', async () => {
  const { app, chain, model } = await appWithChain(steps, { script: () => ({ status: 404 }) });
  const { id } = await (await start(app, { chain, source: tasks(2), concurrency: 1 })).ended;
  model.script = () => 'Done';
  expect((await resumeBatch(app, id, { model: 'other' }, {}, () => [0]).ended).models).toEqual(['other']);
  expect(await resumeBatch(app, id, {}).ended).toMatchObject({ status: 'succeeded', models: ['other'] });
});

test('another process can stop a batch', async () => {
  const { app, chain, model } = await appWithChain(steps, { script: stall });
  const { id, ended } = await start(app, { chain, source: tasks(3), concurrency: 1 });
  await vi.waitFor(() => expect(model.requests).toHaveLength(1), 20_000);
  await cancelBatch(testApp({ home: app.home }), id);
  expect((await ended).items.map(({ status }) => status)).toEqual(['cancelled', 'pending', 'pending']);
});

test('the start of two ids is called ambiguous, and not missing', async () => {
  const app = testApp();
  for (const id of ['ab1', 'ab2'])
    insertBatch(app.library, { id, chainId: '', chainName: '', source: '', options: '{}', createdAt: 0 }, []);
  await expect(getBatch(app, 'ab')).rejects.toMatchObject({ code: 'batch-ambiguous' });
  await expect(getBatch(app, 'c')).rejects.toMatchObject({ code: 'batch-not-found' });
});
