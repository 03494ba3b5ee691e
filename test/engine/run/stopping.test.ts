import { describe, expect, test } from 'vitest';
import { BudgetSpent, ModelError } from '../../../src/main/engine/ports/model.ts';
import { createRunControl } from '../../../src/main/engine/run/index.ts';
import { verbatim } from '../../../src/main/messages/index.ts';
import { ticks } from '../../support/random-chains.ts';
import { runTestChain } from '../../support/run-chain.ts';
import { failing, llm, never, statuses, tool } from '../../support/steps.ts';

const handoff = (number: number, sub_chain: object) => ({
  number,
  title: 'Nested',
  step_type: 'agent_handoff',
  step_config: {},
  sub_chain,
});

describe('a failed step', () => {
  const steps = [tool(1, 'failing'), llm(2), llm(3), llm(4, [2])];

  test('stops the run by default: running steps end, and not even a waiting sibling starts', async () => {
    const run = await runTestChain(
      { steps, max_workers: 2 },
      { tools: { failing }, reply: () => ticks(200).then(() => 'late') },
    );
    expect(statuses(run)).toEqual({ 1: 'failed', 2: 'ok', 3: 'skipped', 4: 'skipped' });
    expect(run.result.metadata.fail_fast).toEqual({
      enabled: true,
      triggered: true,
      failed_step_number: 1,
      skipped_step_numbers: [3, 4],
    });
  });

  test('is tried again on resume, in the same wave and blind to its siblings', async () => {
    const chain = [tool(1, 'work', [], { seen: '$history' }), llm(2), llm(3, [1, 2])];
    const first = await runTestChain(chain, { tools: { work: failing } });
    const resumed = await runTestChain(chain, {
      tools: { work: ({ seen }) => `saw "${seen}"` },
      earlier: first.events,
    });
    expect(resumed.status).toBe('succeeded');
    expect(resumed.row(1).result).toBe('saw ""');
    expect(resumed.requests).toHaveLength(1);
  });

  test('gets a fresh reply on resume if the reply was what failed it', async () => {
    const chain = [
      {
        number: 1,
        title: 'Shape',
        step_type: 'structured_output',
        step_config: { output_schema: { type: 'object' } },
      },
    ];
    const first = await runTestChain(chain, { reply: () => 'prose' });
    expect(first.status).toBe('failed');
    expect((await runTestChain(chain, { reply: () => '{}', earlier: first.events })).status).toBe(
      'succeeded',
    );
  });

  test.for([true, false])(
    'inside a nested chain with fail_fast %s is tried again on resume',
    async (fail_fast) => {
      const chain = [handoff(1, { fail_fast, steps: [llm(1), tool(2, 'work', [1])] })];
      const first = await runTestChain(chain, { tools: { work: failing } });
      const resumed = await runTestChain(chain, { tools: { work: () => 'mended' }, earlier: first.events });
      expect([first.status, resumed.status, resumed.answer]).toEqual(['failed', 'succeeded', 'mended']);
      expect(resumed.requests).toEqual([]);
    },
  );
});

describe('time limits', () => {
  test("a step's limit aborts its work", async () => {
    const run = await runTestChain([llm(1, [], { timeout: 0.01 })], { reply: never });
    expect(run.row(1).error_message).toContain('timed out');
    expect(run.requests[0]!.signal.aborted).toBe(true);
  });

  test("the chain's limit stops even a run that keeps going, and leaves a record", async () => {
    const run = await runTestChain(
      { timeout: 0.2, steps: [llm(1), llm(2, [1])] },
      { reply: never, failFast: false },
    );
    expect(statuses(run)).toEqual({ 1: 'failed', 2: 'skipped' });
  });
});

describe('cancelling', () => {
  test('reaches a request in a nested chain, and keeps what had ended', async () => {
    const control = createRunControl();
    const run = await runTestChain(
      [llm(1), { ...handoff(2, { steps: [llm(1)] }), dependencies: [1] }, llm(3, [2])],
      {
        control,
        reply: ({ index }) => (index === 0 ? 'kept' : (control.cancel(), never())),
      },
    );
    expect([run.status, run.answer, run.result.metadata.cancelled]).toEqual(['cancelled', 'kept', true]);
    expect(statuses(run)).toEqual({ 1: 'ok', 2: 'skipped', 3: 'skipped' });
    expect(run.requests[1]!.signal.aborted).toBe(true);
    expect(run.events.at(-1)!.type).toBe('run-finished');
  });

  test('a tool call that was cut short is announced when a resume repeats it', async () => {
    const control = createRunControl();
    const first = await runTestChain([tool(1, 'send')], {
      control,
      tools: { send: () => (control.cancel(), never()) },
    });
    const { view } = await runTestChain([tool(1, 'send')], {
      tools: { send: () => 'sent' },
      earlier: first.events,
    });
    expect(view.executions.get('1#1')!.notes).toEqual([{ code: 'call-repeated', params: { name: 'send' } }]);
  });
});

test('a pause lets running steps end and starts nothing until it is over', async () => {
  const control = createRunControl();
  const firstEnded = Promise.withResolvers<void>();
  const asked: number[] = [];
  const running = runTestChain([llm(1), llm(2, [1])], {
    control,
    reply({ index }) {
      asked.push(index);
      if (index === 0) control.pause();
      return 'done';
    },
    onEvent: (event) => event.type === 'step-succeeded' && firstEnded.resolve(),
  });
  await firstEnded.promise;
  await new Promise(setImmediate);
  expect(asked).toEqual([0]);
  control.resume();
  expect((await running).status).toBe('succeeded');
});

test('a spent budget stops the run as failed, without sending the request', async () => {
  let sent = 0;
  const model = {
    complete: async () => ({ text: `reply ${++sent}`, finishReason: 'stop', usage: null }),
    admit() {
      if (sent === 1) throw new BudgetSpent(verbatim('The budget is spent.'));
      return () => {};
    },
  };
  const run = await runTestChain([llm(1), llm(2, [1])], { ports: { model }, failFast: false });
  expect([run.status, sent, run.view.chains.get('')!.stop?.reason]).toEqual(['failed', 1, 'budget']);
});

test('nothing is sent once the log cannot be written', async () => {
  let sent = 0;
  const running = runTestChain([llm(1)], {
    reply: () => `reply ${++sent}`,
    ports: { log: { append() {}, commit: failing } },
  });
  await expect(running).rejects.toThrow('failed on purpose');
  expect(sent).toBe(0);
});

test.for([
  { transient: true, requests: 2, status: 'succeeded' },
  { transient: false, requests: 1, status: 'failed' },
])(
  'a request is sent again only after a transient failure ($transient)',
  async ({ transient, requests, status }) => {
    const run = await runTestChain([llm(1)], {
      reply: ({ index }) =>
        index > 0 ? 'fine' : Promise.reject(new ModelError(verbatim('busy'), { transient })),
    });
    expect([run.requests.length, run.status]).toEqual([requests, status]);
  },
);
