// Makes the pictures in docs/images from the built app, on a new library for each language. No real model is asked:
// a scripted server on loopback stands in for one, with a made-up name and prices.
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { languages } from '../src/main/messages/wording.ts';
import { findChromium, launchChromium, openInBrowser } from '../test/e2e/support/hosts.ts';
import { reprise } from '../test/support/cli.ts';
import { startScriptedModel } from '../test/support/scripted-model.ts';
import { readLease, samples } from './screenshots/samples.ts';
import { takeTour } from './screenshots/tour.ts';
import { buildIfStale } from './toolchain.js';

const modelName = 'sample-model';

const chromium = findChromium();
if (!chromium) throw new Error('No Chromium was found. Put one on PATH, or name it in REPRISE_CHROMIUM.');
buildIfStale();
await using browser = await launchChromium(chromium);

for (const language of languages) {
  await using cleanUp = new AsyncDisposableStack();
  const folder = cleanUp.use(await mkdtempDisposable(join(tmpdir(), 'reprise-'))).path;
  const home = join(folder, 'library');
  const sample = samples[language];
  const model = await startScriptedModel(({ text }) => readLease(sample, text), modelName);
  cleanUp.defer(() => model.close());

  async function command<Result>(...args: string[]): Promise<Result> {
    const { code, stderr, json } = await reprise([...args, '--json'], { home, env: model.env });
    if (code !== 0) throw new Error(`reprise ${args.join(' ')} failed: ${stderr}`);
    return json();
  }
  await command('models', 'set', modelName, '--window=32000', '--input-price=0.4', '--output-price=1.6');

  const page = await browser.newPage({
    viewport: { width: 1280, height: 760 },
    locale: sample.locale,
    reducedMotion: 'reduce',
  });
  const env = { ...model.env, HOME: folder, REPRISE_HOME: home };
  cleanUp.adopt(await openInBrowser(page, env), (host) => host.stop());
  await takeTour({ page, language, folder: join(folder, sample.folder), command });
}
console.log('The pictures are in docs/images.');
