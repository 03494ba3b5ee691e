import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface ScriptedRequest {
  /** The text of all messages. */
  text: string;
  body: any;
  authorization: string | undefined;
  /** From 0. */
  index: number;
}

/** Text, an HTTP failure, function calls, or pieces that are streamed one by one as they become available. */
export type ScriptedReply =
  | string
  | { status: number; message?: string; headers?: Record<string, string> }
  | { calls: { name: string; arguments: object }[] }
  | { stream: Iterable<string> | AsyncIterable<string> };

export type Script = (request: ScriptedRequest) => ScriptedReply | Promise<ScriptedReply>;

/** A reply that never comes. */
export const stall = () => new Promise<never>(() => {});

const textOf = (content: any): string =>
  Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '');

function sendJson(response: ServerResponse, status: number, body: object) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

async function sendReply(response: ServerResponse, request: ScriptedRequest, given: ScriptedReply) {
  const reply = typeof given === 'string' ? { stream: [given] } : given;
  if ('headers' in reply) response.setHeaders(new Headers(reply.headers));
  if ('status' in reply)
    return sendJson(response, reply.status, { error: { message: reply.message ?? 'scripted failure' } });

  const send = (chunk: object) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if ('calls' in reply) {
    const tool_calls = reply.calls.map((call, index) => ({
      index,
      id: `call_${request.index}_${index}`,
      function: { name: call.name, arguments: JSON.stringify(call.arguments) },
    }));
    send({ choices: [{ delta: { tool_calls }, finish_reason: 'tool_calls' }] });
  } else {
    for await (const content of reply.stream) send({ choices: [{ delta: { content } }] });
    send({ choices: [{ delta: {}, finish_reason: 'stop' }] });
  }
  send({ choices: [], usage: { prompt_tokens: Math.ceil(request.text.length / 4), completion_tokens: 10 } });
  response.end('data: [DONE]\n\n');
}

/** An OpenAI-compatible server on loopback. `script` can be replaced while it runs. */
export async function startScriptedModel(script: Script = () => 'A scripted reply.', name = 'scripted') {
  const server = createServer((incoming, response) => {
    async function answer() {
      if (incoming.url === '/v1/models') return sendJson(response, 200, { data: [{ id: name }] });
      if (incoming.url !== '/v1/chat/completions')
        return sendJson(response, 404, { error: { message: 'not found' } });
      const body: any = await json(incoming);
      const request = {
        body,
        authorization: incoming.headers.authorization,
        index: model.requests.length,
        text: body.messages.map((message: any) => textOf(message.content)).join('\n'),
      };
      model.requests.push(request);
      model.active++;
      response.on('close', () => model.active--);
      await sendReply(response, request, await model.script(request));
    }
    answer().catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const model = {
    url,
    script,
    requests: [] as ScriptedRequest[],
    /** How many requests are neither answered nor given up. */
    active: 0,
    /** Points Reprise at this server. */
    env: { OPENAI_BASE_URL: url, OPENAI_MODEL: name, OPENAI_API_KEY: 'sk-scripted-0123456789' },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return model;
}

export type ScriptedModel = Awaited<ReturnType<typeof startScriptedModel>>;
