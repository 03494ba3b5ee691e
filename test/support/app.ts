import { createRouterClient } from '@orpc/server';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openApp, type App, type AppOptions } from '../../src/main/app/app.ts';

/** A folder that holds the given files and is removed when the test ends. A concurrent test passes its own hook. */
export function tempFolder(
  files: Record<string, string | Uint8Array> = {},
  onFinished = onTestFinished,
): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'reprise-test-')));
  onFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** An app on an empty library, closed when the test ends. Pass the `home` of another to share its library. */
export function testApp({ home = tempFolder(), env = {} }: AppOptions = {}): App {
  const app = openApp({ home, env: { ...process.env, ...env } });
  onTestFinished(() => app.close());
  return app;
}

/** Calls the app's procedures as the window does, without a transport. */
export async function clientOf(app: App) {
  const { router } = await import('../../src/main/app/router.ts');
  return createRouterClient(router, { context: { app } });
}
