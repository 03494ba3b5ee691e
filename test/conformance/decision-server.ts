import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** A decision provider on loopback. It gives the replies in turn, the last one repeating; `status` makes one an error. */
export async function startDecisionServer(replies: { status?: number }[]) {
  const asked: object[] = [];
  const server = createServer(async (request, response) => {
    const { authorization = null, 'api-key': apiKey = null } = request.headers;
    const body = await json(request).catch(() => null);
    const reply = replies[Math.min(asked.length, replies.length - 1)]!;
    asked.push({ path: request.url, authorization, 'api-key': apiKey, body });
    response
      .writeHead(reply.status ?? 200, { 'content-type': 'application/json' })
      .end(JSON.stringify(reply));
  });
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
