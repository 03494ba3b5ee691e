// Recognises a document's scanned pages, each once for a file's content and a set of languages.
import type { Extraction, SourceFile } from '../../adapters/extract/extraction.ts';
import { recognise } from '../../adapters/extract/index.ts';
import { listPages, type PageAddress } from '../../adapters/extract/pages.ts';
import type { PageLayout } from '../../adapters/extract/pdf/layout.ts';
import {
  withRecognisedPages,
  type PageReading,
  type RecognisedPage,
} from '../../adapters/extract/scans/recognised-page.ts';
import { sha256Of } from '../../library/blobs.ts';
import { readExtraction, writeExtraction, type ExtractionKey } from '../../library/extractions.ts';
import type { Library } from '../../library/library.ts';
import { writeAside } from '../../library/write-lock.ts';
import { note } from '../../messages/notes/index.ts';
import type { DocumentPlace } from '../../reading/places.ts';
import type { App } from '../app.ts';
import { keep, recall, subKey } from './cache.ts';
import { languageFiles } from './languages.ts';

export interface ReadOptions {
  signal?: AbortSignal;
  /** It takes seconds for each page. Without it a scan's pages are only counted, unless they were recognised before. */
  recognise?: boolean;
}

export interface ScannedExtraction extends Extraction {
  pagesToRecognise: number;
}

const codesOf = (languages: { code: string }[]): string =>
  ['eng', ...languages.map(({ code }) => code)].join(', ');

const pageKey = (key: ExtractionKey, { page, attachment = '' }: PageAddress): ExtractionKey =>
  subKey(key, `page ${page} ${attachment}`);

/** Named by the page's text, so that a past run finds its boxes whatever languages have been added since. */
const boxesKey = (fileKey: ExtractionKey, address: PageAddress, text: string): ExtractionKey =>
  pageKey({ ...fileKey, variant: `boxes ${sha256Of(text)}` }, address);

const rounded = (_key: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toFixed(4)) : value;

function keepPage(library: Library, key: ExtractionKey, page: RecognisedPage & PageAddress): void {
  const { text, confidence, boxes } = page;
  library.write(() => {
    writeExtraction(library, pageKey(key, page), { text, details: confidence });
    writeExtraction(library, boxesKey(key, page, text), {
      text: JSON.stringify(boxes, rounded),
      details: null,
    });
  });
}

function recallPages(
  library: Library,
  key: ExtractionKey,
  places: DocumentPlace[],
): Map<DocumentPlace, PageReading> {
  const readings = new Map<DocumentPlace, PageReading>();
  for (const place of places) {
    const cached = readExtraction(library, pageKey(key, place));
    if (cached) readings.set(place, { text: cached.text, confidence: cached.details as number });
  }
  return readings;
}

/** A recognised page cannot be laid out again in a moment, so its words' boxes are kept. */
export function recallLayout(
  app: App,
  fileKey: ExtractionKey,
  address: PageAddress,
  text: string,
): PageLayout | undefined {
  const boxes = readExtraction(app.library, boxesKey(fileKey, address, text));
  return boxes && { text, boxes: JSON.parse(boxes.text) as PageLayout['boxes'] };
}

export async function withScans(
  app: App,
  file: SourceFile,
  fileKey: ExtractionKey,
  extraction: Extraction,
  options: ReadOptions,
): Promise<ScannedExtraction> {
  const unread = extraction.places.filter((place) => place.unread);
  if (unread.length === 0) return { ...extraction, pagesToRecognise: 0 };
  const { library } = app;
  const languages = languageFiles(app);
  const key = subKey(fileKey, codesOf(languages));
  const whole = recall(library, key);
  if (whole) return { ...whole, pagesToRecognise: 0 };

  let readings = recallPages(library, key, unread);
  if (options.recognise && readings.size < unread.length) {
    const start = { id: key.fileSha256, name: file.name, done: readings.size, total: unread.length };
    await app.live.recognitions.track(start, (cancelled, report) => {
      const signal = AbortSignal.any([cancelled, ...(options.signal ? [options.signal] : [])]);
      // Whoever asks second waits, and then finds the pages done.
      return navigator.locks.request(`${app.home} ${key.fileSha256}`, { signal }, () => {
        readings = recallPages(library, key, unread);
        const left = unread.filter((place) => !readings.has(place));
        return recognise(file, left, languages, {
          signal,
          onPage(page) {
            writeAside(library, () => keepPage(library, key, page));
            const place = left.find((one) => one.page === page.page && one.attachment === page.attachment);
            if (place) readings.set(place, { text: page.text, confidence: page.confidence });
            report(readings.size);
          },
        });
      });
    });
    app.changes.publish('chains');
  }

  const pagesToRecognise = unread.length - readings.size;
  if (pagesToRecognise === 0)
    return {
      ...keep(library, key, withRecognisedPages(extraction, readings, codesOf(languages))),
      pagesToRecognise,
    };
  const warnings = [...extraction.warnings, note('pages-to-recognise', { pages: listPages(unread) })];
  return { ...extraction, warnings, pagesToRecognise };
}
