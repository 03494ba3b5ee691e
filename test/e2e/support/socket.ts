import type { Page, WebSocketRoute } from '@playwright/test';

/** Stands between the page and its server, to play a slow or a broken connection. Each fault gives the function that ends it. */
export async function interceptSocket(page: Page) {
  let current: WebSocketRoute | undefined;
  let isDown = false;
  let held = Promise.resolve();
  await page.routeWebSocket(/\/rpc/, (socket) => {
    if (isDown) return socket.close();
    current = socket;
    socket.connectToServer().onMessage((message) => held.then(() => socket.send(message)));
    return undefined;
  });
  await page.reload();
  return {
    holdAnswers() {
      const { promise, resolve } = Promise.withResolvers<void>();
      held = promise;
      return () => resolve();
    },
    async drop() {
      isDown = true;
      await current?.close();
      return () => void (isDown = false);
    },
  };
}
