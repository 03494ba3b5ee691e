import { parentPort } from 'node:worker_threads';
import { RepriseError, type ErrorCode } from '../../messages/errors/index.ts';
import type { Params } from '../../messages/wording.ts';
import { readingJobs } from '../reading/jobs.ts';
import type { SourceFile } from './extraction.ts';
import type { LanguageFile, RecognisedPage } from './scans/recognised-page.ts';
import type { WorkbookKind } from './workbook/index.ts';

// Nobody reads what a parser prints, so it would pile up.
for (const stream of [process.stdout, process.stderr]) stream.write = () => true;

const reply = (message: WorkerReply): void => parentPort?.postMessage(message);

const jobs = {
  ...readingJobs,
  read: async (file: SourceFile) => (await import('./read-file.ts')).readFile(file),
  readSheets: async (bytes: Uint8Array, kind: WorkbookKind) =>
    (await import('./workbook/index.ts')).readSheets(bytes, kind),
  readPdfShare: async (bytes: Uint8Array, share: number, shares: number) =>
    (await import('./pdf/index.ts')).readPdfShare(bytes, share, shares),
  layOutPage: async (file: SourceFile, attachment: string | undefined, page: number) => {
    const bytes = await (await import('./scans/source.ts')).pagesIn(file, attachment);
    return (await import('./pdf/index.ts')).layOutPdfPage(bytes, page);
  },
  recognise: async (
    file: SourceFile,
    attachment: string | undefined,
    pages: number[],
    languages: LanguageFile[],
  ) => {
    const bytes = await (await import('./scans/source.ts')).pagesIn(file, attachment);
    const { recognisePages } = await import('./scans/recognise.ts');
    await recognisePages(bytes, pages, languages, (page) => reply({ page }));
  },
  attachmentOf: async (file: SourceFile, attachment: string) =>
    (await import('./scans/source.ts')).pagesIn(file, attachment),
  drawPage: async (bytes: Uint8Array, page: number) =>
    (await import('./scans/page-pictures.ts')).pageAsJpeg(bytes, page),
  scalePicture: async (bytes: Uint8Array) => (await import('./scale-picture.ts')).scaledPicture(bytes),
};

export type Jobs = typeof jobs;
export type WorkerReply =
  | { result: unknown }
  | { page: RecognisedPage }
  /** An error loses its class between threads, so a refusal travels as data. */
  | { code: ErrorCode; params: Params };

async function work({ job, inputs }: { job: keyof Jobs; inputs: unknown[] }): Promise<void> {
  try {
    reply({ result: await (jobs[job] as (...inputs: unknown[]) => Promise<unknown>)(...inputs) });
  } catch (error) {
    if (!(error instanceof RepriseError)) throw error;
    reply({ code: error.code, params: error.params });
  }
}

// Any other error ends the thread, and reaches its owner so.
parentPort?.on('message', (request: Parameters<typeof work>[0]) => void work(request));
