import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** A decision provider on loopback. It gives the replies in turn, the last one repeating; `status` makes one an error. */
export async function startDecisionServer(replies: { status?: number }[]) {
  const asked: object[] = [];
  async function answer(request: IncomingMessage, response: ServerResponse) {
    const { authorization = null, 'api-key': apiKey = null } = request.headers;
    const body = await json(request).catch(() => null);
    const reply = replies[Math.min(asked.length, replies.length - 1)]!;
    asked.push({ path: request.url, authorization, 'api-key': apiKey, body });
    response
      .writeHead(reply.status ?? 200, { 'content-type': 'application/json' })
      .end(JSON.stringify(reply));
  }
  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    asked,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
