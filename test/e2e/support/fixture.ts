import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Browser, type Page } from '@playwright/test';
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findElectron } from '../../../bin/find-electron.js';
import { reprise } from '../../support/cli.ts';
import { startScriptedModel, type ScriptedModel } from '../../support/scripted-model.ts';
import {
  findChromium,
  launchChromium,
  openInBrowser,
  openInElectron,
  root,
  windowSize,
  type Host,
} from './hosts.ts';

export { expect };

interface Library {
  home: string;
  env: Record<string, string>;
  /** Writes a file among the user's documents, and gives its path. */
  write: (name: string, content: string | Uint8Array) => Promise<string>;
  /** Runs a command on the app's library, and gives its JSON. */
  cli: (...args: string[]) => Promise<any>;
  /** Imports a chain with files beside it, and gives its id. */
  addChain: (document: object, files?: Record<string, string | Uint8Array>) => Promise<string>;
}

interface Fixtures {
  /** False starts the app with no model set up. */
  withModel: boolean;
  folder: string;
  model: ScriptedModel;
  library: Library;
  host: Host;
}

export const test = base.extend<Fixtures, { chromium: Browser | undefined }>({
  withModel: [true, { option: true }],

  chromium: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern
    async ({}, provide, { project }) => {
      const path = project.name !== 'electron' ? findChromium() : undefined;
      const browser = path ? await launchChromium(path) : undefined;
      await provide(browser);
      await browser?.close();
    },
    { scope: 'worker' },
  ],

  async folder({ chromium }, provide, { project }) {
    base.skip(
      project.name !== 'electron' && !chromium,
      'No Chromium: put one on PATH or in REPRISE_CHROMIUM',
    );
    base.skip(project.name === 'electron' && !findElectron(root), 'Electron’s binary is not installed');
    const folder = await realpath(await mkdtemp(join(tmpdir(), 'reprise-e2e-')));
    await provide(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  },

  // oxlint-disable-next-line no-empty-pattern -- as above
  async model({}, provide) {
    const model = await startScriptedModel();
    await provide(model);
    await model.close();
  },

  async library({ folder, model, withModel }, provide) {
    const home = join(folder, 'library');
    // The user's own folder is replaced too, so that nothing of theirs is found or imported.
    const env = { ...(withModel && model.env), REPRISE_HOME: home, HOME: folder, USERPROFILE: folder };
    let chains = 0;
    const library: Library = {
      home,
      env,
      async write(name, content) {
        const path = join(folder, 'documents', name);
        await mkdir(dirname(path), { recursive: true });
        await writeFile(path, content);
        return path;
      },
      async cli(...args) {
        const result = await reprise([...args, '--json'], { home, env });
        expect(result.stdout, result.stderr).not.toBe('');
        return result.json();
      },
      async addChain(document, files = {}) {
        for (const [name, content] of Object.entries(files)) await library.write(name, content);
        const imported = await library.cli(
          'import',
          await library.write(`chain-${++chains}.json`, JSON.stringify(document)),
        );
        expect(imported.failed).toEqual([]);
        return imported.chains[0].id;
      },
    };
    await provide(library);
  },

  async host({ chromium, library, folder, locale }, provide) {
    const context = await chromium?.newContext({ viewport: windowSize, locale, reducedMotion: 'reduce' });
    const host = context
      ? await openInBrowser(await context.newPage(), library.env)
      : await openInElectron(findElectron(root)!, library.env, join(folder, 'profile'));
    await provide(host);
    await context?.close();
    await host.stop();
  },

  /** The app, open on a new library. A journey fails on an exception, a missing text or a breach of the CSP. */
  async page({ host: { page } }, provide) {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('console', (message) => {
      const isConnection = /WebSocket connection|Failed to load resource/.test(message.text());
      if (message.type() === 'error' && !isConnection) faults.push(message.text());
    });
    await provide(page);
    expect(faults).toEqual([]);
  },
});

/** Goes to a place in the app, such as `/runs`. */
export async function visit(page: Page, place: string): Promise<void> {
  await page.evaluate((hash) => void (location.hash = hash), place);
  // The last chain stays on screen until the next has come, and a journey must not act on it.
  const [, chainId] = /^\/library\?chain=(\w+)/.exec(place) ?? [];
  if (chainId) await page.locator(`article[data-chain-id="${chainId}"]`).waitFor();
}

/** Checks what is on screen with axe, in both themes. With REPRISE_SHOTS set to a folder, it keeps pictures there. */
export async function expectAccessible(page: Page, name: string): Promise<void> {
  await expect(page.locator('[data-loading]')).toHaveCount(0);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    if (process.env.REPRISE_SHOTS)
      await page.screenshot({ path: join(process.env.REPRISE_SHOTS, `${name}-${colorScheme}.png`) });
    // Legacy mode opens no second page, which Electron could not do.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`),
      );
    expect.soft(serious, `${name}, ${colorScheme}`).toEqual([]);
  }
}
