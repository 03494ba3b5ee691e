// What the engine offers any step type, tried with types that are made here.
import { describe, expect, test } from 'vitest';
import type { Json } from '../../../src/main/chain/json.ts';
import { runFunctionLoop } from '../../../src/main/engine/agents/function-loop.ts';
import { findStepType, parseChain } from '../../../src/main/engine/registry.ts';
import { createRunControl } from '../../../src/main/engine/run/index.ts';
import type { StepContext } from '../../../src/main/engine/step-context.ts';
import { callsThatMayRepeat } from '../../../src/main/app/history/resumable.ts';
import type { CallKind } from '../../../src/main/log/call-kinds.ts';
import { labelOf } from '../../../src/main/log/ids.ts';
import { viewOf } from '../../../src/main/log/reducer.ts';
import { ticks } from '../../support/random-chains.ts';
import { runTestChain, type TestRun } from '../../support/run-chain.ts';

/** Runs a chain whose first step does the given work. */
function runMadeStep(work: (context: StepContext) => Promise<Json>, options: TestRun = {}) {
  const made = {
    async run(_step: unknown, context: StepContext) {
      const data = await work(context);
      return { result: JSON.stringify(data), data, entry: JSON.stringify(data) };
    },
  };
  const steps = [
    { number: 1, title: 'Made', step_type: 'made' },
    { number: 2, title: 'After', aim: 'Sum up', dependencies: [1] },
  ];
  return runTestChain(steps, {
    ...options,
    findType: (name) => (name === 'made' ? made : findStepType(name)),
  });
}

describe('a step that runs several chains', () => {
  const labels = ['north', 'a/b:c#1', 'часть 3'];
  const runPart = async (context: StepContext, label: string | undefined, index = 0) => {
    const chain = parseChain({ steps: [{ number: 1, title: 'Read', aim: `Read part ${index}` }] });
    const { result } = await context.runChain(chain, {
      label,
      writes: [],
      inheritTools: true,
      timeout: null,
    });
    return [(result as any).step_results[0].result, (result as any).token_usage.total ?? 0];
  };
  const reply = ({ text }: { text: string }) => /part \d/.exec(text)?.[0] ?? 'All';
  const sideBySide = (context: StepContext) =>
    Promise.all(labels.map((label, index) => runPart(context, label, index)));
  async function inTurn(context: StepContext) {
    const parts = [];
    for (const [index, label] of labels.entries()) parts.push(await runPart(context, label, index));
    return parts;
  }

  test.for([sideBySide, inTurn])(
    'keeps them apart, pays for all, and resumes from any point (%#)',
    async (work) => {
      const whole = await runMadeStep(work, { reply });
      expect(whole.row(1).result_data).toEqual([
        ['part 0', 110],
        ['part 1', 110],
        ['part 2', 110],
      ]);
      expect(whole.row(1).token_usage.total).toBe(330);
      expect(whole.view.executions.get('1#1')!.nested.map(labelOf)).toEqual(labels);

      for (let cut = 1; cut < whole.events.length; cut++) {
        const earlier = whole.events.slice(0, cut);
        const resumed = await runMadeStep(work, { reply, earlier });
        expect(resumed.history).toEqual(whole.history);
        expect(resumed.requests).toHaveLength(4 - viewOf(earlier).spend.requests);
        expect(resumed.view.executions.get('1#1')!.nested.map(labelOf)).toEqual(labels);
      }
    },
  );

  test('has them reused by a rerun from a later step', async () => {
    const { view } = await runMadeStep(sideBySide, { reply });
    const again = await runMadeStep(sideBySide, { reply, reuse: { view, fromStep: 2 } });
    expect(again.requests).toHaveLength(1);
    expect(again.row(1).result_data.map(([text]: string[]) => text)).toEqual(['part 0', 'part 1', 'part 2']);
  });

  test('ends them all when the run is cancelled', async () => {
    const control = createRunControl();
    const { view } = await runMadeStep(sideBySide, {
      control,
      reply: ({ index }) => new Promise(() => index === 2 && control.cancel()),
    });
    expect([...view.chains.values()].map(({ stop }) => stop?.reason)).toEqual(Array(4).fill('cancelled'));
    expect(view.openEffects.size).toBe(0);
  });

  test('fails if two have one label', async () => {
    const { row } = await runMadeStep(async (context) => [
      await runPart(context, 'same'),
      await runPart(context, 'same'),
    ]);
    expect(row(1).error_message).toContain('label');
  });

  test('gives one without a label the ids that stored runs have', async () => {
    const { view } = await runMadeStep((context) => runPart(context, undefined));
    expect([...view.executions.keys()]).toEqual(['1#1', '1#1/1#1', '2#1']);
  });
});

describe('equal calls with labels', () => {
  const draw = (order: string[]) => async (context: StepContext) => {
    const drawn = order.map(
      async (label) => [label, await context.callTool('draw', {}, null, label)] as const,
    );
    await Promise.allSettled(drawn);
    return Object.fromEntries(await Promise.all(drawn));
  };

  test('get their own answers back in any order', async () => {
    let count = 0;
    const tools = { draw: () => ++count };
    const { events } = await runMadeStep(draw(['a', 'b']), { tools });
    const earlier = events.slice(
      0,
      events.findIndex(({ type }) => type === 'step-succeeded'),
    );
    const resumed = await runMadeStep(draw(['c', 'b', 'a']), { tools, earlier });
    expect(resumed.row(1).result_data).toEqual({ a: 1, b: 2, c: 3 });
  });

  test('are made again only where they failed', async () => {
    let count = 0;
    const tools = { draw: () => (++count === 1 ? Promise.reject(new Error('Busy')) : count) };
    const failed = await runMadeStep(draw(['a', 'b']), { tools, failFast: true });
    expect(failed.status).toBe('failed');
    const resumed = await runMadeStep(draw(['a', 'b']), { tools, failFast: true, earlier: failed.events });
    expect(resumed.row(1).result_data).toEqual({ a: 3, b: 2 });
  });
});

test.for<[CallKind, boolean]>([
  ['tool', true],
  ['mcp', true],
  ['skill', true],
  ['discovery', false],
  ['question', false],
])('resuming warns of a %s call that was cut short: %s', async ([kind, warns]) => {
  const work = (context: StepContext) =>
    context.perform({ kind, name: 'send', label: 'first', request: {} }, () => ticks(1).then(() => 'sent'));
  const { events } = await runMadeStep(work);
  const earlier = events.slice(
    0,
    events.findIndex(({ type }) => type === 'effect-finished'),
  );
  expect(callsThatMayRepeat(viewOf(earlier))).toHaveLength(warns ? 1 : 0);
  const { view } = await runMadeStep(work, { earlier });
  expect(view.executions.get('1#1')!.notes.map(({ code }) => code)).toEqual(warns ? ['call-repeated'] : []);
});

describe('the function-calling loop', () => {
  const agent = (maxTurns: number) => async (context: StepContext) => {
    const { end = null, turns } = await runFunctionLoop<Json>({
      opening: [{ role: 'user', content: ['Count'] }],
      functions: ['count', 'finish'].map((name) => ({ name, description: '', parameters: {} })),
      maxTurns,
      ask: (question) => context.askModel({ ...question, settings: [], acceptAnyReply: true }),
      async respond(_text, [call]) {
        if (!call?.args) return { answers: ['Call a function with an object.'] };
        if (call.name === 'finish') return { end: call.args.result! };
        return { answers: [JSON.stringify(await context.callTool(call.name, call.args, null, call.label))] };
      },
    });
    return { end, turns };
  };
  const calling = (name: string, args: string) => ({ functionCalls: [{ id: name, name, arguments: args }] });
  const script = ['Hmm', calling('count', '{'), calling('count', ''), calling('finish', '{"result": 7}')];
  const world: TestRun = {
    tools: { count: () => 7 },
    reply: ({ functions, messages }) => (functions ? script[(messages.length - 1) / 2]! : 'All'),
  };

  test('answers idle, faulty and sound turns until the step ends it', async () => {
    const { row, requests, view } = await runMadeStep(agent(8), world);
    expect(row(1).result_data).toEqual({ end: 7, turns: 4 });
    expect(requests[3]!.messages.filter(({ role }) => role !== 'assistant').slice(1)).toEqual([
      { role: 'user', content: ['Call a function with an object.'] },
      { role: 'tool', callId: 'count', content: ['Call a function with an object.'] },
      { role: 'tool', callId: 'count', content: ['7'] },
    ]);
    expect([...view.effects.values()].map(({ call }) => call)).toContainEqual({
      kind: 'tool',
      name: 'count',
      label: '3.1',
      request: {},
    });
  });

  test('stops when its turns run out', async () => {
    expect((await runMadeStep(agent(2), world)).row(1).result_data).toEqual({ end: null, turns: 2 });
  });
});
