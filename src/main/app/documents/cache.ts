// What has been read is kept in the library, by the file's content.
import type { Extraction, SourceFile } from '../../adapters/extract/extraction.ts';
import { formatOf } from '../../adapters/extract/format.ts';
import { extract } from '../../adapters/extract/index.ts';
import { sha256Of } from '../../library/blobs.ts';
import { readExtraction, writeExtraction, type ExtractionKey } from '../../library/extractions.ts';
import type { Library } from '../../library/library.ts';
import { writeAside } from '../../library/write-lock.ts';
import { RepriseError, type ErrorCode } from '../../messages/errors/index.ts';

export interface DocumentSource extends SourceFile {
  sha256?: string | null;
}

/** Raise this when a reader changes what it gives, or files that were read before will keep their old text. */
const readerRevision = 8;

/** Refusals that can take long to reach, and that the content alone decides. */
const lastingRefusals = new Set<ErrorCode>(['document-damaged', 'document-locked', 'document-too-long']);

type Details = Omit<Extraction, 'text' | 'markup'> | { refusal: Pick<RepriseError, 'code' | 'params'> };

export const keyOf = (file: DocumentSource): ExtractionKey => ({
  fileSha256: file.sha256 ?? sha256Of(file.bytes),
  variant: [readerRevision, formatOf(file), file.encoding ?? ''].join(' '),
});

export const subKey = (key: ExtractionKey, part: string): ExtractionKey => ({
  ...key,
  variant: `${key.variant} ${part}`,
});

export function recall(library: Library, key: ExtractionKey): Extraction | undefined {
  const cached = readExtraction(library, key);
  if (!cached) return undefined;
  const details = cached.details as Details;
  if ('refusal' in details) throw new RepriseError(details.refusal.code, details.refusal.params as never);
  return { ...details, text: cached.text, markup: readExtraction(library, subKey(key, 'markup'))?.text };
}

export function keep(library: Library, key: ExtractionKey, extraction: Extraction): Extraction {
  const { text, markup, ...details } = extraction;
  const store = (): void => {
    writeExtraction(library, key, { text, details });
    if (markup !== undefined)
      writeExtraction(library, subKey(key, 'markup'), { text: markup, details: null });
  };
  writeAside(library, () => library.write(store));
  return extraction;
}

export async function extractOnce(
  library: Library,
  file: SourceFile,
  key: ExtractionKey,
  signal?: AbortSignal,
): Promise<Extraction> {
  const cached = recall(library, key);
  if (cached) return cached;
  const extraction = await extract(file, signal).catch((error: unknown) => {
    if (error instanceof RepriseError && lastingRefusals.has(error.code))
      writeAside(library, () =>
        writeExtraction(library, key, {
          text: '',
          details: { refusal: { code: error.code, params: error.params } },
        }),
      );
    throw error;
  });
  return keep(library, key, extraction);
}
