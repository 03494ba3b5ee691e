import { describe, expect, test } from 'vitest';
import { delta, done, event, finish, plain, says, stream, type RawAnswer } from '../../support/raw-server.ts';
import { key, modelThat, portAt, settings } from './ask.ts';

const boom = { error: { message: 'Boom.' } };
const coded = (code: unknown) => ({ error: { message: 'Boom.', code } });

describe('a failure', () => {
  test.each<[string, RawAnswer, boolean, RegExp]>([
    ...[408, 409, 429, 500, 529].map((status): any => [
      `${status}`,
      plain(status, boom),
      true,
      RegExp(`${status}: Boom`),
    ]),
    ...[400, 401, 403, 404, 422].map((status): any => [
      `${status}`,
      plain(status, boom),
      false,
      RegExp(`${status}: Boom`),
    ]),
    ['no quota, by code', plain(429, coded('insufficient_quota')), false, /Boom/],
    ['no quota, by type', plain(429, { error: { type: 'insufficient_quota' } }), false, /insufficient_quota/],
    ['an error that is text', plain(404, { error: 'No such model.' }), false, /404: No such model\.$/],
    ['a body with no error', plain(403, { detail: 'Not yours.' }), false, /403.*Not yours/],
    ['an empty body', plain(502, ''), true, /502\.$/],
    ['an error under 200', plain(200, boom), true, /Boom/],
    ['a 402 under 200', plain(200, coded(402)), false, /402: Boom/],
    ['a code that is no status', stream(event(coded(1301))), true, /Boom/],
    ['an error field', stream('error: {"code":400,"message":"Boom."}\n\n', done), false, /400: Boom/],
    ['an error event', stream('event: error\ndata: {"message":"Boom."}\n\n'), true, /Boom/],
    ['an error in a choice', stream(event({ choices: [coded(502)] }), done), true, /502: Boom/],
    ['the finish reason "error"', stream(delta({ content: 'x' }), finish('error'), done), true, /error/],
    ['a broken chunk', stream('data: {"choices":[{"del\n\n', done), true, /broke off/],
    ['JSON that is no reply', plain(200, { status: 'ok' }), true, /not with a model reply/],
    ['no content', plain(204, ''), true, /not with a model reply/],
    [
      'a page under 200',
      plain(200, '<style>p{}</style><p>Sign&nbsp;in</p><script>x</script>'),
      true,
      /: Sign in$/,
    ],
    ['a moved server', plain(301, '', { location: '/v2' }), false, /redirects to \/v2/],
  ])('of %s', async (_, answer, transient, message) => {
    const model = await modelThat(answer);
    expect(await model.failure()).toMatchObject({ transient, message: expect.stringMatching(message) });
    expect(model.requests).toHaveLength(1);
  });

  test('at a base URL with no path points to the missing /v1', async () => {
    const { url } = await modelThat(plain(404, boom));
    expect((await portAt(new URL(url).origin).failure()).message).toMatch(/404: Boom.*ends in \/v1/s);
  });

  test('keeps what had arrived', async () => {
    const model = await modelThat(stream(delta({ reasoning: 'Hm.' }), delta({ content: 'Par' })));
    expect(await model.failure()).toMatchObject({
      transient: true,
      partial: { text: 'Par', reasoning: { text: 'Hm.' } },
    });
  });

  test('to connect names the address', async () => {
    const model = await modelThat((response) => response.destroy());
    expect(await model.failure()).toMatchObject({
      transient: true,
      message: expect.stringContaining(model.url),
    });
  });

  test('never holds the key, or a part of it where the message is cut', async () => {
    const model = await modelThat(plain(401, `${'x'.repeat(1990)}${key} and ${key}`));
    expect((await model.failure()).message).not.toContain(key.slice(0, 6));
  });
});

describe('Retry-After', () => {
  const after = (value: string) => modelThat(plain(503, boom, { 'retry-after': value }));

  test('is read as seconds or as a date', async () => {
    expect(await (await after('60')).failure()).toMatchObject({ transient: true, retryAfter: 60 });
    expect(await (await after('soon')).failure()).toMatchObject({ transient: true, retryAfter: 0 });
    const dated = await after(new Date(Date.now() + 50_000).toUTCString());
    expect((await dated.failure()).retryAfter).toBeGreaterThan(10);
  });

  test('of over a minute fails, and says when to resume', async () => {
    expect(await (await after('61')).failure()).toMatchObject({
      transient: false,
      message: expect.stringMatching(/Boom.*Resume the run after .* GMT/s),
    });
  });
});

describe('adapting', () => {
  const capped = { settings: { ...settings, max_tokens: 50 } };
  const structured = { outputSchema: { name: 'Итог 1', schema: { type: 'object' } } };
  const refusing = (complaint: (body: any) => unknown, status = 400) =>
    modelThat((response, request) => {
      const body = complaint(request.body);
      return (body ? plain(status, body) : says('Fine.'))(response, request);
    });

  test('changes one refused parameter after another, notes each once, and remembers', async () => {
    const model = await refusing((body) => {
      const name = ['max_tokens', 'temperature', 'stream_options'].find((known) => known in body);
      return name && { error: { message: `Unsupported: ${name}` } };
    });
    expect((await model.ask(capped)).notes).toHaveLength(3);
    expect((await model.ask(capped)).notes).toBeUndefined();
    expect(model.requests).toHaveLength(5);
    expect(Object.keys(model.requests[4]!.body)).toEqual([
      'model',
      'messages',
      'stream',
      'max_completion_tokens',
    ]);
  });

  test('is not misled by a body that echoes the whole request', async () => {
    const model = await refusing(
      (input) => input.stream_options && { detail: [{ loc: ['body', 'stream_options'], input }] },
      422,
    );
    await model.ask(capped);
    expect(model.requests[1]!.body).toMatchObject({ temperature: 0.7, max_tokens: 50 });
  });

  test('finds a parameter anywhere in the body', async () => {
    const model = await refusing(
      (body) =>
        'temperature' in body && {
          error: { message: 'Upstream failed.', metadata: { raw: 'bad temperature' } },
        },
    );
    expect((await model.ask()).text).toBe('Fine.');
  });

  test('leaves alone a parameter that was not sent', async () => {
    const model = await refusing(() => ({ error: 'Lower max_tokens, or mend the schema.' }));
    await model.failure();
    expect(model.requests).toHaveLength(1);
  });

  test('remembers nothing if it did not help', async () => {
    const model = await refusing(() => ({ error: 'The prompt and max_tokens pass the window.' }));
    expect((await model.failure(capped)).transient).toBe(false);
    expect(model.remembered).toEqual([]);
  });

  test('steps response_format down', async () => {
    const model = await refusing((body) => body.response_format && { error: 'No response_format here.' });
    await model.ask(structured);
    await model.ask(structured);
    const formats = model.requests.map(({ body }) => body.response_format?.type);
    expect(formats).toEqual(['json_schema', 'json_object', undefined, undefined]);
    expect(model.requests[0]!.body.response_format.json_schema.name).toMatch(/^[\w-]+$/);
  });

  test.each([
    [1.5, 'Invalid temperature.'],
    [0, 'temperature must be greater than 0'],
  ])(
    'to a temperature of %d that is out of range holds for that request alone',
    async (temperature, error) => {
      const model = await refusing((body) => body.temperature === temperature && { error });
      const { notes } = await model.ask({ settings: { ...settings, temperature } });
      expect(notes).toMatchObject([{ code: 'value-dropped', params: { value: temperature } }]);
      await model.ask();
      expect(model.requests.map(({ body }) => body.temperature)).toEqual([temperature, undefined, 0.7]);
    },
  );

  test('to a max_tokens that is too large does not rename the limit for good', async () => {
    const model = await refusing(
      (body) => body.max_tokens && { error: 'The valid range of max_tokens is [1, 8]' },
    );
    await model.ask(capped);
    expect(model.remembered).toEqual([]);
  });

  test('to a list that is refused as a schema skips json_object, which cannot give one', async () => {
    const error = { message: "Invalid schema for response_format 'list'.", param: 'response_format' };
    const model = await refusing((body) => body.response_format && { error });
    await model.ask({ outputSchema: { name: 'list', schema: { type: 'array' } } });
    expect(model.requests.map(({ body }) => body.response_format?.type)).toEqual(['json_schema', undefined]);
    expect(model.remembered).toEqual([]);
  });

  test('asks for a strict schema only where it can be one, and gives up strictness before the schema', async () => {
    const closed = (a: object) => ({
      type: 'object',
      properties: { a },
      required: ['a'],
      additionalProperties: false,
    });
    const model = await refusing(
      (body) => body.response_format.json_schema.strict && { error: 'Unknown field: strict' },
    );
    const schemas = [
      closed({ type: 'array', items: closed({ type: ['string', 'null'] }) }),
      closed({ type: 'object' }),
      closed({ type: 'number', minimum: 0 }),
      { ...closed({ type: 'string' }), required: [] },
    ];
    for (const schema of schemas as any[]) await model.ask({ outputSchema: { name: 'a', schema } });
    const sent = model.requests.map(({ body }) => body.response_format.json_schema.strict ?? false);
    expect(sent).toEqual([true, false, false, false, false]);
  });

  test('leaves out an effort that the model has no use for, and says so', async () => {
    const model = await refusing(
      (body) => body.reasoning_effort && { error: '"m" does not support thinking' },
    );
    expect((await model.ask({ reasoningEffort: 'high' })).notes).toMatchObject([{ code: 'value-dropped' }]);
    expect(model.requests.map(({ body }) => body.reasoning_effort)).toEqual(['high', undefined]);
  });

  test('to a refused schema holds for that request alone', async () => {
    const model = await refusing(
      (body) => body.response_format.json_schema && { error: 'Failed to parse grammar.' },
    );
    expect((await model.ask(structured)).notes).toMatchObject([{ code: 'schema-not-enforced' }]);
    expect(model.remembered).toEqual([]);
  });
});
