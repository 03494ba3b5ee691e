import * as fc from 'fast-check';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { createFrameReader } from '../../../src/main/adapters/model/frames.ts';
import { createLiveView, splitThinking } from '../../../src/main/adapters/model/reasoning.ts';
import {
  delta,
  done,
  event,
  finish,
  openStream,
  plain,
  says,
  stream,
  usage,
} from '../../support/raw-server.ts';
import { key, modelThat, settings } from './ask.ts';

const paris = delta({ content: 'Paris.' });

describe('a stream', () => {
  test.each([
    ['a finish reason alone', [paris, finish()]],
    ['[DONE] alone', [paris, done]],
    ['[DONE] with no line end', [paris, 'data: [DONE]']],
    ['no space after the colon', [paris.replace('data: ', 'data:'), 'data:[DONE]\n\n']],
    ['no blank lines', [paris.trim(), '\n', finish().trim()]],
    ['one event on two lines', ['data: {"choices":\ndata: [{"delta":{"content":"Paris."}}]}\n\n', done]],
    ['keep-alives', [': hi\n\n', 'event: ping\ndata: alive\n\n', 'data:\n\n', 'id: 1\n', paris, done]],
    ['a null error', [event({ error: null, choices: [{ delta: { content: 'Paris.' } }] }), done]],
    ['a byte order mark', ['\uFEFF', paris, done]],
  ])('is whole with %s', async (_, frames) => {
    const model = await modelThat(stream(...frames));
    expect(await model.ask()).toMatchObject({ text: 'Paris.', usage: null });
  });

  test('gives the same frames wherever its bytes are cut', async () => {
    const bytes = Buffer.from((delta({ content: 'Париж 🗼' }) + finish() + done).replaceAll('\n', '\r\n'));
    const whole = createFrameReader()(bytes);
    expect(whole).toHaveLength(3);
    await fc.assert(
      fc.property(fc.uniqueArray(fc.nat(bytes.length)), (cuts) => {
        const read = createFrameReader();
        const ends = [...cuts.sort((a, b) => a - b), bytes.length];
        expect(ends.flatMap((end, index) => read(bytes.subarray(ends[index - 1] ?? 0, end)))).toEqual(whole);
      }),
    );
  });

  test('stands when the connection breaks after the finish reason', async () => {
    const model = await modelThat((response) =>
      openStream(response).write(paris + finish(), () => response.destroy()),
    );
    expect((await model.ask()).text).toBe('Paris.');
  });

  test.each([
    ['[DONE]', done],
    ['its finish reason', ''],
  ])('is not waited on for ever after %s', async (_, last) => {
    const model = await modelThat((response) => openStream(response).write(paris + finish() + last));
    expect((await model.ask()).text).toBe('Paris.');
  });

  test('is closed as cut off when the server ignores max_tokens', async () => {
    const model = await modelThat((response) => openStream(response).write(paris.repeat(50)));
    const closed = once(model.server, 'connection').then(([socket]) => once(socket, 'close'));
    const reply = await model.ask({ settings: { ...settings, max_tokens: 5 } });
    expect(reply).toMatchObject({ finishReason: 'length', text: 'Paris.'.repeat(17) });
    await closed;
  });

  test('ends with the reason of a cancel while it is stalled', async () => {
    const cancel = new AbortController();
    const model = await modelThat((response) => openStream(response).write(paris));
    const asking = model.ask({}, cancel.signal);
    await expect.poll(() => model.shown('text')).toBe('Paris.');
    cancel.abort(new Error('stop'));
    await expect(asking).rejects.toThrow('stop');
  });

  test('leaves its connection for the next request', async () => {
    const model = await modelThat(says('Paris.'));
    let connections = 0;
    model.server.on('connection', () => connections++);
    for (let count = 0; count < 10; count++) await model.ask();
    expect(connections).toBeLessThanOrEqual(2);
  });
});

describe('usage', () => {
  test('is the last that was seen, with its cached and reasoning parts', async () => {
    const details = {
      prompt_tokens_details: { cached_tokens: 60 },
      completion_tokens_details: { reasoning_tokens: 7 },
    };
    const model = await modelThat(
      stream(paris, usage(100, 1), finish(), usage(100, 9, { ...details, cost: 0.5 }), done),
    );
    expect((await model.ask()).usage).toEqual({
      prompt: 100,
      completion: 9,
      cached: 60,
      reasoning: 7,
      cost: 0.5,
    });
  });

  test('takes in reasoning that the server counts apart from the completion', async () => {
    const apart = { total_tokens: 139, completion_tokens_details: { reasoning_tokens: 30 } };
    const model = await modelThat(stream(paris, usage(100, 9, apart), done));
    expect((await model.ask()).usage).toMatchObject({ completion: 39, reasoning: 30 });
  });

  test('is unknown when the server reports zeros', async () => {
    const model = await modelThat(stream(paris, usage(0, 0), done));
    expect((await model.ask()).usage).toBeNull();
  });

  test.each([
    [8000, 999, ['prompt-truncated']],
    [8000, 1000, undefined],
    [4000, 1, undefined],
  ])('of %i characters as %i tokens gives the notes %j', async (characters, tokens, codes) => {
    const model = await modelThat(stream(paris, usage(tokens, 2), done));
    const { notes } = await model.ask({ messages: [{ role: 'user', content: ['x'.repeat(characters)] }] });
    expect(notes?.map(({ code }) => code)).toEqual(codes);
  });
});

describe('reasoning', () => {
  test.each([
    ['\n <think>\nHm.\n</think>\n\nParis.\n', 'Paris.\n', 'Hm.'],
    ['<think>Never closed', '', 'Never closed'],
    ['<think></think>Use </think> last.', 'Use </think> last.', ''],
    ['Hm.\r\n</think>\r\n\r\nParis.', 'Paris.', 'Hm.'],
    ['End with </think> always.', 'End with </think> always.', ''],
    ['Like so:\n<think>\nx\n</think>\nDone.', 'Like so:\n<think>\nx\n</think>\nDone.', ''],
    ['  Paris. ', '  Paris. ', ''],
  ])('of %j', (content, text, thinking) => expect(splitThinking(content)).toEqual({ text, thinking }));

  test('is kept once, under its name, from a reply that was not streamed', async () => {
    const model = await modelThat(
      plain(200, { choices: [{ message: { content: 'Paris.', reasoning: 'Hm.' } }] }),
    );
    expect(await model.ask()).toMatchObject({
      text: 'Paris.',
      reasoning: { text: 'Hm.', field: 'reasoning' },
    });
  });

  test('and the key stay out of the live text, however the reply is cut', async () => {
    const content = ` <think>The key is ${key}.</think>\n\nIt is ${key}, says`;
    await fc.assert(
      fc.property(fc.uniqueArray(fc.nat(content.length)), (cuts) => {
        const shown = { text: '', reasoning: '' };
        const show = createLiveView([key], ({ text = '', reasoning = '' }) => {
          shown.text += text;
          shown.reasoning += reasoning;
        });
        const ends = [...cuts.sort((a, b) => a - b), content.length];
        ends.forEach((end, index) => show(content.slice(ends[index - 1] ?? 0, end), ''));
        show('', '', true);
        expect(shown).toEqual({ text: 'It is [key hidden], says', reasoning: 'The key is [key hidden].' });
      }),
    );
  });
});

test('an echoed key is masked in every part of a reply', async () => {
  const [head, tail] = [key.slice(0, 9), key.slice(9)];
  const part = (text: string) =>
    delta({
      content: text,
      reasoning_content: text,
      tool_calls: [{ index: 0, function: { arguments: text } }],
    });
  const model = await modelThat(stream(delta({ content: '<think>a</think>' }), part(head), part(tail), done));
  const reply = await model.ask();
  expect(reply.text).toBe('[key hidden]');
  expect(JSON.stringify(reply)).not.toContain(key);
});

describe('function calls', () => {
  test('are joined by index', async () => {
    const call = (index: number, fields: object, id?: string) =>
      delta({ tool_calls: [{ index, id, function: fields }] });
    const model = await modelThat(
      stream(
        call(1, { name: 'b', arguments: '{' }),
        call(0, { name: 'a', arguments: '{"x"' }, 'first'),
        call(1, { arguments: '}' }),
        call(0, { arguments: ':1}' }),
        finish('tool_calls'),
      ),
    );
    expect((await model.ask()).functionCalls).toEqual([
      { id: 'first', name: 'a', arguments: '{"x":1}' },
      { id: 'call_1', name: 'b', arguments: '{}' },
    ]);
  });

  test('go back with their reasoning, which no other turn carries', async () => {
    const model = await modelThat(says('Done.'));
    const reasoning = { text: 'Hm.', field: 'reasoning_content' } as const;
    await model.ask({
      functions: [{ name: 'a', description: 'A.', parameters: {} }],
      messages: [
        { role: 'assistant', content: ['Earlier.'], reasoning },
        {
          role: 'assistant',
          content: [],
          reasoning,
          functionCalls: [{ id: '1', name: 'a', arguments: '{}' }],
        },
        { role: 'tool', content: ['4'], callId: '1' },
      ],
    });
    expect(model.requests[0]!.body.tools[0].function.name).toBe('a');
    expect(model.requests[0]!.body.messages).toEqual([
      { role: 'assistant', content: 'Earlier.' },
      {
        role: 'assistant',
        content: null,
        reasoning_content: 'Hm.',
        tool_calls: [{ id: '1', type: 'function', function: { name: 'a', arguments: '{}' } }],
      },
      { role: 'tool', content: '4', tool_call_id: '1' },
    ]);
  });
});

test("a system message's picture goes with the user's turn", async () => {
  const model = await modelThat(says('A cat.'));
  const url = 'data:image/png;base64,AAAA';
  await model.ask({
    messages: [
      { role: 'system', content: ['See ', { name: 'cat.png', url }, 'this.'] },
      { role: 'user', content: ['What ', 'is it?'] },
    ],
  });
  expect(model.requests[0]!.body.messages).toEqual([
    { role: 'system', content: 'See this.' },
    {
      role: 'user',
      content: [
        { type: 'image_url', image_url: { url } },
        { type: 'text', text: 'What is it?' },
      ],
    },
  ]);
});
