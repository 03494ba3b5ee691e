import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createWorker, OEM, type Worker } from 'tesseract.js';
import type { LanguageFile } from './recognised-page.ts';

const englishPackage = dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng/package.json'));

/** Reads English and the given languages together. */
export async function startTesseract(languages: LanguageFile[]): Promise<Worker> {
  // tesseract.js looks in one folder besides English's, so the others are gathered there while it starts.
  const folder = await mkdtemp(join(tmpdir(), 'reprise-languages-'));
  try {
    for (const { code, path } of languages) await copyFile(path, join(folder, `${code}.traineddata`));
    // Left to itself, it downloads its data and writes it to the working folder.
    return await createWorker(['eng', ...languages.map(({ code }) => code)], OEM.LSTM_ONLY, {
      langPath: join(englishPackage, '4.0.0_best_int'),
      cachePath: folder,
      cacheMethod: 'readOnly',
    });
  } finally {
    await rm(folder, { recursive: true });
  }
}
