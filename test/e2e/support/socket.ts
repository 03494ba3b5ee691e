import type { Page, WebSocketRoute } from '@playwright/test';

/** Stands between the page and its server, to play a slow or a broken connection. Each fault gives the function that ends it. */
export async function interceptSocket(page: Page) {
  let current: WebSocketRoute | undefined;
  let isDown = false;
  let held = Promise.resolve();
  let unanswered: { procedure: string; onAsked: () => void } | undefined;
  await page.routeWebSocket(/\/rpc/, (socket) => {
    if (isDown) return socket.close();
    current = socket;
    const server = socket.connectToServer();
    server.onMessage((message) => held.then(() => socket.send(message)));
    socket.onMessage((message) =>
      unanswered && message.includes(unanswered.procedure) ? unanswered.onAsked() : server.send(message),
    );
    return undefined;
  });
  await page.reload();
  return {
    holdAnswers() {
      const { promise, resolve } = Promise.withResolvers<void>();
      held = promise;
      return () => resolve();
    },
    /** Keeps the calls of one procedure from the server. */
    withhold(procedure: string) {
      const { promise, resolve } = Promise.withResolvers<void>();
      unanswered = { procedure, onAsked: resolve };
      return { asked: promise, end: () => void (unanswered = undefined) };
    },
    async drop() {
      isDown = true;
      await current?.close();
      return () => void (isDown = false);
    },
  };
}
