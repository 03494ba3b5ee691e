// Makes the pictures in docs/images from the built app, on a new library that holds the starter chains.
// No model is asked: the run shown is that of the starter which needs none, and the estimate is for an example
// model, which a server on loopback merely lists.
import { expect, type Page } from '@playwright/test';
import { appendFile, copyFile, mkdir, mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findChromium, launchChromium, openInBrowser, root, windowSize } from '../test/e2e/support/hosts.ts';
import { reprise } from '../test/support/cli.ts';
import { startScriptedModel } from '../test/support/scripted-model.ts';
import { buildIfStale } from './toolchain.js';

const images = join(root, 'docs', 'images');
const exampleModel = 'gpt-4.1-mini';

async function fillLibrary(folder: string, env: Record<string, string>): Promise<void> {
  async function command(...args: string[]): Promise<void> {
    const { code, stderr } = await reprise(args, { home: join(folder, 'library'), env });
    if (code !== 0) throw new Error(`reprise ${args.join(' ')} failed: ${stderr}`);
  }
  await command('import', '--starters');
  await command(
    'models',
    'set',
    exampleModel,
    '--window',
    '128000',
    '--input-price',
    '0.4',
    '--output-price',
    '1.6',
  );
  await command('run', 'Contract at a glance');

  // A file that has changed since it was attached gives preflight something to say.
  const documents = join(folder, 'Documents');
  const sales = join(documents, 'sales-by-line.csv');
  await mkdir(documents);
  await copyFile(join(root, 'resources', 'starters', 'files', 'sales-by-line.csv'), sales);
  await command('attach', 'Report summary', sales);
  await appendFile(sales, 'Rentals,0,90000,80000,61%\n');
}

async function capture(page: Page, name: string, colorScheme: 'light' | 'dark' = 'light'): Promise<void> {
  await page.emulateMedia({ colorScheme });
  await page.mouse.move(0, 0);
  await expect(page.locator('[data-loading]')).toHaveCount(0, { timeout: 30_000 });
  await page.screenshot({ path: join(images, `${name}.png`) });
}

async function tour(page: Page): Promise<void> {
  const openChain = (name: string): Promise<void> => page.getByRole('row').filter({ hasText: name }).click();

  await page.getByText('1 file changed').waitFor();
  await openChain('Contract review');
  await page.getByRole('article', { name: 'Contract review' }).getByText('Ready to run').waitFor();
  await capture(page, 'library');

  await page.keyboard.press('e');
  await page.getByText('No problems').waitFor();
  await page.getByRole('button', { name: /^Prepare the negotiation/ }).click();
  await capture(page, 'editor');
  await page.goBack();

  await openChain('Report summary');
  await page
    .getByRole('article', { name: 'Report summary' })
    .getByRole('link', { name: 'Preflight' })
    .click();
  await page.getByRole('button', { name: 'See what changed' }).waitFor();
  await capture(page, 'preflight');
  await page.goBack();

  await openChain('Contract at a glance');
  await page.getByRole('link', { name: 'Open the run' }).click();
  await page.getByRole('tab', { name: 'Timeline' }).waitFor();
  await capture(page, 'run', 'dark');
}

const chromium = findChromium();
if (!chromium) throw new Error('No Chromium was found. Put one on PATH, or name it in REPRISE_CHROMIUM.');
buildIfStale();
await mkdir(images, { recursive: true });

await using cleanUp = new AsyncDisposableStack();
const folder = cleanUp.use(await mkdtempDisposable(join(tmpdir(), 'reprise-'))).path;
const model = cleanUp.adopt(await startScriptedModel(undefined, exampleModel), (started) => started.close());
await fillLibrary(folder, model.env);
const browser = cleanUp.use(await launchChromium(chromium));
const page = await browser.newPage({
  viewport: { ...windowSize, height: 728 },
  deviceScaleFactor: 1.5,
  locale: 'en-GB',
  reducedMotion: 'reduce',
});
cleanUp.adopt(
  await openInBrowser(page, { ...model.env, HOME: folder, REPRISE_HOME: join(folder, 'library') }),
  (host) => host.stop(),
);
await tour(page);
console.log(`The pictures are in ${images}`);
