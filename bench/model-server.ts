import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { prose } from './prose.ts';

export interface ModelServer extends Disposable {
  env: Record<string, string>;
  /** The body of every chat request since the last call. */
  takeRequests(): Buffer[];
}

const replyLength = 1000;
const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };

function reply(response: ServerResponse, content: string, isStreamed: boolean): void {
  const message = { role: 'assistant', content };
  const choice = { index: 0, finish_reason: 'stop', ...(isStreamed ? { delta: message } : { message }) };
  const json = JSON.stringify({ id: 'bench', created: 0, model: 'bench', choices: [choice], usage });
  response.setHeader('content-type', isStreamed ? 'text/event-stream' : 'application/json');
  response.end(isStreamed ? `data: ${json}\n\ndata: [DONE]\n\n` : json);
}

/** An OpenAI-compatible server on loopback. It answers at once. */
export async function startModelServer(): Promise<ModelServer> {
  const requests: Buffer[] = [];
  let replies = 0;
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!request.url?.endsWith('/chat/completions')) return void response.writeHead(404).end();
    // The body is searched as bytes, since the time that it takes to decode would be added to every contender's.
    const body = Buffer.concat((await request.toArray()) as Buffer[]);
    requests.push(body);
    reply(response, prose(`reply ${replies++}`, replyLength), body.lastIndexOf('"stream":true') >= 0);
  }
  const server = createServer((request, response) => void answer(request, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    env: {
      OPENAI_BASE_URL: `http://127.0.0.1:${port}/v1`,
      OPENAI_MODEL: 'bench',
      OPENAI_API_KEY: 'bench-key',
    },
    takeRequests: () => requests.splice(0),
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
