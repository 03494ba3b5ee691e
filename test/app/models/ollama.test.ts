import { join } from 'node:path';
import { expect, test } from 'vitest';
import { portAt } from '../../adapters/model/ask.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { repriseInProcess } from '../../support/cli.ts';
import {
  done,
  event,
  plain,
  rawServer,
  routes,
  stream,
  usage,
  type RawAnswer,
} from '../../support/raw-server.ts';

const window = 4096;

/** Drops the oldest messages, and then cuts to half the window, as Ollama does. */
function countedOf(messages: { content: string }[], charactersPerToken: number): number {
  const tokens = Math.ceil(messages.map(({ content }) => content).join('').length / charactersPerToken);
  if (tokens < window) return tokens;
  return messages.length > 1 ? countedOf(messages.slice(1), charactersPerToken) : window / 2 + 2;
}

async function standIn({ charactersPerToken = 2.8, loadsOnRequest = true, tellsWindow = true } = {}) {
  let isLoaded = false;
  const chat: RawAnswer = (response, request) => {
    isLoaded = true;
    const chunk = event({
      system_fingerprint: 'fp_ollama',
      choices: [{ delta: { content: 'Да.' }, finish_reason: 'stop' }],
    });
    return stream(
      chunk,
      usage(countedOf(request.body.messages, charactersPerToken), 50),
      done,
    )(response, request);
  };
  const server = await rawServer(
    routes({
      '/v1/models': plain(200, { data: [{ id: 'm:latest' }] }),
      '/v1/chat/completions': chat,
      '/api/ps': (response, request) =>
        plain(200, { models: isLoaded && tellsWindow ? [{ name: 'm:latest', context_length: window }] : [] })(
          response,
          request,
        ),
      '/api/generate': (response, request) => {
        isLoaded = loadsOnRequest;
        return plain(isLoaded ? 200 : 500, {})(response, request);
      },
    }),
  );
  return {
    ...server,
    ...portAt(server.url),
    chats: () => server.requests.filter(({ body }) => body?.messages).length,
  };
}

const russian = (length: number) => ''.padEnd(length, 'Арендатор вносит плату. ');
const user = (length: number) => ({ role: 'user' as const, content: [russian(length)] });

test.each([
  [14_285, 2.8],
  [5000, 1.1],
])('a prompt of %d characters, at %d to a token, fails as too long', async (length, charactersPerToken) => {
  const ollama = await standIn({ charactersPerToken });
  expect(await ollama.failure({ messages: [user(length)] })).toMatchObject({
    code: 'prompt-cut',
    tooLong: true,
  });
});

test('a conversation whose task was dropped fails too', async () => {
  const ollama = await standIn();
  const messages = [user(4000), { role: 'assistant' as const, content: ['Так.'] }, user(9000)];
  expect((await ollama.failure({ messages })).code).toBe('prompt-cut');
});

test('a prompt that fits stands, also one whose count only looks cut', async () => {
  const ollama = await standIn({ charactersPerToken: 2 });
  expect((await ollama.ask({ messages: [user(6000)] })).notes).toBeUndefined();
  expect(ollama.chats()).toBe(1);
  expect((await ollama.ask({ messages: [user(window + 4)] })).text).toBe('Да.');
  expect((await ollama.ask({ messages: [user(2 * window - 80)] })).notes).toMatchObject([
    { code: 'window-overrun' },
  ]);
});

test('a cut is found even where Ollama does not tell its window', async () => {
  const ollama = await standIn({ tellsWindow: false });
  expect((await ollama.ask({ messages: [user(500)] })).text).toBe('Да.');
  expect(ollama.chats()).toBe(1);
  expect((await ollama.ask({ messages: [user(9000)] })).notes).toBeUndefined();
  const conversation = [user(4000), { role: 'assistant' as const, content: ['Так.'] }, user(9000)];
  for (const messages of [[user(14_285)], conversation])
    expect(await ollama.failure({ messages })).toMatchObject({
      code: 'prompt-cut-unmeasured',
      tooLong: true,
    });
});

function commandAt(url: string) {
  const steps = [{ number: 1, title: 'Ask', aim: 'Answer.' }];
  const folder = tempFolder({ 'chain.json': JSON.stringify({ steps }), 'lease.txt': russian(30_000) });
  const options = { home: tempFolder(), env: { OPENAI_BASE_URL: url, OPENAI_MODEL: 'm' } };
  const given = [
    join(folder, 'chain.json'),
    '--input',
    'Кто платит?',
    '--file',
    join(folder, 'lease.txt'),
    '--json',
  ];
  return (command: string, ...flags: string[]) => repriseInProcess([command, ...given, ...flags], options);
}

test('preflight has the model loaded to learn its window, and the file is then read in parts', async () => {
  const ollama = await standIn();
  const cli = commandAt(ollama.url);
  expect((await cli('preflight')).json().findings).toMatchObject([{ code: 'prompt-too-large' }]);
  expect(ollama.chats()).toBe(0);
  expect((await cli('run', '--reading', 'parts')).code).toBe(0);
});

test('if it does not load, preflight warns and the run fails', async () => {
  const cli = commandAt((await standIn({ loadsOnRequest: false })).url);
  expect((await cli('preflight')).json().findings).toMatchObject([{ code: 'ollama-window-unknown' }]);
  const { code, stdout } = await cli('run');
  expect([code, stdout]).toEqual([1, expect.stringContaining('OLLAMA_CONTEXT_LENGTH')]);
});

test('the connection test tells the window of a model that it loaded', async () => {
  const { url } = await standIn();
  const trial = await (await clientOf(testApp())).models.test({ baseUrl: url, model: 'm' });
  expect(trial).toMatchObject({ ok: true, model: { window } });
});
