import { describe, expect, test } from 'vitest';
import { validateChain } from '../../../src/main/engine/registry.ts';
import { createRunControl } from '../../../src/main/engine/run/index.ts';
import { runTestChain } from '../../support/run-chain.ts';
import { stepFindings } from '../../support/step-findings.ts';

const step = (step_type: string, step_config: object, more = {}) => ({ step_type, step_config, ...more });
const wait = (condition: object, more = {}) => step('wait', { condition }, more);
const forEvent = (name: string, more = {}) => wait({ type: 'event', name }, more);
const echo = (value: string, more = {}) =>
  step('tool', { tool_name: 'echo', input_mapping: { value } }, more);
const tools = { echo: ({ value }: any) => value };
const faultsOf = (one: object) =>
  validateChain({ steps: [one] } as any).faults.map(({ key, problem }) => `${key} ${problem.code}`);

describe('wait', () => {
  test.for([
    ['2020-01-02T03:04:05Z', '2020-01-02T03:04:05+00:00'],
    ['2020-01-02 03:04-0530', '2020-01-02T03:04:00-05:30'],
    ['2020-01-02T03:04:05.5+03:00', '2020-01-02T03:04:05.500000+03:00'],
    ['2020-01-02T03:04:05.000z', '2020-01-02T03:04:05+00:00'],
  ])('gives the moment %s as %s', async ([timestamp, written]) => {
    expect((await runTestChain([wait({ type: 'at', timestamp })])).row(1).result_data.timestamp).toBe(
      written,
    );
  });

  test('refuses a day that does not exist, a blank event, and a choice of one or inside a choice', () => {
    const soon = { type: 'after', seconds: 0 };
    const conditions = [
      { type: 'at', timestamp: '2021-02-30T00:00:00Z' },
      { type: 'event', name: ' ' },
      { type: 'any_of', conditions: [soon] },
      { type: 'any_of', conditions: [soon, { type: 'any_of', conditions: [soon, soon] }] },
    ];
    expect(conditions.flatMap((condition) => faultsOf(wait(condition)))).toEqual([
      'step_config.condition.timestamp fault-not-moment',
      'step_config.condition.name fault-empty',
      'step_config.condition.conditions fault-too-short',
      'step_config.condition.conditions.1.type fault-not-single-wait',
    ]);
  });

  test('is ended by an event at once, while the tool that emitted it goes on', async () => {
    const woken = Promise.withResolvers<void>();
    const { row } = await runTestChain([forEvent('go'), step('tool', { tool_name: 'slow' })], {
      tools: { slow: (_args, { emit }) => (emit('go', 7), woken.promise) },
      onEvent: (event) => event.type === 'step-succeeded' && woken.resolve(),
    });
    expect(row(1).result_data.payload).toBe(7);
  });

  test('hears a sibling that had ended before a crash', async () => {
    const chain = [forEvent('go'), step('tool', { tool_name: 'tell' })];
    const { events } = await runTestChain(chain, { tools: { tell: (_args, { emit }) => emit('go', 7) } });
    const waitEffect = events.find((event) => event.type === 'effect-started')!.effect;
    const earlier = events.filter((event: any) => {
      const endsWait = event.type === 'effect-finished' && event.effect === waitEffect;
      return (
        !endsWait &&
        !(event.type === 'step-succeeded' && event.execution === '1#1') &&
        !/^(chain|run)-finished/.test(event.type)
      );
    });
    expect((await runTestChain(chain, { earlier })).row(1).result_data.payload).toBe(7);
  });

  test('gives up on an event only when no timer is left either', async () => {
    const { rows } = await runTestChain([forEvent('never'), wait({ type: 'after', seconds: 0.1 })]);
    expect(rows.map(({ success }) => success)).toEqual([false, true]);
    expect(rows[0].execution_time).toBeGreaterThanOrEqual(0.1);
  });

  test('in a nested chain gives up too, and takes the event that comes with a resume', async () => {
    const sub_chain = { steps: [forEvent('signed'), echo('$event.signed', { dependencies: [1] })] };
    const chain = [step('agent_handoff', {}, { sub_chain })];
    const first = await runTestChain(chain, { tools });
    expect(first.row(1).error_message).toContain('Nothing was left that could emit');

    const control = createRunControl();
    control.send({ name: 'signed', payload: 'Ada' });
    expect((await runTestChain(chain, { tools, control, earlier: first.events })).answer).toBe('Ada');
  });

  test('an event that comes with a resume changes no wave that had run', async () => {
    const chain = [
      echo("'a'"),
      echo("'b'", { dependencies: [1] }),
      echo('$history[-1]', { triggered_by: ['late'] }),
    ];
    const first = await runTestChain(chain, { tools });
    const control = createRunControl();
    control.send({ name: 'late', payload: null });
    const resumed = await runTestChain(chain, { tools, control, earlier: first.events });
    expect([first.status, resumed.status]).toEqual(['failed', 'succeeded']);
    expect(resumed.answer).toContain('Result: b');
  });

  test.for([
    ['wait-never-ends', forEvent('x'), false],
    ['', forEvent('x'), true],
    ['wait-takes', wait({ type: 'after', seconds: 600 }), false],
    ['wait-outlasts-limit', wait({ type: 'after', seconds: 600 }, { timeout: 60 }), false],
    ['wait-is-past', wait({ type: 'at', timestamp: '2020-01-01T00:00Z' }), false],
  ] as const)('preflight says "%s"', async ([code, one, canCome]) => {
    expect((await stepFindings([one], { canBeEmitted: () => canCome })).join()).toBe(code);
  });
});

describe('map', () => {
  const map = (config = {}) => step('map', { items_source: '$outer_context', tool_name: 'each', ...config });

  test('keeps to its own limit of calls at once, whatever max_workers is', async () => {
    let [running, peak] = [0, 0];
    const each = async () => {
      peak = Math.max(peak, ++running);
      await new Promise(setImmediate);
      running--;
    };
    await runTestChain(
      { max_workers: 1, steps: [map({ max_concurrency: 3 })] },
      { input: '[1,2,3,4,5,6,7]', tools: { each } },
    );
    expect(peak).toBe(3);
  });

  test('tells an error’s class and a timeout apart', async () => {
    const each = ({ item }: any) =>
      item ? Promise.reject(new RangeError('too far')) : new Promise(() => {});
    const { row } = await runTestChain([map({ item_timeout_seconds: 0.02 })], {
      input: '[1, 0]',
      tools: { each },
    });
    expect(row(1).result_data).toMatchObject({
      items: [
        { status: 'failed', error_type: 'RangeError', error_message: 'too far', output: null },
        { status: 'timed_out', error_type: 'TimeoutError' },
      ],
      failed_items: 1,
      timed_out_items: 1,
    });
  });

  test('refuses argument names that clash or are no names', () => {
    const input_mapping = { item: '$memory.a', 'a b': '$memory.b', имя: '$outer_context.name' };
    expect(faultsOf(map({ input_mapping }))).toEqual([
      'step_config.input_mapping.item fault-argument-twice',
      'step_config.input_mapping.a b fault-not-name',
    ]);
  });
});

test('a rerun reuses times and draws, so that the prompts below them are paid for once', async () => {
  const chain = [
    step('map', { items_source: '$outer_context', tool_name: 'slow' }),
    step('selection', { source: '$outer_context', strategy: 'random', count: 9 }),
    wait({ type: 'after', seconds: 0.01 }),
    { aim: 'Sum up', dependencies: [1, 2, 3] },
    echo("'end'", { dependencies: [4] }),
  ];
  const slow = () => new Promise((resolve) => setTimeout(resolve, 5));
  const options = { input: '[1,2,3,4,5,6,7,8,9]', tools: { ...tools, slow } };
  const first = await runTestChain(chain, options);
  const again = await runTestChain(chain, { ...options, reuse: { view: first.view, fromStep: 5 } });
  expect(again.history).toEqual(first.history);
  expect(again.requests).toEqual([]);
});

describe('selection', () => {
  test('draws in proportion to the scores, and the same for the same seed', async () => {
    const draws = Array.from({ length: 800 }, (_, seed) =>
      step('selection', { source: '$outer_context', strategy: 'weighted', seed: seed % 400 }),
    );
    const drawn = (await runTestChain(draws, { input: '[1, 3, 0]' })).rows.map((row) => row.result_data);
    expect(drawn.slice(400)).toEqual(drawn.slice(0, 400));
    expect(drawn).not.toContain(0);
    expect(drawn.filter((item) => item === 3).length / 800).toBeCloseTo(0.75, 1);
  });

  test('preflight names a source that is text, and a filter that cannot run', async () => {
    const filter = (predicate: string) =>
      step('selection', { source: '$memory.x', strategy: 'filter', predicate });
    const steps = [step('selection', {}), filter('value > 1'), filter('f"{x}"'), filter('x > 1')];
    expect(await stepFindings(steps)).toEqual([
      'list-source-is-text',
      'predicate-invalid',
      'python-left-out',
    ]);
  });
});

describe('terminate', () => {
  test('outranks a choice and a loop of its wave, even with an empty answer', async () => {
    const { answer, rows, result } = await runTestChain(
      [
        echo("'again'", { loop_back_to: 1 }),
        step('terminate', { output: '' }),
        step('conditional', { branches: [], default_step: 4 }),
        echo("'chosen'", { dependencies: [3] }),
      ],
      { tools },
    );
    expect([answer, result.success, result.history.length]).toEqual(['', true, 3]);
    expect(rows.at(-1)).toMatchObject({ step_number: 4, skipped: true, success: true });
  });

  test('yields to a failure that stops its wave', async () => {
    const { result } = await runTestChain([
      step('terminate', { output: 1 }),
      step('tool', { tool_name: 'absent' }),
    ]);
    expect(result.metadata).not.toHaveProperty('terminated');
  });

  test('does not hand out what a step gave before the pass that failed', async () => {
    let calls = 0;
    const once = () => (calls++ ? Promise.reject(new Error('no more')) : 'stale');
    const { row, result } = await runTestChain(
      [
        step('tool', { tool_name: 'once' }),
        echo("'tail'", { dependencies: [1], loop_back_to: 1, loop_config: { max_iterations: 1 } }),
        step('terminate', { output_source: '$steps.1.result' }, { dependencies: [2] }),
      ],
      { tools: { ...tools, once }, failFast: false },
    );
    expect(row(3).error_message).toBe('$steps.1.result finds nothing.');
    expect(result.context_metadata.step_results).not.toHaveProperty('1');
  });
});
