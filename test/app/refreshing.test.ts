import { expect, onTestFinished, test } from 'vitest';
import type { App } from '../../src/main/app/app.ts';
import { planBatch } from '../../src/main/app/batches/plan.ts';
import { startBatch } from '../../src/main/app/batches/start.ts';
import type { ChangeTopic } from '../../src/main/app/changes.ts';
import { staleAreas } from '../../src/renderer/api/stale-areas.ts';
import { clientOf, testApp } from '../support/app.ts';
import { appWithChain, llmStep, runToEnd } from '../support/runs.ts';

/** Gives the areas that a window on this app would ask for again after some work. */
function windowOn(app: App) {
  const heard: ChangeTopic[] = [];
  onTestFinished(app.changes.subscribe((topics) => heard.push(...topics)));
  return async (work: () => Promise<unknown>) => {
    await work();
    await (await clientOf(app)).flushChanges();
    return [...new Set(staleAreas(heard.splice(0)))].sort();
  };
}

const lists = ['answers', 'batches', 'chains', 'examples', 'housekeeping', 'runs'];
const table = { name: 'tasks.csv', bytes: Buffer.from('task\nfirst\nsecond\n') };

test.each(['this', 'another'])(
  'runs and batches of %s process refresh lists, and no open check',
  async (whose) => {
    const { app, chain } = await appWithChain([llmStep(1, 'Read')], { files: { 'a.txt': 'Text' } });
    // The first run records that its warnings were seen, which preflight shows.
    await runToEnd(app, { chain });
    const staledBy = windowOn(whose === 'this' ? app : testApp({ home: app.home }));
    expect(await staledBy(() => runToEnd(app, { chain }))).toEqual(lists);
    const plan = await planBatch(app, { chain, source: { table } }, {});
    expect(await staledBy(() => startBatch(app, plan).ended)).toEqual(lists);
  },
);

test.each(['this', 'another'])('a write by %s process stales what reads it', async (whose) => {
  const { app, chain } = await appWithChain([llmStep(1, 'Read')], { files: { 'a.txt': 'Text' } });
  const { id } = (await runToEnd(app, { chain })).summary;
  const client = await clientOf(app);
  const staledBy = windowOn(whose === 'this' ? app : testApp({ home: app.home }));

  expect(await staledBy(() => client.chains.get({ id: chain }))).toEqual([]);
  expect(await staledBy(() => client.runs.pin({ id, pinned: true }))).toEqual(lists);
  const afterSetting = await staledBy(() => client.tools.settings.set({ searchHits: 3 }));
  expect(afterSetting).toContain('preflight');
  expect(afterSetting).not.toContain('files');
  for (const write of [
    () => client.chains.edit({ id: chain, task: 'Another task' }),
    () => client.approvals.giveHost({ chainId: chain, host: 'localhost' }),
    () => client.files.attach({ chainId: chain, files: [{ file: new File(['More'], 'b.txt') }] }),
    () => client.housekeeping.delete({ chains: [chain] }),
  ]) {
    const stale = await staledBy(write);
    expect(stale).toEqual(expect.arrayContaining(['preflight', 'editor', 'files']));
    expect(stale).not.toContain('models');
  }
});
