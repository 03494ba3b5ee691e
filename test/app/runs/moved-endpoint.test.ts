import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planBatch } from '../../../src/main/app/batches/plan.ts';
import { resumeBatch, startBatch } from '../../../src/main/app/batches/start.ts';
import { findChain } from '../../../src/main/app/chains/index.ts';
import { addEndpoint, changeEndpoint, removeEndpoint } from '../../../src/main/app/models/manage.ts';
import { tempFolder, testApp } from '../../support/app.ts';
import { llmStep, runToEnd, scriptedModel } from '../../support/runs.ts';

test('a resume, a rerun and a batch follow an endpoint to its new address and name', async () => {
  const [wrong, right] = [await scriptedModel(() => ({ status: 400 })), await scriptedModel()];
  const app = testApp();
  await addEndpoint(app, { name: 'Office', baseUrl: wrong.url, model: 'scripted' });
  const folder = tempFolder({
    'chain.json': JSON.stringify({ steps: [llmStep(1, 'Read')] }),
    'items/a.txt': 'One',
  });
  const { id: chain } = await findChain(app, join(folder, 'chain.json'));
  const { id } = (await runToEnd(app, { chain })).summary;
  const batch = await startBatch(
    app,
    await planBatch(app, { chain, source: { folder: join(folder, 'items') } }),
  ).ended;
  expect(wrong.requests).toHaveLength(2);

  await changeEndpoint(app, 'Office', { name: 'Head office', baseUrl: right.url });
  await addEndpoint(app, { name: 'Other', baseUrl: wrong.url, model: 'scripted', makeDefault: true });
  await runToEnd(app, { rerun: id });
  await runToEnd(app, { resume: id });
  await resumeBatch(app, batch.id, {}).ended;
  expect(right.requests).toHaveLength(3);

  await removeEndpoint(app, 'Head office');
  await runToEnd(app, { rerun: id });
  expect([wrong.requests.length, right.requests.length]).toEqual([2, 4]);
});
