import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { estimateRun } from '../../../src/main/engine/estimate/index.ts';
import { costAt } from '../../../src/main/engine/estimate/prices.ts';
import { guessTokens } from '../../../src/main/engine/estimate/tokens.ts';
import { ModelError, type ModelPort } from '../../../src/main/engine/ports/model.ts';
import { parseChain } from '../../../src/main/engine/registry.ts';
import { textOf } from '../../../src/main/log/chat.ts';
import { message } from '../../../src/main/messages/index.ts';
import { runTestChain } from '../../support/run-chain.ts';
import { ask, report } from './long-files.ts';

const three = [ask(1), ask(2), ask(3)];

function commonLength(left: string, right: string) {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length++;
  return length;
}

/** It has a prompt in its cache from when its reply begins. */
function cachingServer({ failsFirst = false } = {}) {
  const cache: string[] = [];
  const server = { paid: 0, open: 0, mostOpen: 0, asked: 0 };
  const complete: ModelPort['complete'] = async ({ messages }, { onDelta }) => {
    const prompt = messages.map(({ content }) => textOf(content)).join('');
    const cached = Math.max(0, ...cache.map((earlier) => commonLength(earlier, prompt)));
    if (server.asked++ === 0 && failsFirst) {
      await setImmediate();
      throw new ModelError(message('server-answered', { status: 403 }), { transient: false });
    }
    server.mostOpen = Math.max(server.mostOpen, ++server.open);
    await setImmediate();
    server.paid += prompt.length - cached;
    cache.push(prompt);
    onDelta({ text: 'Done' });
    await setImmediate();
    server.open--;
    return { text: 'Done.', finishReason: 'stop', usage: null };
  };
  return { server, ports: { model: { complete } } };
}

const file = report(100);
const measures = { windows: { scripted: 16_000 }, tokenScale: 1 };

test.each(['whole', 'parts'] as const)(
  'three steps side by side pay for a file once, read %s',
  async (reading) => {
    const { server, ports } = cachingServer();
    await runTestChain(three, { files: [file], reading, measures, ports });
    expect(server.paid / file.text.length).toBeLessThan(1.1);
    // The others follow when the first reply begins, not when it ends.
    expect(server.mostOpen).toBeGreaterThanOrEqual(3);
  },
);

test('when the first request fails, the next goes first', async () => {
  const { server, ports } = cachingServer({ failsFirst: true });
  const { rows } = await runTestChain(three, { files: [file], failFast: false, ports });
  expect(rows.map(({ success }) => success)).toEqual([false, true, true]);
  expect(server.paid / file.text.length).toBeLessThan(1.1);
});

test.each([
  ['a short start', three, [report(2)]],
  ['different models', three.map((step) => ({ ...step, llm_config: { model: `m${step.number}` } })), [file]],
])('nothing waits for %s', async (_, steps, files) => {
  const all = Promise.withResolvers<string>();
  const { status } = await runTestChain(steps, {
    files,
    reply({ index }) {
      if (index === 2) all.resolve('Done.');
      return all.promise;
    },
  });
  expect(status).toBe('succeeded');
});

test('a file is marked for the cache only where another request will show it', async () => {
  const marked = async (steps: object[], files = [file]) =>
    (await runTestChain(steps, { files })).requests.map(
      ({ messages, cacheUpTo }) =>
        cacheUpTo && messages[cacheUpTo.message]!.content[cacheUpTo.piece] === files[0]!.text,
    );
  expect(await marked(three)).toEqual([true, true, true]);
  expect(await marked([ask(1), ask(2, { visible_files: [] })])).toEqual([undefined, undefined]);
  expect(await marked(three, [report(2)])).toEqual([undefined, undefined, undefined]);
});

test('the least cost counts cached tokens, and the most counts none', () => {
  const price = { input: 10, output: 0, cachedInput: 1 };
  const { cost, cachedTokens } = estimateRun(
    parseChain({ steps: three }),
    {
      input: '',
      files: [file],
      language: 'en',
      systemPrompt: '',
      model: { model: 'm', temperature: 0, max_tokens: null },
    },
    {
      count: guessTokens,
      costOf: (_, tokens) => costAt(price, tokens),
      windowOf: () => null,
      pastReplies: new Map(),
    },
  );
  const once = guessTokens(file.text);
  expect(cachedTokens.most / once).toBeCloseTo(2, 1);
  expect(cost!.least / (once * 1e-5)).toBeCloseTo(1.2, 1);
  expect(cost!.most / (once * 1e-5)).toBeCloseTo(3, 1);
});
