import { expect, test } from 'vitest';
import type { App } from '../../../src/main/app/app.ts';
import { findRun, loadRun } from '../../../src/main/app/history/load.ts';
import { resumeWaitingRuns } from '../../../src/main/app/runs/index.ts';
import { openWaits } from '../../../src/main/log/waits.ts';
import { clientOf, testApp } from '../../support/app.ts';
import { repriseInProcess } from '../../support/cli.ts';
import { appWithChain, inLine, typedStep } from '../../support/runs.ts';
import { testHost } from '../../support/web.ts';

const signed = { type: 'event', name: 'signed' };
const waitingFor = (condition: object) =>
  inLine(typedStep(1, 'wait', { condition }), typedStep(2, 'terminate', { output_source: '$event.signed' }));

const becomes = (app: App, id: string, status: string) =>
  expect.poll(() => findRun(app, id).status, { timeout: 10_000 }).toBe(status);

async function waitingInWindow(condition: object = signed) {
  const { app, chain } = await appWithChain(waitingFor(condition));
  const client = await clientOf(app);
  const { id }: any = await client.runs.start({ request: { chain } });
  await becomes(app, id, 'waiting');
  return { app, client, id };
}

test('the command blocks a wait that nothing can end, where the app waits for the command’s event', async () => {
  const { app, id } = await waitingInWindow();
  const reprise = (...args: string[]) => repriseInProcess(args, { home: app.home });
  expect((await reprise('run', findRun(app, id).chainId!)).stderr).toContain('nothing can emit');

  expect((await reprise('runs', 'event', id, 'signed={"by": "Ada"}', '--json')).json()).toEqual({
    id,
    events: ['signed'],
  });
  await becomes(app, id, 'succeeded');
  expect(loadRun(app, id).answer).toBe('{"by": "Ada"}');
  expect((await reprise('runs', 'event', id, 'signed=1')).stderr).toContain('is not going on');
});

test('another program sends an event with the token', async () => {
  const { app, id } = await waitingInWindow();
  const { origin, token } = await testHost(app);
  const post = async (body: unknown, key = token) => {
    const request = {
      method: 'POST',
      headers: { authorization: `Bearer ${key}` },
      body: JSON.stringify(body),
    };
    return (await fetch(`${origin}/api/runs/${id}/events`, request)).status;
  };
  expect([await post(signed, 'wrong'), await post({ name: ' ' }), await post({ name: 'other' })]).toEqual([
    401, 422, 200,
  ]);
  expect(findRun(app, id).status).toBe('waiting');
  expect(await post({ name: 'signed', payload: 'yes' })).toBe(200);
  await becomes(app, id, 'succeeded');
  expect(await post(signed)).toBe(404);
});

test('the app takes up a run that it left waiting, with the same deadline, but not one that was cancelled', async () => {
  const { app, client, id } = await waitingInWindow({
    type: 'any_of',
    conditions: [signed, { type: 'after', seconds: 3600 }],
  });
  const { id: cancelled }: any = await client.runs.start({ request: { rerun: id } });
  await becomes(app, cancelled, 'waiting');
  await client.runs.cancel({ id: cancelled });
  const { until } = openWaits(loadRun(app, id).view)[0]!;
  await app.close();

  const reopened = testApp({ home: app.home });
  expect(findRun(reopened, id).status).toBe('interrupted');
  await resumeWaitingRuns(reopened);
  await becomes(reopened, id, 'waiting');
  expect(findRun(reopened, cancelled).status).toBe('cancelled');
  expect(openWaits(loadRun(reopened, id).view)).toMatchObject([{ until, events: ['signed'] }]);

  await (await clientOf(reopened)).runs.sendEvent({ id, name: 'signed', payload: 'yes' });
  await becomes(reopened, id, 'succeeded');
});
