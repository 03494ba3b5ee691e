import { isUtf8 } from 'node:buffer';
import { availableParallelism } from 'node:os';
import { checkFileSize, megabyte, type Extraction, type SourceFile } from './extraction.ts';
import { formatOf } from './format.ts';
import { joinPages, type PageAddress } from './pages.ts';
import type { PageLayout } from './pdf/layout.ts';
import { readFile } from './read-file.ts';
import type { LanguageFile, RecognisedPage } from './scans/recognised-page.ts';
import { ThreadPool } from './threads.ts';
import type { Sheet, WorkbookKind } from './workbook/index.ts';

const readers = new ThreadPool(Math.min(Math.max(availableParallelism(), 2), 4));
/** Apart from the readers, so that a long scan holds up no other file. Each needs over half a gigabyte. */
const recognisers = new ThreadPool(Math.min(availableParallelism(), 2));

/** Whether reading the file takes less time than handing it to a thread would. */
export function isQuickToRead(file: SourceFile): boolean {
  const format = formatOf(file);
  return format === 'image' || (format === 'text' && file.bytes.length <= megabyte && isUtf8(file.bytes));
}

/** Callers' files have more keys, which need not be copied to a thread. */
const bare = ({ name, bytes, encoding }: SourceFile): SourceFile => ({ name, bytes, encoding });

/** Runs jobs side by side, and stops the rest when one fails. */
async function together<Result>(
  jobs: ((signal: AbortSignal) => Promise<Result>)[],
  signal?: AbortSignal,
): Promise<Result[]> {
  const over = new AbortController();
  const either = AbortSignal.any([over.signal, ...(signal ? [signal] : [])]);
  return Promise.all(jobs.map((job) => job(either))).finally(() => over.abort());
}

/** Every thread holds a copy of the file. */
const isWorthSharing = ({ length }: Uint8Array): boolean => length > megabyte / 5 && length < 100 * megabyte;

/** The text of a file, or a `RepriseError` that says why there is none. Scanned pages are only marked as `unread`. */
export async function extract(file: SourceFile, signal?: AbortSignal): Promise<Extraction> {
  signal?.throwIfAborted();
  checkFileSize(file.bytes.length);
  if (isQuickToRead(file)) return readFile(file);
  if (formatOf(file) !== 'pdf' || !isWorthSharing(file.bytes))
    return readers.run('read', [bare(file)], { signal });
  const shares = Array.from(
    { length: readers.size },
    (_, share) => (stop: AbortSignal) =>
      readers.run('readPdfShare', [file.bytes, share, readers.size], { signal: stop }),
  );
  return joinPages('pdf', (await together(shares, signal)).flat());
}

/** Hands over each page as soon as it is done, in no fixed order. */
export async function recognise(
  file: SourceFile,
  addresses: PageAddress[],
  languages: LanguageFile[],
  { signal, onPage }: { signal?: AbortSignal; onPage: (page: RecognisedPage & PageAddress) => void },
): Promise<void> {
  for (const [attachment, own] of Map.groupBy(addresses, (address) => address.attachment)) {
    const shares = Map.groupBy(
      own.map(({ page = 0 }) => page),
      (_, index) => index % recognisers.size,
    );
    const jobs = [...shares.values()].map(
      (pages) => (stop: AbortSignal) =>
        recognisers.run('recognise', [bare(file), attachment, pages, languages], {
          signal: stop,
          onPage: (page) => onPage({ ...page, attachment }),
        }),
    );
    await together(jobs, signal);
  }
}

export const layOutPage = (
  file: SourceFile,
  { attachment, page = 0 }: PageAddress,
  signal?: AbortSignal,
): Promise<PageLayout> => readers.run('layOutPage', [bare(file), attachment, page], { signal });

export const scalePicture = (bytes: Uint8Array, signal?: AbortSignal): Promise<Uint8Array> =>
  readers.run('scalePicture', [bytes], { signal });

/** A mail's attachment, by the name that its places give. */
export const attachmentOf = (file: SourceFile, attachment: string): Promise<Uint8Array> =>
  readers.run('attachmentOf', [bare(file), attachment]);

export const drawPage = (bytes: Uint8Array, page: number, signal?: AbortSignal): Promise<Uint8Array> =>
  readers.run('drawPage', [bytes, page], { signal });

export const readSheets = (bytes: Uint8Array, kind: WorkbookKind): Promise<Sheet[]> =>
  readers.run('readSheets', [bytes, kind]);
