// The two ways to get a page that shows Reprise.
import { _electron, chromium, type Browser, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../..', import.meta.url));

export const windowSize = { width: 1280, height: 800 };

export interface Host {
  page: Page;
  /** Stops the app. In a browser the page stays open. */
  stop: () => Promise<void>;
}

export function findChromium(): string | undefined {
  if (process.env.REPRISE_CHROMIUM) return process.env.REPRISE_CHROMIUM;
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
  return [
    ...(process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    chromium.executablePath(),
  ].find((path) => existsSync(path));
}

// Each new window would load the address bar's pop-ups, for a second of processor time.
const unseenFeatures = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'];
// The flag replaces Playwright's own list, so what keeps Chromium off the network and its clicks steady is named again.
const intrusiveFeatures = [
  'MediaRouter',
  'OptimizationHints',
  'NetworkTimeServiceQuerying',
  'AimEnabled',
  'PreconnectToSearch',
  'HttpsUpgrades',
  'PaintHolding',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
];

export function launchChromium(executablePath: string): Promise<Browser> {
  return chromium.launch({
    executablePath,
    args: [
      '--disable-background-networking',
      '--no-proxy-server',
      `--disable-features=${[...unseenFeatures, ...intrusiveFeatures].join()}`,
    ],
  });
}

/** A developer's own model, key and proxy must never take part. */
function environment(own: Record<string, string>): Record<string, string> {
  const inherited = Object.entries(process.env).filter(([name]) => !/^OPENAI_|_API_KEY$|_PROXY$/i.test(name));
  return { ...(Object.fromEntries(inherited) as Record<string, string>), ...own };
}

export async function openInBrowser(page: Page, env: Record<string, string>): Promise<Host> {
  const server = spawn(process.execPath, [join(root, 'bin/reprise.js'), 'serve', '--no-open'], {
    env: environment(env),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  const [url] = await Promise.race([
    once(createInterface(server.stdout), 'line'),
    exited.then(() => Promise.reject(new Error('reprise serve ended before it printed its address'))),
  ]);
  async function stop(): Promise<void> {
    server.kill();
    await exited;
  }
  await page.goto(url).catch((error: unknown) => stop().then(() => Promise.reject(error)));
  return { page, stop };
}

export async function openInElectron(
  executablePath: string,
  env: Record<string, string>,
  profile: string,
): Promise<Host> {
  // A profile of its own, because the app allows one instance for each.
  const args = [root, `--user-data-dir=${profile}`, '--lang=en-US'];
  const app = await _electron.launch({ executablePath, args, env: environment(env) });
  const page = await app.firstWindow();
  await page.setViewportSize(windowSize);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  // exit() rather than quit(), which would ask about the runs that a journey left going.
  return { page, stop: () => app.evaluate((electron) => electron.app.exit()).catch(() => undefined) };
}
