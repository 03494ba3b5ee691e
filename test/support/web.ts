import { onTestFinished } from 'vitest';
import type { App } from '../../src/main/app/app.ts';
import { serveWeb } from '../../src/main/web/index.ts';

/** Serves an app on loopback until the test ends. */
export async function testHost(app: App) {
  const host = await serveWeb(app);
  onTestFinished(() => host.close());
  const url = new URL(host.url);
  return { origin: url.origin, port: Number(url.port), token: url.searchParams.get('token')! };
}
