import { rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { findRun } from '../../../src/main/app/history/load.ts';
import type { PersonPort } from '../../../src/main/app/live/questions.ts';
import { addressOfOwner } from '../../../src/main/library/runs/owner.ts';
import { clientOf, testApp } from '../../support/app.ts';
import { reprise } from '../../support/cli.ts';
import { appWithChain, inLine, llmStep, started, typedStep } from '../../support/runs.ts';
import { stall } from '../../support/scripted-model.ts';

const eventually = (check: () => unknown) => vi.waitFor(check, 20_000);
const question = (number: number) => typedStep(number, 'human_input', { prompt: 'Well?', min_length: 2 });

test('another window pauses, continues and cancels a run', async () => {
  const { app, chain, model } = await appWithChain([llmStep(1, 'Read')], { script: stall });
  const { id, ended } = await started(app, { chain });
  const { runs } = await clientOf(testApp({ home: app.home }));
  await eventually(() => expect(model.requests).toHaveLength(1));
  await runs.pause({ id });
  expect(await runs.get({ id })).toMatchObject({ status: 'waiting' });
  await runs.continue({ id });
  expect(await runs.get({ id })).toMatchObject({ status: 'running' });
  await runs.cancel({ id });
  expect(await runs.get({ id })).toMatchObject({ status: 'cancelled', isResumable: true });
  await ended;
  await runs.cancel({ id });
});

test('another window answers what a terminal is asking, and the terminal stops asking', async () => {
  const { app, chain } = await appWithChain(inLine(question(1)));
  const asked = Promise.withResolvers<AbortSignal>();
  const person: PersonPort = {
    ask(_, signal) {
      asked.resolve(signal);
      return stall();
    },
  };
  const { id, ended } = await started(app, { chain }, { person });
  const withdrawal = await asked.promise;
  const { runs } = await clientOf(testApp({ home: app.home }));
  const requestId = (await runs.questions({ id }))[0]!.request_id;
  await expect(runs.respond({ id, requestId, value: 'x' })).rejects.toMatchObject({
    data: { code: 'answer-wrong-length' },
  });
  await runs.respond({ id, requestId, value: 'Да' });
  expect((await ended).answer).toBe('Да');
  expect(withdrawal.aborted).toBe(true);
});

test('a command answers one of two questions, and cancels the run', async () => {
  const { app, chain } = await appWithChain([question(1), question(2)]);
  const { id, ended } = await started(app, { chain });
  const runs = async (...args: string[]) =>
    (await reprise(['runs', ...args, '--json'], { home: app.home })).json();
  expect(await runs('answer', id)).toMatchObject([{ step_number: 1 }, { step_number: 2 }]);
  expect(await runs('answer', id, 'Yes')).toMatchObject({ error: { code: 'run-asks-several' } });
  await runs('answer', id, 'Yes', '--question', '2');
  expect(await runs('cancel', id)).toMatchObject({ id, status: 'cancelled' });
  expect((await ended).view.executions.get('2#1')!.outcome!.result).toBe('Yes');
  expect(await runs('answer', id, 'No')).toMatchObject({ error: { code: 'run-asks-nothing' } });
});

test.skipIf(process.platform === 'win32')(
  'an owner that cannot be reached is named as the cause',
  async () => {
    const { app, chain, model } = await appWithChain([llmStep(1, 'Read')], { script: stall });
    const { id } = await started(app, { chain });
    await eventually(() => expect(model.requests).toHaveLength(1));
    rmSync(addressOfOwner(findRun(app, id).owner!));
    const { runs } = await clientOf(testApp({ home: app.home }));
    await expect(runs.cancel({ id })).rejects.toMatchObject({ data: { code: 'run-elsewhere' } });
  },
);
