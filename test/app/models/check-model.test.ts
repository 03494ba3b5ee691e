import { expect, test } from 'vitest';
import type { App } from '../../../src/main/app/app.ts';
import { saveChain } from '../../../src/main/app/chains/index.ts';
import {
  checkModel,
  openModel,
  resolveModel,
  type BudgetLimits,
} from '../../../src/main/app/models/index.ts';
import { createCounter } from '../../../src/main/app/models/token-count.ts';
import { parseChain } from '../../../src/main/engine/registry.ts';
import { clientOf, testApp } from '../../support/app.ts';
import { plain, rawServer, routes, says, type RawAnswer } from '../../support/raw-server.ts';
import { runTestChain } from '../../support/run-chain.ts';

const ask = { number: 1, title: 'Ask', aim: 'Answer.' };
const document = (words: number) => [{ name: 'a.txt', text: 'word '.repeat(words) }];
const listing = (entry = {}) => ({ '/v1/models': plain(200, { data: [{ id: 'm', ...entry }] }) });

async function appWith(answer: RawAnswer) {
  const server = await rawServer(answer);
  return { server, app: testApp({ env: { OPENAI_BASE_URL: server.url, OPENAI_MODEL: 'm' } }) };
}

async function check(
  app: App,
  given: { steps?: any[]; words?: number; budget?: BudgetLimits; chainId?: string } = {},
) {
  const { steps = [ask], words = 10, budget, chainId } = given;
  const resolved = resolveModel(app, { chainId });
  const model = { model: resolved?.model ?? '', temperature: 0.7, max_tokens: null };
  const inputs = {
    input: 'Sum up.',
    files: document(words),
    language: 'en' as const,
    systemPrompt: '',
    model,
  };
  const result = await checkModel(app, { chain: parseChain({ steps }), inputs, resolved, budget, chainId });
  return { ...result, said: result.findings.map(({ severity, code }) => `${severity} ${code}`) };
}

test('a model is asked for only by a chain that needs one', async () => {
  const steps = [{ number: 1, title: 'Count', step_type: 'tool', step_config: { tool_name: 'count' } }];
  expect((await check(testApp())).said).toEqual(['blocker model-not-set-up']);
  expect((await check(testApp(), { steps })).said).toEqual([]);
  const { app, server } = await appWith(routes(listing()));
  expect((await check(app, { steps, budget: { maxCost: 1 } })).said).toEqual([]);
  expect(server.requests).toEqual([]);
});

test('with no model chosen, the cost is unknown and no nameless model is blamed', async () => {
  const { estimate } = await check(testApp());
  expect(estimate.cost).toBeNull();
  expect(estimate.assumptions.map(({ code }) => code)).not.toContain('assumed-no-price');
});

test('a sound chain gets no finding, and no model is called', async () => {
  const { app, server } = await appWith(routes(listing({ max_model_len: 4096 })));
  expect((await check(app)).said).toEqual([]);
  expect(server.requests.map(({ url }) => url)).toEqual(['/v1/models']);
});

test('a prompt that cannot fit blocks, and one that may not warns', async () => {
  const { app } = await appWith(routes(listing({ max_model_len: 1024 })));
  expect((await check(app, { words: 2000 })).findings).toMatchObject([{ code: 'prompt-too-large', step: 1 }]);
  const steps = [ask, { ...ask, number: 2, dependencies: [1] }];
  expect((await check(app, { steps, words: 700 })).findings).toMatchObject([
    { code: 'prompt-may-not-fit', step: 2 },
  ]);
  await (await clientOf(app)).models.setFacts({ model: 'm', window: 8000 });
  expect((await check(app, { words: 2000 })).said).toEqual([]);
});

test('llama.cpp counts with its own tokenizer, under any model name', async () => {
  const { app } = await appWith(
    routes({
      ...listing({ id: 'other', owned_by: 'llamacpp', meta: { n_ctx: 1024 } }),
      '/tokenize': (response, request) =>
        plain(200, { tokens: request.body.content.split('') })(response, request),
    }),
  );
  const { said, fileTokens } = await check(app, { words: 300 });
  expect(fileTokens.get('a.txt')).toBe(1500);
  expect(said).toEqual(['blocker prompt-too-large']);
});

test('a model that the server lacks can be mapped to another for the chain', async () => {
  const { app, server } = await appWith(routes({ ...listing(), '/v1/chat/completions': says('Hi.') }));
  const steps = [{ ...ask, llm_config: { model: 'gpt-4o' } }];
  const { id: chainId } = await saveChain(app, { document: { steps } });
  expect((await check(app, { steps, chainId })).said).toEqual(['warning model-not-served']);

  await (await clientOf(app)).models.map({ chainId, from: 'gpt-4o', to: 'm' });
  expect((await check(app, { steps, chainId })).said).toEqual([]);
  expect((await check(app, { steps })).said).toEqual(['warning model-not-served']);
  await runTestChain(steps, { ports: { model: openModel(app, resolveModel(app, { chainId })) } });
  expect(server.requests.at(-1)!.body.model).toBe('m');
});

test('a cost budget needs a price, which the server may give', async () => {
  const budget = { maxCost: 0.0001 };
  const unpriced = await appWith(routes(listing({ pricing: { prompt: '-1', completion: '-1' } })));
  expect(await check(unpriced.app, { budget })).toMatchObject({
    said: ['blocker cost-unknown'],
    estimate: { cost: null },
  });
  const priced = await appWith(routes(listing({ pricing: { prompt: '0.00001', completion: '0.00002' } })));
  expect((await check(priced.app, { budget })).said).toEqual(['warning cost-budget-too-small']);
});

test.each<[string, RawAnswer, string[]]>([
  ['never answers', () => {}, ['note endpoint-unreachable']],
  ['refuses the key', plain(401, 'No.'), ['warning key-refused']],
  ['has no list', plain(404, ''), []],
])('a server that %s blocks nothing', async (_, answer, said) => {
  expect((await check((await appWith(answer)).app)).said).toEqual(said);
});

test('a long text is counted even if it holds a special token', async () => {
  const text = `<|endoftext|>${' word'.repeat(50_000)}`;
  expect((await createCounter([text], ''))(text) / 50_000).toBeCloseTo(1, 1);
});
