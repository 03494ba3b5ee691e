// The same interface and router as the desktop window, in a browser.
import { getRequestListener } from '@hono/node-server';
import { RPCHandler } from '@orpc/server/ws';
import { once } from 'node:events';
import { createServer, STATUS_CODES, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import type { App } from '../app/app.ts';
import { router } from '../app/router.ts';
import { messageOf, RepriseError } from '../messages/errors/index.ts';
import { createSecret, isOwnSite, type Secret } from './gate.ts';
import { createRoutes } from './routes.ts';

/** A browser uploads an attachment as one message, and the largest that Reprise reads is 500 MB. */
const largestMessage = 600 * 2 ** 20;

export interface WebHost {
  /** Holds the token. */
  url: string;
  close(): Promise<void>;
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    throw new RepriseError('port-unavailable', {
      port,
      reason: (error as NodeJS.ErrnoException).code ?? messageOf(error),
    });
  }
}

function refusalOf(request: IncomingMessage, token: Secret, port: number): number | undefined {
  if (!isOwnSite(request.headers, port)) return 403;
  const url = URL.parse(request.url ?? '', 'http://127.0.0.1');
  if (!token.matches(url?.searchParams.get('token'))) return 401;
  return url?.pathname === '/rpc' ? undefined : 404;
}

export async function serveWeb(app: App, options: { port?: number } = {}): Promise<WebHost> {
  const server = createServer();
  const port = await listen(server, options.port ?? 0);
  const token = createSecret();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: largestMessage });
  const rpc = new RPCHandler(router);
  const answer = getRequestListener(createRoutes(app, token, port).fetch, { overrideGlobalObjects: false });

  server.on('request', (request, response) => void answer(request, response));
  server.on('upgrade', (request, stream, head) => {
    const refusal = refusalOf(request, token, port);
    if (refusal) {
      stream.on('error', () => stream.destroy());
      stream.end(`HTTP/1.1 ${refusal} ${STATUS_CODES[refusal]}\r\nconnection: close\r\n\r\n`);
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', () => socket.terminate());
      void rpc.upgrade(socket, { context: { app } });
    });
  });

  return {
    url: `http://127.0.0.1:${port}/?token=${token.value}`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
