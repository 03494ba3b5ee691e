import { describe, expect, test } from 'vitest';
import { runTestChain } from '../../support/run-chain.ts';
import { llm, statuses, tool } from '../../support/steps.ts';

function counter() {
  let count = 0;
  return () => ++count;
}

test('a choice skips everything that is not below its target, and the join still runs', async () => {
  const choose = {
    number: 1,
    title: 'Choose',
    step_type: 'conditional',
    step_config: { branches: [], default_step: 2 },
  };
  const run = await runTestChain([choose, llm(2, [1]), llm(3, [1]), llm(4, [2, 3])]);
  expect(statuses(run)).toEqual({ 1: 'ok', 2: 'ok', 3: 'skipped', 4: 'ok' });
  expect(run.status).toBe('succeeded');
});

test('a loop keeps every pass in the history and the last in the rows', async () => {
  const run = await runTestChain(
    [tool(1, 'count', [], {}, { loop_back_to: 1, loop_config: { max_iterations: 2 } })],
    { tools: { count: counter() } },
  );
  expect([run.history.length, run.rows.length, run.row(1).result]).toEqual([3, 1, '3']);
  expect(run.result.context_metadata.loop_iteration_history['1-1']).toMatchObject([
    { iteration: 0, results: [{ result: '1' }] },
    { iteration: 1, results: [{ result: '2' }] },
  ]);
});

test("a loop with an empty body repeats nothing, yet takes its wave's one restart", async () => {
  const run = await runTestChain([llm(1, [], { loop_back_to: 5 }), llm(2, [], { loop_back_to: 2 })]);
  expect(run.requests).toHaveLength(2);
  expect(run.result.context_metadata.loop_iteration_history).toEqual({
    '5-1': [{ iteration: 0, results: [] }],
  });
});

test('a cached step in a loop is asked once', async () => {
  const run = await runTestChain([
    llm(1, [], { cache: {}, loop_back_to: 1, loop_config: { max_iterations: 3 } }),
  ]);
  expect([run.requests.length, run.history.length, run.row(1).profiling.cache_hit]).toEqual([1, 4, true]);
});

describe('a listener', () => {
  const listener = tool(2, 'echo', [], { value: '$event.go' }, { triggered_by: ['go'] });
  const echo = ({ value }: any) => value;

  test('runs once a tool has emitted its event', async () => {
    const run = await runTestChain([tool(1, 'emit'), listener], {
      tools: { echo, emit: (_, context) => context.emit('go', 7) },
    });
    expect(run.row(2).result_data).toBe(7);
  });

  test('fails the run, by name, if its event cannot come', async () => {
    const run = await runTestChain([llm(1), listener], { tools: { echo } });
    expect(run.status).toBe('failed');
    expect(run.view.chains.get('')!.stop?.message).toContain('step 2 waits for "go"');
  });
});

test('history limits change what steps see, but not $steps', async () => {
  const steps = [
    llm(1),
    llm(2, [1]),
    llm(3, [2]),
    tool(4, 'echo', [3], { all: '$history', first: '$steps.1.result' }),
  ];
  const run = await runTestChain(steps, {
    reply: ({ index }) => `r${index + 1}`,
    tools: { echo: (args) => args },
    historyLimits: { maxEntries: 2, strategy: 'compress' },
  });
  expect(run.row(4).result_data).toEqual({ all: 'r2\nStep 3. S3\nResult: r3\n', first: 'r1' });
});

test('a compressed entry is cut again each time that another is added', async () => {
  const historyAfter = async (steps: object[]) => {
    const historyLimits = { maxEntries: 0, strategy: 'compress' } as const;
    return (await runTestChain(steps, { reply: () => 'Result: 7', historyLimits })).history[0];
  };
  expect(await historyAfter([llm(1), llm(2)])).toBe('Result: 7');
  expect(await historyAfter([llm(1), llm(2), llm(3)])).toBe('7');
});

describe('RE-PLAN', () => {
  const checkers = [{ result_substrings: ['weak'], feedback_on_match: ['Be bolder'] }];
  const actions = ({ result }: any) =>
    result.replan_events.map((event: any) => `${event.step_number} ${event.final_action}`);

  test('goes back to just after the checkpoint, and gives the judged step the feedback', async () => {
    const steps = [llm(1, [], { checkpoint: true }), tool(2, 'count', [1]), llm(3, [2])];
    const run = await runTestChain(
      { steps, replan_policy: { checkers } },
      {
        tools: { count: counter() },
        reply: ({ text }) => (text.includes('Aim 3') && !text.includes('Be bolder') ? 'weak' : 'strong'),
      },
    );
    expect(actions(run)).toEqual([
      '1 continue',
      '2 continue',
      '3 replan_from_checkpoint',
      '2 continue',
      '3 continue',
    ]);
    expect(run.rows.map((row) => row.result)).toEqual(['strong', '2', 'strong']);
    expect(run.history).toHaveLength(3);
    expect(run.result.token_usage.total).toBe(330);
  });

  test('fails the run with a second row when a budget is used up', async () => {
    const run = await runTestChain(
      { steps: [llm(1), llm(2, [1])], replan_policy: { checkers } },
      { reply: () => 'weak' },
    );
    expect(run.rows.map((row) => [row.step_number, row.success])).toEqual([
      [1, true],
      [1, false],
    ]);
    expect(run.result.metadata.replan).toMatchObject({
      failed: true,
      chain_replans: 2,
      failure_reason: expect.stringContaining('max_replans_per_step'),
    });
  });

  test('leaves no row of an earlier pass when it fails the run inside a loop', async () => {
    const run = await runTestChain(
      {
        steps: [tool(1, 'count'), llm(2, [1], { loop_back_to: 1 })],
        replan_policy: { checkers: [{ result_substrings: ['2'], action_on_match: 'fail' }] },
      },
      { tools: { count: counter() } },
    );
    expect(run.rows.map((row) => row.step_number)).toEqual([1, 1]);
  });

  test.each([
    ['{"confidence": null, "suggested_target": null}', 'continue'],
    ['{"action": null}', 'fail'],
    ['{"suggested_target": {}}', 'fail'],
  ])('reads the verdict %s as %s', async (verdict, action) => {
    const run = await runTestChain(
      { steps: [llm(1)], replan_policy: { checkers: [{ type: 'llm' }] } },
      { reply: () => verdict },
    );
    expect(actions(run)).toEqual([`1 ${action}`]);
  });

  test('fails the run if the target does not exist', async () => {
    const default_checkpoint_target = { target_type: 'named_checkpoint', checkpoint_name: 'nowhere' };
    const run = await runTestChain(
      { steps: [llm(1)], replan_policy: { checkers, default_checkpoint_target } },
      { reply: () => 'weak' },
    );
    expect(actions(run)).toEqual(['1 fail']);
  });

  test("fills a checker's template, and counts its request in the run but not in the step", async () => {
    const replan_policy = { checkers: [{ prompt_template: '${step_result} $step_success $$ $unknown' }] };
    const run = await runTestChain(
      { steps: [llm(1)], replan_policy },
      { reply: ({ index }) => ['draft', '{"action": "continue"}'][index]! },
    );
    expect(run.requests[1]!.text).toBe('draft True $ $unknown');
    expect([run.row(1).token_usage.total, run.result.token_usage.total]).toEqual([110, 220]);
  });

  test("Reprise's own checker prompt shows the step and the verdict's schema", async () => {
    const run = await runTestChain(
      { steps: [llm(1)], replan_policy: { checkers: [{ type: 'llm' }] } },
      { reply: ({ index }) => ['the draft', '{}'][index]! },
    );
    expect(run.requests[1]!.text).toMatch(/the draft[^]*retry_current_step/);
    expect(run.status).toBe('succeeded');
  });
});

describe('a rerun from a step', () => {
  const steps = [llm(1), llm(2), llm(3, [1]), llm(4, [3])];
  const sources = ({ view }: any) =>
    [...view.executions.values()].map((execution) => execution.source ?? 'fresh');

  test('reuses the earlier steps at no cost', async () => {
    const first = await runTestChain(steps);
    const again = await runTestChain(steps, { reuse: { view: first.view, fromStep: 3 } });
    expect(sources(again)).toEqual(['reused', 'reused', 'fresh', 'fresh']);
    expect([again.requests.length, again.result.token_usage.total]).toEqual([2, 220]);
  });

  test('never reuses a step whose prompt has changed, and says so', async () => {
    const first = await runTestChain(steps);
    const again = await runTestChain(steps.with(1, llm(2, [], { aim: 'Another aim' })), {
      reuse: { view: first.view, fromStep: 4 },
    });
    expect(sources(again)).toEqual(['reused', 'fresh', 'reused', 'fresh']);
    expect(again.view.executions.get('2#1')!.notes).toMatchObject([{ code: 'rerun-prompt-changed' }]);
  });

  test('can try that step alone', async () => {
    const first = await runTestChain(steps);
    const tried = await runTestChain(steps, { reuse: { view: first.view, fromStep: 3, only: true } });
    expect([tried.status, tried.requests.length, tried.rows.length]).toEqual(['succeeded', 1, 3]);
  });
});
