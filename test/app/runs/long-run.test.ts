import { expect, it } from 'vitest';
import { findRun } from '../../../src/main/app/history/load.ts';
import { isLongRun } from '../../../src/main/library/runs/length.ts';
import { clientOf } from '../../support/app.ts';
import { downloaded } from '../../support/bulk.ts';
import { appWithChain, llmStep, runToEnd } from '../../support/runs.ts';

it('compares and exports a long run in a thread', async () => {
  const { app, model, chain } = await appWithChain([llmStep(1, 'One')]);
  const short = (await runToEnd(app, { chain })).summary.id;
  const reply = 'A long reply. '.repeat(300_000).trim();
  model.script = () => reply;
  const long = (await runToEnd(app, { chain })).summary.id;
  expect([short, long].map((id) => isLongRun(app.library, findRun(app, id).key))).toEqual([false, true]);

  const client = await clientOf(app);
  const comparing = client.runs.compare({ first: short, second: long });
  await new Promise(setImmediate);
  expect(app.bulkWork.size).toBe(1);
  expect((await comparing).steps[0]!.after!.result === reply).toBe(true);
  const file = await downloaded(client, await client.runs.export({ id: long, format: 'md', language: 'en' }));
  expect((await file.text()).includes(reply)).toBe(true);
});
