import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { keyStoreFault } from '../../../src/main/adapters/keys/key-store.ts';
import type { App } from '../../../src/main/app/app.ts';
import { factsOf, tariffOf } from '../../../src/main/app/models/facts.ts';
import { openModel, resolveModel } from '../../../src/main/app/models/index.ts';
import type { ModelQuery } from '../../../src/main/app/models/resolve.ts';
import { clientOf, testApp } from '../../support/app.ts';
import { delta, done, plain, rawServer, routes, says, stream, usage } from '../../support/raw-server.ts';

const key = 'sk-saved-0123456789';
// A developer's own key store is left alone unless they ask.
const usesKeyStore = Boolean(process.env.REPRISE_TEST_KEY_STORE);
const lacksKeyStore =
  process.platform === 'linux' && !process.env.DBUS_SESSION_BUS_ADDRESS && (await keyStoreFault());

function ask(app: App, query: ModelQuery = {}) {
  return openModel(app, resolveModel(app, query)).complete(
    {
      settings: { model: 'm', temperature: 0.7, max_tokens: null },
      messages: [{ role: 'user', content: ['Hi'] }],
    },
    { signal: new AbortController().signal, onDelta: () => {} },
  );
}

async function keyListener() {
  const server = await rawServer(says('Hi.'));
  return { ...server, lastKey: () => server.requests.at(-1)!.headers.authorization!.replace('Bearer ', '') };
}

test("options come first, then the environment, a run's own endpoint and the settings", async () => {
  const app = testApp();
  expect(resolveModel(app)).toBeUndefined();
  await (await clientOf(app)).models.add({ name: 'LM Studio', model: 'saved' });
  expect(resolveModel(app)).toMatchObject({ baseUrl: 'http://localhost:1234/v1', model: 'saved' });

  const fallback = { baseUrl: 'http://run.test/v1', model: 'own' };
  expect(resolveModel(app, { fallback })).toMatchObject(fallback);
  const shell = testApp({
    home: app.home,
    env: { OPENAI_BASE_URL: 'http://env.test/v1/', OPENAI_MODEL: 'env' },
  });
  expect(resolveModel(shell, { fallback })).toMatchObject({ baseUrl: 'http://env.test/v1', model: 'env' });
  expect(resolveModel(shell, { endpoint: 'lm studio' })).toMatchObject({ model: 'saved' });
  expect(resolveModel(shell, { baseUrl: 'http://flag.test', model: 'flag' })).toMatchObject({
    model: 'flag',
  });
});

test.each([
  [{ name: 'mine' }, 'base-url-needed'],
  [{ name: 'mine', baseUrl: 'localhost:8080' }, 'base-url-invalid'],
  [{ name: 'mine', baseUrl: 'https://me:secret@model.test' }, 'base-url-invalid'],
  [{ name: 'vllm', keyVariable: key }, 'key-variable-invalid'],
  [{ name: 'vllm', key: 'ключ', keyPlace: 'memory' as const }, 'key-invalid'],
  [{ name: 'vllm', caFile: import.meta.filename.replace('endpoints', 'absent') }, 'ca-file-unreadable'],
  [{ name: 'OLLAMA' }, 'endpoint-exists'],
])('%j is refused as %s', async (endpoint, code) => {
  const { models } = await clientOf(testApp());
  await models.add({ name: 'ollama' });
  await expect(models.add(endpoint)).rejects.toMatchObject({ data: { code } });
  expect((await models.overview()).endpoints).toHaveLength(1);
});

describe('a saved key', () => {
  test('goes to its own address alone, and never to the window or the library', async () => {
    const [own, other, app] = [await keyListener(), await keyListener(), testApp()];
    const { models } = await clientOf(app);
    await models.add({ name: 'own', baseUrl: own.url, key, keyPlace: 'memory' });
    await ask(app);
    expect(own.lastKey()).toBe(key);
    expect(JSON.stringify([await models.overview(), resolveModel(app)])).not.toContain(key);
    for (const file of readdirSync(app.home).filter((name) => name.startsWith('library.db'))) {
      expect(readFileSync(join(app.home, file)).includes(key)).toBe(false);
    }

    await ask(app, { fallback: { baseUrl: other.url, model: 'm', endpoint: 'own' } });
    await models.test({ endpoint: 'own', baseUrl: other.url, model: 'm' });
    await models.change({ endpoint: 'own', baseUrl: other.url });
    await ask(app);
    expect(JSON.stringify(other.requests)).not.toContain(key);
  });

  test('may be in a variable of its own', async () => {
    const [server, app] = [await keyListener(), testApp({ env: { WORK_KEY: key } })];
    await (await clientOf(app)).models.add({ name: 'work', baseUrl: server.url, keyVariable: 'WORK_KEY' });
    await ask(app);
    expect(server.lastKey()).toBe(key);
  });

  test.runIf(lacksKeyStore)('is refused, with the other ways, where there is no key store', async () => {
    const { models } = await clientOf(testApp());
    await expect(models.add({ name: 'vllm', key })).rejects.toThrow(/environment variable.*memory/);
    expect((await models.overview()).endpoints).toEqual([]);
  });

  test.runIf(usesKeyStore)('outlives the app in the key store, until it is removed', async () => {
    const [server, app] = [await keyListener(), testApp()];
    const { models } = await clientOf(app);
    await models.add({ name: 'own', baseUrl: server.url, key });
    await ask(testApp({ home: app.home }));
    expect(server.lastKey()).toBe(key);
    await models.change({ endpoint: 'own', key: null });
    await ask(app);
    expect(server.lastKey()).not.toBe(key);
  });
});

test('OPENAI_API_KEY goes only to an address that it was given with', async () => {
  const [given, other] = [await keyListener(), await keyListener()];
  const app = testApp({ env: { OPENAI_API_KEY: key } });
  await ask(app, { baseUrl: given.url });
  await ask(app, { fallback: { baseUrl: given.url, model: 'm' } });
  expect(given.requests.map(({ headers }) => headers.authorization)).toEqual([
    `Bearer ${key}`,
    `Bearer ${key}`,
  ]);

  await ask(app, { fallback: { baseUrl: other.url, model: 'm' } });
  await (await clientOf(app)).models.test({ baseUrl: other.url, model: 'm' });
  await ask(testApp({ env: { OPENAI_API_KEY: key, OPENAI_BASE_URL: given.url } }), { baseUrl: other.url });
  expect(JSON.stringify(other.requests)).not.toContain(key);
});

test('a refused parameter is remembered in the library', async () => {
  const server = await rawServer((response, request) =>
    (request.body.stream_options ? plain(400, 'No stream_options.') : says('Hi.'))(response, request),
  );
  const app = testApp();
  await ask(app, { baseUrl: server.url });
  const { notes } = await ask(testApp({ home: app.home }), { baseUrl: server.url });
  expect(server.requests).toHaveLength(3);
  expect(notes).toMatchObject([{ code: 'parameter-dropped' }]);
});

test('a cost is unknown until a price is given, and counts cached tokens at theirs', async () => {
  const details = {
    prompt_tokens_details: { cached_tokens: 6e5 },
    completion_tokens_details: { reasoning_tokens: 5e5 },
  };
  const server = await rawServer(stream(delta({ content: 'Hi.' }), usage(1e6, 1e6, details), done));
  const app = testApp({ env: { OPENAI_BASE_URL: server.url } });
  expect((await ask(app)).usage?.cost).toBeNull();
  await (
    await clientOf(app)
  ).models.setFacts({ model: 'm', price: { input: 10, output: 20, cachedInput: 5 } });
  expect((await ask(app)).usage?.cost).toBe(4 + 3 + 20);
});

test('the price table speaks only for the provider that it lists', () => {
  const hosted = factsOf('https://api.openai.com/v1', 'gpt-4o-mini');
  expect(hosted).toMatchObject({
    window: 128_000,
    price: { input: 0.15, output: 0.6 },
    priceSource: 'table',
  });
  const cost = tariffOf('https://api.openai.com/v1', hosted)({ prompt: 1e6, cached: 5e5, completion: 0 });
  expect(cost).toBeCloseTo(0.1125);
  for (const baseUrl of ['http://localhost:8000/v1', 'https://model.test/v1']) {
    expect(factsOf(baseUrl, 'gpt-4o-mini')).toMatchObject({ window: null, price: null });
  }
});

test.each<[string, object, Record<string, object>]>([
  ['OpenRouter', { context_length: 9, top_provider: { context_length: 2048 } }, {}],
  ['llama.cpp', { meta: { n_ctx: 2048, n_ctx_train: 9 } }, {}],
  [
    'an older llama.cpp',
    { meta: { n_ctx_train: 9 } },
    { '/props': { default_generation_settings: { n_ctx: 2048 } } },
  ],
  ['vLLM', { max_model_len: 2048 }, {}],
  ['Ollama', {}, { '/api/ps': { models: [{ name: 'm:latest', context_length: 2048 }] } }],
  [
    'LM Studio',
    {},
    {
      '/api/v1/models': { models: [{ key: 'm', loaded_instances: [{ config: { context_length: 2048 } }] }] },
    },
  ],
])('the loaded window is read from %s', async (_, entry, elsewhere) => {
  const pages = Object.entries({ '/v1/models': { data: [{ id: 'm', ...entry }] }, ...elsewhere });
  const server = await rawServer(
    routes(Object.fromEntries(pages.map(([path, body]) => [path, plain(200, body)]))),
  );
  const { models } = await clientOf(testApp());
  expect(await models.list({ baseUrl: server.url })).toMatchObject([{ id: 'm', window: 2048, price: null }]);
});

test('the connection test finds a wrong key that the model list lets through', async () => {
  const server = await rawServer(
    routes({
      '/v1/models': plain(200, { data: [{ id: 'm' }] }),
      '/v1/chat/completions': (response, request) =>
        (request.headers.authorization!.endsWith(key) ? says('OK') : plain(401, 'Wrong key.'))(
          response,
          request,
        ),
    }),
  );
  const { models } = await clientOf(testApp());
  expect(await models.test({ baseUrl: server.url, key })).toMatchObject({ ok: true, model: { id: 'm' } });
  expect(await models.test({ baseUrl: server.url, key: 'bad' })).toMatchObject({
    ok: false,
    message: { code: 'server-said', params: { status: 401, words: 'Wrong key.' } },
  });
});
