// Starts the app that electron-builder left in dist/, and fails unless its page shows a chain from its library.
// The fuses shut out Node's inspector, so this looks in through Chromium's own.
import { spawn } from 'node:child_process';
import { globSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright';

const [program] = globSync([
  'dist/*.AppImage',
  'dist/mac*/Reprise.app/Contents/MacOS/Reprise',
  'dist/win-unpacked/Reprise.exe',
]);
if (!program) throw new Error('There is no packaged app in dist/. Run "npx electron-builder" first.');

const home = mkdtempSync(join(tmpdir(), 'reprise-packaged-'));
const chain = join(home, 'Opened at launch.json');
writeFileSync(chain, JSON.stringify({ steps: [{ number: 1, title: 'Read', aim: 'Read the task.' }] }));

const app = spawn(program, ['--remote-debugging-port=0', chain], {
  env: { ...process.env, REPRISE_HOME: home },
  stdio: ['ignore', 'inherit', 'pipe'],
  timeout: 120_000,
});

async function debuggerAddress(): Promise<string> {
  for await (const line of createInterface(app.stderr)) {
    console.error(line);
    const address = /ws:\/\/\S+/.exec(line)?.[0];
    if (address) return address;
  }
  throw new Error('The app ended before it opened a window.');
}

try {
  const browser = await chromium.connectOverCDP(await debuggerAddress());
  const [context] = browser.contexts();
  const page = context?.pages()[0] ?? (await context?.waitForEvent('page'));
  if (!page) throw new Error('The app has no page.');
  await page.getByText('Opened at launch').first().waitFor();
  await browser.close();
} finally {
  app.kill('SIGKILL');
}
process.exit();
