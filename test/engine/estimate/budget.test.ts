import { expect, test } from 'vitest';
import { openBudget, type Budget } from '../../../src/main/engine/estimate/budget.ts';
import { costAt, type CostOf } from '../../../src/main/engine/estimate/prices.ts';
import type { Usage } from '../../../src/main/log/chat.ts';
import { runTestChain, type TestRun } from '../../support/run-chain.ts';

const line = Array.from({ length: 5 }, (_, index) => ({
  number: index + 1,
  title: 'Ask',
  aim: 'Answer.',
  dependencies: index > 0 ? [index] : [],
}));
const thousand: Usage = { prompt: 900, completion: 100, cached: 0, reasoning: 0, cost: null };

async function spend(
  steps: unknown[],
  budget: Budget,
  {
    usage = thousand,
    costOf = () => null,
    ...rest
  }: TestRun & { usage?: Usage | null; costOf?: CostOf } = {},
) {
  let sent = 0;
  const complete = async () => (sent++, { text: 'A reply. '.repeat(10), finishReason: 'stop', usage });
  const run = await runTestChain(steps, {
    ...rest,
    ports: { model: { complete, admit: budget.admitter(costOf) } },
  });
  return { ...run, sent, stop: run.view.chains.get('')?.stop };
}

test('the request that would pass the budget is not sent', async () => {
  expect(await spend(line, openBudget({ maxTokens: 2900 }))).toMatchObject({
    sent: 2,
    status: 'failed',
    stop: { reason: 'budget' },
  });
});

test('requests in flight count, with all of their max_tokens', async () => {
  const wave = line.map((step) => ({ ...step, dependencies: [], llm_config: { max_tokens: 1000 } }));
  expect((await spend(wave, openBudget({ maxTokens: 2900 }))).sent).toBe(2);
});

test('a resumed run goes on from what it had spent', async () => {
  const { view, events } = await spend(line, openBudget({ maxTokens: 2900 }));
  expect((await spend(line, openBudget({ maxTokens: 3900 }, [view]), { earlier: events })).sent).toBe(1);
  expect(await spend(line, openBudget({ maxTokens: 9000 }, [view]), { earlier: events })).toMatchObject({
    sent: 3,
    status: 'succeeded',
  });
});

test('runs that share a budget spend it together', async () => {
  const budget = openBudget({ maxTokens: 6900 });
  expect([(await spend(line, budget)).sent, (await spend(line, budget)).sent]).toEqual([5, 1]);
});

test('replies with no usage count by an estimate', async () => {
  const { sent, stop } = await spend(line, openBudget({ maxTokens: 400 }), { usage: null });
  expect(sent).toBeGreaterThan(0);
  expect(stop?.reason).toBe('budget');
});

test('a cost budget goes by the price, and sends nothing without one', async () => {
  const costOf: CostOf = (_, tokens) => costAt({ input: 1000, output: 1000 }, tokens);
  expect((await spend(line, openBudget({ maxCost: 3.5 }), { costOf })).sent).toBe(3);
  expect(await spend(line, openBudget({ maxCost: 3.5 }))).toMatchObject({
    sent: 0,
    stop: { message: expect.stringContaining('price') },
  });
});
