// Each vendor is a stand-in on loopback, written from its client library or from reports of its errors.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { storeKey } from '../../../src/main/adapters/keys/key-store.ts';
import { priceTable } from '../../../src/main/adapters/model/price-table.ts';
import type { App } from '../../../src/main/app/app.ts';
import { keyVariables } from '../../../src/main/app/models/endpoints.ts';
import { changeRecord, factsOf } from '../../../src/main/app/models/facts.ts';
import { openModel, resolveModel } from '../../../src/main/app/models/index.ts';
import { connectionTo } from '../../../src/main/app/models/keys.ts';
import {
  addEndpoint,
  changeEndpoint,
  describeModels,
  requireModel,
} from '../../../src/main/app/models/setup.ts';
import { surveyServer } from '../../../src/main/app/models/survey.ts';
import type { ModelRequest } from '../../../src/main/engine/ports/model.ts';
import { packageFile } from '../../../src/main/package-files.ts';
import { testApp } from '../../support/app.ts';
import {
  delta,
  done,
  finish,
  plain,
  rawServer,
  routes,
  says,
  stream,
  usage,
  type RawAnswer,
} from '../../support/raw-server.ts';

const key = 'made-up-key-0123456789';
const hello = { role: 'user' as const, content: ['Hi'] };
const listing = (...data: object[]) => plain(200, { data });

function ask(app: App, request: Partial<ModelRequest> = {}) {
  return openModel(app, resolveModel(app)).complete(
    { settings: { model: 'm', temperature: 0.7, max_tokens: null }, messages: [hello], ...request },
    { signal: new AbortController().signal, onDelta: () => {} },
  );
}

async function endpointThat(
  answer: RawAnswer,
  given: Partial<Parameters<typeof addEndpoint>[1]> = {},
  env = {},
) {
  const server = await rawServer(answer);
  const app = testApp({ env });
  await addEndpoint(app, {
    name: 'work',
    baseUrl: server.url,
    model: 'm',
    key,
    keyPlace: 'memory',
    ...given,
  });
  return {
    ...server,
    app,
    survey: (...models: string[]) => surveyServer(app, requireModel(app, {}), models),
  };
}

test('a name matches the list whatever its prefix or routing suffix, and keeps its price', async () => {
  const pricing = { prompt: '0.000001', completion: '0.000002' };
  const { survey } = await endpointThat(
    listing({ id: 'models/flash' }, { id: 'a/b', pricing }, { id: 'gpt://f/y/latest' }),
  );
  const { findings, facts } = await survey('flash', 'a/b:nitro', 'y', 'a/b:free');
  expect(findings).toMatchObject([{ code: 'model-not-served', params: { model: 'a/b:free' } }]);
  expect(facts.get('a/b:nitro')!.price).toMatchObject({ input: 1, output: 2 });
  const gemini = factsOf(
    'https://generativelanguage.googleapis.com/v1beta/openai',
    'models/gemini-2.5-flash',
  );
  expect(gemini).toMatchObject({ priceSource: 'table', priceDate: priceTable.date });
});

test('the date of the price table was noted for the version that is installed', () => {
  const { dependencies } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  expect(dependencies['@pydantic/genai-prices']).toBe(priceTable.version);
});

test('a remembered refusal lapses', async () => {
  const { app, url, requests } = await endpointThat(says('Hi.'));
  for (const refusedAt of [Date.now(), 0]) {
    changeRecord(app, url, 'm', { refused: ['temperature'], refusedAt });
    await ask(app);
  }
  expect(requests.map(({ body }) => body.temperature)).toEqual([undefined, 0.7]);
});

test('a key that Windows cannot hold is called too long', async () => {
  await expect(storeKey('any', 'k'.repeat(1281), 'win32')).rejects.toMatchObject({ code: 'key-too-long' });
});

test('Anthropic is asked for its list with its own headers, and sent no schema that is not strict', async () => {
  const { app, survey, requests } = await endpointThat(
    routes({
      '/v1/models?limit=1000': listing({ id: 'm', max_input_tokens: 200_000 }),
      '/v1/chat/completions': says('{}'),
    }),
    { preset: 'anthropic' },
  );
  expect((await survey('m')).facts.get('m')!.window).toBe(200_000);
  expect(requests[0]!.headers).toMatchObject({ 'x-api-key': key, 'anthropic-version': '2023-06-01' });
  expect(requests[0]!.headers.authorization).toBeUndefined();
  await ask(app, { outputSchema: { name: 'a', schema: { type: 'object' } } });
  expect(requests[1]!.body).not.toHaveProperty('response_format');
});

test("Azure needs its resource's address, and takes a deployment that its list lacks", async () => {
  const { app, survey, requests } = await endpointThat(listing({ id: 'gpt-4o' }), { preset: 'azure' });
  expect((await survey('our-deployment')).findings).toEqual([]);
  expect(requests[0]!.headers['api-key']).toBe(key);
  await expect(addEndpoint(app, { name: 'azure' })).rejects.toMatchObject({ code: 'own-address-needed' });
  await addEndpoint(app, { name: 'azure', baseUrl: 'https://firm.openai.azure.com/' });
  expect(describeModels(app).endpoints[1]!.baseUrl).toBe('https://firm.openai.azure.com/openai/v1');
});

test('YandexGPT gets the folder in a header and in the name, and is told to keep no log', async () => {
  const { app, requests } = await endpointThat(says('Hi.'), { preset: 'yandexgpt', folder: 'b1g' });
  await ask(app);
  expect(requests[0]).toMatchObject({
    body: { model: 'gpt://b1g/m' },
    headers: { 'openai-project': 'b1g', 'x-data-logging-enabled': 'false' },
  });
  await expect(addEndpoint(app, { name: 'yandexgpt' })).rejects.toMatchObject({ code: 'folder-needed' });
});

describe('GigaChat', () => {
  async function gigaChat(answer: RawAnswer = says('Да.')) {
    const state = { issued: 0, lastsMs: 1_800_000, revoked: '' };
    const token = () => `made.up.access-token-${state.issued}`;
    const issuer = await rawServer((response, request) => {
      if (request.body !== 'scope=GIGACHAT_API_CORP')
        return plain(400, { message: `Bad scope for ${key}` })(response, request);
      state.issued++;
      return plain(200, { access_token: token(), expires_at: Date.now() + state.lastsMs })(response, request);
    });
    const server = await endpointThat(
      (response, request) => {
        const isGood = request.headers.authorization === `Bearer ${token()}` && state.revoked !== token();
        return (isGood ? answer : plain(401, { message: 'Token has expired' }))(response, request);
      },
      { preset: 'gigachat', scope: 'GIGACHAT_API_CORP' },
      { GIGACHAT_AUTH_URL: `${issuer.url}/oauth` },
    );
    return { ...server, issuer, state, token };
  }

  test('shares one token, and renews it when it is refused or near its end', async () => {
    const { app, issuer, state, token } = await gigaChat();
    await Promise.all([ask(app), ask(app), ask(app)]);
    expect(issuer.requests).toMatchObject([
      {
        url: '/v1/oauth',
        headers: { authorization: `Basic ${key}`, rquid: expect.stringMatching(/^[\da-f-]{36}$/) },
      },
    ]);
    Object.assign(state, { revoked: token(), lastsMs: 1000 });
    expect((await ask(app)).text).toBe('Да.');
    await ask(app);
    expect(state.issued).toBe(3);
  });

  test('masks the token, and says what to check when it gives none', async () => {
    const { app, survey } = await gigaChat((response, request) =>
      says(request.headers.authorization!)(response, request),
    );
    expect((await ask(app)).text).toBe('Bearer [key hidden]');
    await changeEndpoint(app, 'work', { scope: 'GIGACHAT_API_PERS' });
    await expect(ask(app)).rejects.toThrow(/Bad scope for \[key hidden\].*GIGACHAT_API_PERS/);
    expect((await survey('m')).findings).toMatchObject([{ code: 'key-refused' }]);
  });

  test('takes a key to Sber only if it was given for Sber’s address', async () => {
    const { app } = await endpointThat(says('Да.'), { preset: 'gigachat' });
    await addEndpoint(app, { name: 'gigachat', key, keyPlace: 'memory' });
    const tokensOf = async (endpoint: string) =>
      (await connectionTo(app, requireModel(app, { endpoint }))).tokens;
    expect([await tokensOf('work'), await tokensOf('gigachat')]).toEqual([undefined, expect.anything()]);
  });

  test('gets functions, their results and a schema in its own forms', async () => {
    const function_call = { name: 'look', arguments: { at: 'а' } };
    const { app, requests } = await gigaChat(
      stream(
        delta({ function_call, functions_state_id: 's' }),
        finish('function_call'),
        usage(1, 4, { precached_prompt_tokens: 37 }),
        done,
      ),
    );
    const parameters = { properties: { at: { type: ['string', 'null'] }, how: { type: 'object' } } };
    const functions = [{ name: 'look', description: 'Looks.', parameters }];
    const { functionCalls, usage: counted } = await ask(app, { functions });
    expect(counted).toMatchObject({ prompt: 38, cached: 37 });
    await ask(app, {
      functions,
      messages: [
        hello,
        { role: 'assistant', content: [''], functionCalls },
        { role: 'tool', callId: 'call_0', content: ['Seen.'] },
      ],
      outputSchema: { name: 'a', schema: { type: 'object' } },
    });
    expect(requests[1]!.body).toEqual({
      model: 'm',
      stream: true,
      temperature: 0.7,
      messages: [
        { role: 'user', content: 'Hi' },
        { role: 'assistant', content: '', function_call, functions_state_id: 's' },
        { role: 'function', name: 'look', content: '{"result":"Seen."}' },
      ],
      functions: [
        {
          ...functions[0],
          parameters: {
            type: 'object',
            properties: { at: { type: 'string' }, how: { type: 'object', properties: {} } },
          },
        },
      ],
      function_call: 'auto',
      response_format: { type: 'json_schema', schema: { type: 'object' } },
    });
    const picture = { role: 'user' as const, content: [{ name: 'a.png', url: 'data:image/png;base64,AA' }] };
    await expect(ask(app, { messages: [picture] })).rejects.toMatchObject({ code: 'pictures-not-taken' });
  });
});

describe('headers', () => {
  const secret = 'made-up-gate-0123456789';

  test('are filled in when sent, masked when echoed, and left behind at a new address', async () => {
    const headers = ['X-Team: legal', 'X-Api-Key: $KEY', 'X-Gate: Token ${GATE}'];
    const { app, requests, url } = await endpointThat(
      plain(403, { error: `Not ${secret}` }),
      { headers },
      { GATE: secret },
    );
    await expect(ask(app)).rejects.toThrow('Not [key hidden]');
    expect(requests[0]!.headers).toMatchObject({
      'x-team': 'legal',
      'x-api-key': key,
      'x-gate': `Token ${secret}`,
    });
    expect(requests[0]!.headers.authorization).toBeUndefined();
    expect(keyVariables(app)).toContain('GATE');
    const files = readdirSync(app.home).filter((name) => name.startsWith('library.db'));
    const stored = files.map((name) => readFileSync(join(app.home, name), 'latin1')).join();
    expect([stored.includes('X-Team'), stored.includes(secret), stored.includes(key)]).toEqual([
      true,
      false,
      false,
    ]);

    await changeEndpoint(app, 'work', { baseUrl: `${url}/other` });
    expect(describeModels(app).endpoints[0]!.headers).toBeUndefined();
  });

  test('whose variable is not set block a run', async () => {
    const { survey } = await endpointThat(listing(), { headers: ['X-Gate: $ABSENT_GATE'] });
    expect(JSON.stringify((await survey('m')).findings)).toContain('header-unfilled');
  });

  test.each([
    [[`X-Api-Key: ${secret}`], 'header-secret'],
    [[`X-Gate: Bearer ${secret}`], 'header-secret'],
    [[secret], 'header-invalid'],
    [['X-Team: юристы'], 'header-invalid'],
    [['X-Team: a\r\nX-Other: b'], 'header-invalid'],
    [['X-Team: a', 'x-team: b'], 'header-invalid'],
    [['Content-Length: 1'], 'header-invalid'],
  ])('%j are refused as %s', async (headers, code) => {
    const message = expect.not.stringContaining(secret);
    await expect(addEndpoint(testApp(), { name: 'vllm', headers })).rejects.toMatchObject({ code, message });
  });
});
