import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openBudget } from '../../../src/main/engine/estimate/budget.ts';
import { estimateRun } from '../../../src/main/engine/estimate/index.ts';
import { guessTokens } from '../../../src/main/engine/estimate/tokens.ts';
import { ModelError, partsInFlight } from '../../../src/main/engine/ports/model.ts';
import { parseChain } from '../../../src/main/engine/registry.ts';
import { createRunControl } from '../../../src/main/engine/run/index.ts';
import { textOf } from '../../../src/main/log/chat.ts';
import { partsDone, readingsByStep } from '../../../src/main/log/reading.ts';
import { message } from '../../../src/main/messages/index.ts';
import { runTestChain, type SeenRequest } from '../../support/run-chain.ts';
import { ask, echo, inParts, marksIn, report, seenIn, typed, upTo, within } from './long-files.ts';

const every = upTo(40);
const ofParts = (requests: SeenRequest[]) => requests.filter((request) => marksIn(request).length > 0);
const schema = { type: 'object', properties: { marks: { type: 'string' } }, required: ['marks'] };
const asJson = (request: SeenRequest) => JSON.stringify({ marks: echo(request) });
const model = { model: 'scripted', temperature: 0.7, max_tokens: null };

test.each<[string, object, number]>([
  ['llm', ask(1), 1],
  ['a conversation', ask(1, { llm_config: { use_message_history: true } }), 1],
  [
    'self-critic, whose review and rewrite go on from the replies',
    ask(1, { llm_config: { execution_mode: 'self_critic' } }),
    1,
  ],
  [
    'structured_output',
    typed('structured_output', { input_source: '$outer_context', output_schema: schema }),
    1,
  ],
  [
    'a file by its name',
    typed('structured_output', { input_source: '$memory.input.report.pdf', output_schema: schema }),
    1,
  ],
  [
    'evaluation',
    typed('evaluation', {
      evaluates_step: 1,
      input_source: '$outer_context',
      criteria: ['Full'],
      evaluation_method: 'llm',
    }),
    1,
  ],
  [
    'debate',
    typed('debate', { roles: ['for', 'against'], rounds: 1, judge_prompt: '{task} {transcript}' }),
    3,
  ],
  ['parallel_sampling', typed('parallel_sampling', { n_samples: 2 }, { base_step: ask(1) }), 2],
  ['a nested chain', typed('agent_handoff', {}, { sub_chain: { steps: [ask(1)] } }), 1],
])('%s reads every page within the window, as estimated', async (_, step, readings) => {
  const { status, requests, view } = await runTestChain([step], { ...inParts, reply: asJson });
  expect(status).toBe('succeeded');
  expect(
    ofParts(requests)
      .flatMap(marksIn)
      .toSorted((a, b) => a - b),
  ).toEqual(every.flatMap((page) => Array(readings).fill(page)));
  expect(seenIn(requests.at(-1)!.text)).toEqual(every);
  expect(Math.max(...requests.map(({ text }) => guessTokens(text)))).toBeLessThan(3500);
  expect(readingsByStep(view)).toEqual([
    { step: 1, way: 'parts', files: [{ name: 'report.pdf', pages: every, of: 40 }] },
  ]);

  const { calls } = estimateRun(
    parseChain({ steps: [step] } as any),
    { ...inParts, input: '', language: 'en', systemPrompt: '', model },
    { count: guessTokens, costOf: () => null, windowOf: () => 4000, pastReplies: new Map() },
  );
  expect(requests.length).toBeGreaterThanOrEqual(calls.least);
  expect(requests.length).toBeLessThanOrEqual(calls.most);
});

test('a part is not held to the schema, and a repair does not read the parts again', async () => {
  const step = typed('structured_output', { input_source: '$outer_context', output_schema: schema });
  const reply = (request: SeenRequest) => (request.messages.length > 1 ? asJson(request) : echo(request));
  const { requests, rows } = await runTestChain([step], { ...inParts, reply });
  expect(seenIn(rows[0].result_data.marks)).toEqual(every);
  expect(requests.filter(({ outputSchema }) => outputSchema)).toEqual(requests.slice(-2));
  expect(ofParts(requests).flatMap(marksIn)).toEqual(every);
});

test('files that fit are sent as they are under whole', async () => {
  const sent = async (reading: 'whole' | 'parts' | 'passages') =>
    (await runTestChain([ask(1)], { ...inParts, files: [report(3)], reading })).requests.map(
      ({ messages }) => messages,
    );
  expect(await sent('parts')).toEqual(await sent('whole'));
  expect(await sent('passages')).toEqual(await sent('whole'));
});

test('steps see the same parts first, and one that needs more room halves them', async () => {
  const wordy = ask(3, { dependencies: [2], stage_action: 'Think it over. '.repeat(300) });
  const { requests } = await runTestChain([ask(1), ask(2, { dependencies: [1] }), wordy], inParts);
  const [first, second, third] = [1, 2, 3].map((step) =>
    ofParts(requests).filter(({ text }) => text.includes(`STEP${step}`)),
  );
  const starts = (own: SeenRequest[]) => own.map(({ text }) => text.slice(0, text.lastIndexOf('morning')));
  expect(starts(second!)).toEqual(starts(first!));
  expect(third!.length).toBeGreaterThan(first!.length);
  expect(third!.flatMap(marksIn)).toEqual(every);
});

test.each([
  ['parts', 40],
  ['files that seemed to fit', 8],
])('%s are halved when the server refuses them', async (_, pages) => {
  const { answer, view } = await runTestChain([ask(1)], {
    ...inParts,
    files: [report(pages)],
    reply: within(1000),
  });
  expect(seenIn(answer)).toEqual(upTo(pages));
  const { done, of } = partsDone([...view.effects.values()])!;
  expect(done).toBe(of);
});

test('a server that refuses everything fails the step after a few requests', async () => {
  const { status, requests } = await runTestChain([ask(1)], { ...inParts, reply: within(0) });
  expect(status).toBe('failed');
  expect(requests.length).toBeLessThan(40);
});

const padded = (words: number) => (request: SeenRequest) => `${echo(request)} ${'more '.repeat(words)}`;

test.each([
  ['the window', 4000, 800],
  ['what the server takes', 2000, 450],
])('replies that pass %s are joined in rounds', async (_, window, words) => {
  const { answer, view } = await runTestChain([ask(1)], { ...inParts, reply: within(window, padded(words)) });
  expect(seenIn(answer)).toEqual(every);
  expect([...view.effects.values()].some(({ call }) => call.kind === 'model' && call.reading?.joining)).toBe(
    true,
  );
});

test.each([
  ['replies of which two do not fit', ask(1), padded(1800), /cannot be joined/],
  [
    'a reply that leaves no room',
    ask(1, { llm_config: { max_tokens: 3900 } }),
    echo,
    /no room for the files/,
  ],
])('%s fail the step', async (_, step, reply, why) => {
  const { rows, answer } = await runTestChain([step], { ...inParts, reply });
  expect(rows[0].error_message).toMatch(why);
  expect(answer).toBe('');
});

test('a failed part fails the step, and a resume asks only what was not answered', async () => {
  const answered: number[] = [];
  const reply = (request: SeenRequest) => {
    if (marksIn(request).includes(10))
      throw new ModelError(message('server-answered', { status: 403 }), { transient: false });
    answered.push(...marksIn(request));
    return echo(request);
  };
  const failed = await runTestChain([ask(1)], { ...inParts, reply });
  expect([failed.status, failed.answer]).toEqual(['failed', '']);
  expect(answered).toContain(20);

  const resumed = await runTestChain([ask(1)], { ...inParts, earlier: failed.events });
  expect(seenIn(resumed.answer)).toEqual(every);
  expect(resumed.requests.flatMap(marksIn)).toEqual(every.filter((page) => !answered.includes(page)));
});

test('a run that is cut off anywhere repeats no request that had ended, refused ones included', async () => {
  const options = { ...inParts, files: [report(16)], reply: within(1500) };
  const whole = await runTestChain([ask(1)], options);
  for (const length of upTo(whole.events.length - 1)) {
    const earlier = whole.events.slice(0, length);
    const { answer, requests } = await runTestChain([ask(1)], { ...options, earlier });
    expect(answer).toBe(whole.answer);
    expect(requests.length).toBe(
      whole.requests.length - earlier.filter(({ type }) => type === 'effect-finished').length,
    );
  }
});

test('a rerun from the next step reuses the parts, and their refusals', async () => {
  const steps = [ask(1), ask(2, { dependencies: [1] })];
  const options = { ...inParts, reply: within(1500) };
  const { view } = await runTestChain(steps, options);
  const { requests } = await runTestChain(steps, { ...options, reuse: { view, fromStep: 2 } });
  expect(requests.filter(({ text }) => !text.includes('STEP2'))).toEqual([]);
});

test('a budget that runs out lets the parts under way end', async () => {
  const admit = openBudget({ maxTokens: 8000 }).admitter(() => null);
  const complete = async ({ messages }: any) => {
    await setImmediate();
    return { text: echo({ text: textOf(messages[0].content) }), finishReason: 'stop', usage: null };
  };
  const { view } = await runTestChain([ask(1)], { ...inParts, ports: { model: { admit, complete } } });
  expect(view.chains.get('')?.stop?.reason).toBe('budget');
  expect([...view.effects.values()].map(({ end }) => end?.error)).toEqual([undefined, undefined, undefined]);
});

test('steps side by side share one limit on parts in flight', async () => {
  let [open, most] = [0, 0];
  async function reply(request: SeenRequest) {
    most = Math.max(most, ++open);
    await setImmediate();
    open--;
    return echo(request);
  }
  await runTestChain([ask(1), ask(2), ask(3)], { ...inParts, reply });
  expect(most).toBe(partsInFlight);
});

test('a pause lets the parts under way end, and starts no more', async () => {
  const control = createRunControl();
  let asked = 0;
  const underWay = Promise.withResolvers<void>();
  async function reply(request: SeenRequest) {
    if (++asked === partsInFlight) {
      control.pause();
      underWay.resolve();
    }
    await underWay.promise;
    return echo(request);
  }
  const running = runTestChain([ask(1)], { ...inParts, control, reply });
  await underWay.promise;
  await setImmediate();
  expect(asked).toBe(partsInFlight);
  control.resume();
  expect(seenIn((await running).answer)).toEqual(every);
});
