import { expect, test } from 'vitest';
import { requestBody } from '../../../src/main/adapters/model/request-body.ts';
import type { ModelRequest } from '../../../src/main/engine/ports/model.ts';
import { plain } from '../../support/raw-server.ts';
import { modelThat, settings } from './ask.ts';

test.each<[number, object, boolean]>([
  [400, { code: 'context_length_exceeded', message: 'No.' }, true],
  [400, { type: 'exceed_context_size_error', message: 'No.' }, true],
  [400, { message: 'prompt is too long: 210000 tokens > 200000 maximum' }, true],
  [400, { message: "'max_tokens' is too large: this model's maximum context length is 4096 tokens" }, true],
  [400, { message: 'The input token count (9) exceeds the maximum number of tokens allowed (8).' }, true],
  [500, { message: 'Context size has been exceeded.' }, true],
  [413, { message: 'No.' }, true],
  [429, { message: 'Request too large for this minute.' }, false],
  [400, { message: 'No such model.' }, false],
])('%i %j says that the prompt is too long: %s', async (status, error, tooLong) => {
  const model = await modelThat(plain(status, { error }));
  const failure = await model.failure({ settings: { ...settings, max_tokens: 100 } });
  expect(failure.tooLong).toBe(tooLong);
  expect(model.remembered).toEqual([]);
  expect(failure.transient).toBe(status === 429);
});

const marked = (model: string, role: 'user' | 'system' = 'user'): ModelRequest => ({
  settings: { ...settings, model },
  messages: [{ role, content: ['File: ', 'text', '\n\n', 'Step'] }],
  cacheUpTo: { message: 0, piece: 1 },
});

test.each(['user', 'system'] as const)(
  'Claude is asked to cache the shared start of a %s message',
  (role) => {
    expect(
      requestBody(marked('anthropic/claude-sonnet-4.5', role), new Set(), {
        baseUrl: '',
        key: undefined,
        env: {},
      }).messages[0]!.content,
    ).toEqual([
      { type: 'text', text: 'File: text\n\n', cache_control: { type: 'ephemeral' } },
      { type: 'text', text: 'Step' },
    ]);
  },
);

test('other models get plain text, and so does a server that refuses the mark', async () => {
  expect(
    requestBody(marked('gpt-4o'), new Set(), { baseUrl: '', key: undefined, env: {} }).messages[0]!.content,
  ).toBe('File: text\n\nStep');
  const model = await modelThat(plain(400, { error: { message: 'Unknown field: cache_control' } }));
  await model.failure(marked('claude'));
  expect(model.requests.map(({ body }) => typeof body.messages[0].content)).toEqual(['object', 'string']);
});
