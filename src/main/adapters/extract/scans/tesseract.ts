import { copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createWorker, OEM, type Worker } from 'tesseract.js';
import type { LanguageFile } from './recognised-page.ts';

const englishPackage = dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng/package.json'));

/** tesseract.js finds languages in one folder besides English's, so they are gathered there while it starts. */
async function withFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'reprise-languages-'));
  return use(folder).finally(() => rm(folder, { recursive: true }));
}

/** Left to itself, tesseract.js downloads its data and writes it to the working folder. */
const startInEnglish = (folder: string): Promise<Worker> =>
  createWorker('eng', OEM.LSTM_ONLY, {
    langPath: join(englishPackage, '4.0.0_best_int'),
    cachePath: folder,
    cacheMethod: 'readOnly',
    // Without a handler, a failure is thrown where nothing can catch it, besides rejecting its job.
    errorHandler: () => {},
  });

/** Reads English and the given languages together. */
export const startTesseract = (languages: LanguageFile[]): Promise<Worker> =>
  withFolder(async (folder) => {
    for (const { code, path } of languages) await copyFile(path, join(folder, `${code}.traineddata`));
    const worker = await startInEnglish(folder);
    if (languages.length > 0)
      await worker.reinitialize(['eng', ...languages.map(({ code }) => code)].join('+'));
    return worker;
  });

/** Whether the engine starts with these bytes as its only language. */
export const isLanguageData = (bytes: Uint8Array): Promise<boolean> =>
  withFolder(async (folder) => {
    await writeFile(join(folder, 'new.traineddata'), bytes);
    const worker = await startInEnglish(folder);
    return worker
      .reinitialize('new')
      .then(
        () => true,
        () => false,
      )
      .finally(() => worker.terminate());
  });
