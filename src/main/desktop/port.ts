import { RPCHandler } from '@orpc/server/message-port';
import type { App } from '../app/app.ts';
import { router } from '../app/router.ts';

const handler = new RPCHandler(router);

/** Answers the router's calls on a port, Electron's or Node's, until it closes. */
export function servePort(app: App, port: Parameters<typeof handler.upgrade>[0] & { start(): void }): void {
  handler.upgrade(port, { context: { app } });
  port.start();
}
