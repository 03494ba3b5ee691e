// The lock is held on this very thread, so a wait that held the thread could never end well.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import type { App } from '../../src/main/app/app.ts';
import { chainSummary } from '../../src/main/app/chains/index.ts';
import { loadRun } from '../../src/main/app/history/load.ts';
import { readLastFolder, saveLastFolder } from '../../src/main/app/settings/last-folder.ts';
import { addToolFiles } from '../../src/main/app/tools/manage.ts';
import { clientOf, tempFolder, testApp } from '../support/app.ts';
import { addChain, addRun } from '../support/library.ts';
import { appWithChain, inLine, llmStep, started, typedStep } from '../support/runs.ts';

/** Gives the way to let go. */
function takeLock({ home }: App) {
  const { sqlite } = testApp({ home }).library;
  sqlite.exec('begin immediate');
  return () => void sqlite.exec('commit');
}

it('delays only the calls that write, and keeps their order', async () => {
  const app = testApp();
  const id = await addChain(app, 'Plan');
  addRun(app, { status: 'running', owner: 'gone' });
  const client = await clientOf(app);
  const release = takeLock(app);
  const writes = [true, false, true].map((isFavourite) =>
    client.chains.favourite({ ids: [id], isFavourite }),
  );
  await sleep(20);
  expect((await client.chains.list({})).chains).toMatchObject([{ isFavourite: false }]);
  expect((await client.runs.list({})).runs).toHaveLength(1);
  release();
  writes.push(client.chains.favourite({ ids: [id], isFavourite: false }));
  await Promise.all(writes);
  expect(chainSummary(app, id).isFavourite).toBe(false);
  expect((await client.runs.list({})).runs).toMatchObject([{ status: 'interrupted' }]);
});

it('gives up a wait that is cancelled or lasts too long', async () => {
  const app = testApp();
  const { library } = app;
  takeLock(app);
  const write = () => library.write(() => addRun(app));
  await expect(library.whenFree(write, { waitMs: 20 })).rejects.toMatchObject({ code: 'library-busy' });
  await expect(library.whenFree(write, { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
});

it('lets a run go on, holds back its tool until the call is on record, and loses nothing', async () => {
  const tool = typedStep(3, 'tool', { tool_name: 'calculator', input_mapping: { expression: "'2 + 2'" } });
  const { app, model, chain } = await appWithChain(inLine<any>(llmStep(1, 'One'), llmStep(2, 'Two'), tool));
  let release = takeLock(app);
  const seen: string[] = [];
  const starting = started(app, { chain }, { onEvent: ({ type }) => void seen.push(type) });
  const count = (type: string) => seen.filter((each) => each === type).length;
  model.script = ({ index }) => {
    if (index === 0) release = takeLock(app);
    return `Reply ${index}`;
  };
  await sleep(300);
  release();
  const { id, ended } = await starting;
  await expect.poll(() => count('effect-started'), { timeout: 20_000 }).toBe(3);
  await sleep(100);
  expect(count('effect-finished')).toBe(2);
  release();
  expect((await ended).summary.status).toBe('succeeded');
  expect(loadRun(app, id).events.map(({ type }) => type)).toEqual(seen.filter((type) => type !== 'delta'));
});

it('waits in the same way where a write follows other work', async () => {
  const app = testApp();
  const chainId = await addChain(app, 'Plan');
  const client = await clientOf(app);
  const folder = tempFolder({ 'a.txt': 'Text', 'tools.mjs': 'export const double = ({ n }) => n * 2;' });
  const release = takeLock(app);
  const writing = Promise.all([
    client.files.attach({ chainId, files: [{ path: join(folder, 'a.txt') }] }),
    addToolFiles(app, [join(folder, 'tools.mjs')]),
    addChain(app, 'Other'),
  ]);
  saveLastFolder(app, folder);
  await sleep(1000);
  release();
  await writing;
  expect([chainSummary(app, chainId).files.length, readLastFolder(app)]).toEqual([1, folder]);
});
