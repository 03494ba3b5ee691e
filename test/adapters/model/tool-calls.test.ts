// Stand-ins for the ways in which servers give function calls, and want them back.
import { describe, expect, test } from 'vitest';
import type { ChatMessage, ModelReply } from '../../../src/main/log/chat.ts';
import {
  delta,
  done,
  event,
  finish,
  plain,
  routes,
  says,
  stream,
  type RawAnswer,
} from '../../support/raw-server.ts';
import { modelThat, settings } from './ask.ts';

const functions = [{ name: 'look', description: 'Looks.', parameters: { type: 'object' } }];
const opening: ChatMessage = { role: 'user', content: ['Hello'] };
const part = (id: string, written: string, rest = {}) =>
  delta({ tool_calls: [{ index: 0, id, function: { name: 'look', arguments: written }, ...rest }] });
const after = ({ text, functionCalls = [], reasoning }: ModelReply): ChatMessage[] => [
  { role: 'assistant', content: [text], functionCalls, reasoning },
  ...functionCalls.map(({ id }): ChatMessage => ({ role: 'tool', callId: id, content: ['Seen.'] })),
];

async function secondTurn(...frames: string[]) {
  const model = await modelThat(stream(...frames, finish('tool_calls'), done));
  await model.ask({ functions, messages: [opening, ...after(await model.ask({ functions }))] });
  return model.requests[1]!.body.messages[1];
}

test.each([
  ['ids', 'a', 'b'],
  ['no ids', '', ''],
])(
  'parallel calls with one index and %s stay apart, and a signature stays with its call',
  async (_, first, second) => {
    const extra_content = { google: { thought_signature: 'c2ln' } };
    const { tool_calls } = await secondTurn(
      part(first, '{"n":1}', { extra_content }),
      part(second, '{"n":2}'),
    );
    expect(tool_calls).toEqual([
      {
        id: first || 'call_0',
        type: 'function',
        function: { name: 'look', arguments: '{"n":1}' },
        extra_content,
      },
      { id: second || 'call_1', type: 'function', function: { name: 'look', arguments: '{"n":2}' } },
    ]);
  },
);

test('a call whose name comes with each piece is still one call', async () => {
  const { tool_calls } = await secondTurn(part('a', '{"n":'), part('', '{"m":1}'), part('a', '}'));
  expect(tool_calls).toMatchObject([{ function: { arguments: '{"n":{"m":1}}' } }]);
});

test("OpenRouter's blocks of reasoning go back whole", async () => {
  const block = { type: 'reasoning.text', index: 0 };
  const sealed = { type: 'reasoning.encrypted', data: 'c2ln', index: 0 };
  const pieces = [
    { ...block, text: 'Let me ' },
    { ...block, text: 'look.' },
    { ...block, signature: 's' },
    sealed,
  ];
  const turn = await secondTurn(
    ...pieces.map((piece) => delta({ reasoning_details: [piece] })),
    part('a', '{}'),
  );
  expect(turn.reasoning_details).toEqual([{ ...block, text: 'Let me look.', signature: 's' }, sealed]);
});

test('an empty reasoning_content goes back only to a server that sent the field', async () => {
  expect(await secondTurn(delta({ reasoning_content: '' }), part('a', '{}'))).toHaveProperty(
    'reasoning_content',
    '',
  );
  expect(await secondTurn(part('a', '{}'))).not.toHaveProperty('reasoning_content');
});

describe('the Responses API', () => {
  const noTools = plain(400, {
    error: {
      message:
        "Function tools with reasoning_effort are not supported for m. Use /v1/responses or set reasoning_effort to 'none'.",
      param: 'reasoning_effort',
    },
  });
  const noChat = plain(404, { error: { message: 'This model is only supported in v1/responses.' } });
  const events = (...all: { type: string; [key: string]: unknown }[]) =>
    stream(...all.map((one) => `event: ${one.type}\n${event(one)}`));
  const usage = {
    input_tokens: 30,
    output_tokens: 9,
    input_tokens_details: { cached_tokens: 20 },
    output_tokens_details: { reasoning_tokens: 4 },
  };
  const completed = { type: 'response.completed', response: { status: 'completed', usage } };
  const text = { type: 'response.output_text.delta', delta: 'Done.' };
  const only = (answer: RawAnswer) =>
    modelThat(routes({ '/v1/chat/completions': noChat, '/v1/responses': answer }));

  test('carries a tool loop, with its sealed reasoning, for a model that takes no tools in a chat', async () => {
    const items = [
      { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'c2ln' },
      { type: 'function_call', id: 'fc_1', call_id: 'a', name: 'look', arguments: '{}' },
    ];
    const calling = events(...items.map((item) => ({ type: 'response.output_item.done', item })), completed);
    const model = await modelThat(
      routes({
        '/v1/chat/completions': (response, request) =>
          (request.body.tools ? noTools : says('Hi.'))(response, request),
        '/v1/responses': (response, request) =>
          (request.body.input[1] ? events(text, completed) : calling)(response, request),
      }),
    );
    const first = await model.ask({ functions, reasoningEffort: 'high' });
    expect(first.usage).toEqual({ prompt: 30, completion: 9, cached: 20, reasoning: 4, cost: null });
    expect((await model.ask({ functions, messages: [opening, ...after(first)] })).text).toBe('Done.');
    expect((await model.ask()).text).toBe('Hi.');

    expect(model.requests.map(({ url }) => url.split('/').at(-1))).toEqual([
      'completions',
      'responses',
      'responses',
      'completions',
    ]);
    expect(model.requests[1]!.body).toMatchObject({
      store: false,
      reasoning: { effort: 'high' },
      tools: [{ type: 'function', name: 'look', strict: false }],
    });
    expect(model.requests[2]!.body.input).toEqual([
      { role: 'user', content: 'Hello' },
      ...items,
      { type: 'function_call_output', call_id: 'a', output: 'Seen.' },
    ]);
  });

  test('gives way to reasoning_effort none at a gateway that lacks it', async () => {
    const model = await modelThat(
      routes({
        '/v1/chat/completions': (response, request) =>
          (request.body.reasoning_effort === 'none' ? says('Hi.') : noTools)(response, request),
      }),
    );
    expect((await model.ask({ functions })).notes).toMatchObject([{ code: 'reasoning-turned-off' }]);
    expect(model.remembered).toEqual(['reasoning_with_tools']);
  });

  test('that is missing leaves the first refusal as the error, and nothing remembered', async () => {
    const model = await modelThat(routes({ '/v1/chat/completions': noChat }));
    expect((await model.failure()).message).toContain('only supported in v1/responses');
    expect(model.remembered).toEqual([]);
  });

  test('takes pictures, a schema and a cap, and may answer without streaming', async () => {
    const output = [{ type: 'message', content: [{ type: 'output_text', text: '{}' }] }];
    const model = await only(plain(200, { object: 'response', status: 'completed', output, usage }));
    const reply = await model.ask({
      settings: { ...settings, max_tokens: 50 },
      messages: [{ role: 'user', content: ['See:', { name: 'a.png', url: 'data:image/png;base64,AA' }] }],
      outputSchema: { name: 'a', schema: { type: 'object' } },
    });
    expect(reply).toMatchObject({ text: '{}', finishReason: 'stop' });
    expect(model.requests[1]!.body).toMatchObject({
      input: [{ content: [{ type: 'input_text' }, { type: 'input_image' }] }],
      max_output_tokens: 50,
      text: { format: { type: 'json_schema', name: 'a', schema: { type: 'object' } } },
    });
  });

  test('tells a cut reply, a failed one and a broken stream apart', async () => {
    const cut = {
      type: 'response.incomplete',
      response: { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } },
    };
    const failed = {
      type: 'response.failed',
      response: { status: 'failed', error: { message: 'Overloaded.' } },
    };
    expect((await (await only(events(text, cut))).ask()).finishReason).toBe('length');
    expect((await (await only(events(text, failed))).failure()).message).toContain('Overloaded.');
    expect(await (await only(events(text))).failure()).toMatchObject({
      code: 'reply-incomplete',
      transient: true,
    });
  });
});
