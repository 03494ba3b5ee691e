import { expect, test } from 'vitest';
import { promptOf } from '../../src/main/log/prompts.ts';
import { runTestChain } from '../support/run-chain.ts';
import { llm } from '../support/steps.ts';

function runLine(length: number) {
  const steps = Array.from({ length }, (_, index) => llm(index + 1, index ? [index] : []));
  return runTestChain(steps, {
    input: 'A long input. '.repeat(100),
    reply: ({ index }) => `${index} `.repeat(300),
  });
}

test('every prompt comes back exactly as it was sent', async () => {
  const { view, requests } = await runLine(40);
  expect([...view.effects.keys()].map((effect) => promptOf(view, effect))).toEqual(
    requests.map((request) => request.messages),
  );
});

test('the log grows with what is new, although each prompt repeats the history', async () => {
  const size = async (length: number) => JSON.stringify((await runLine(length)).events).length;
  expect((await size(90)) / (await size(30))).toBeLessThan(3.5);
});
