// The text of each document that has been read, so that an unchanged file is extracted once.
import { and, eq } from 'drizzle-orm';
import { putBlob, readTextBlob } from './blobs.ts';
import type { Library } from './library.ts';
import { extractions } from './schema.ts';

export interface ExtractionKey {
  fileSha256: string;
  /** All else that decides the outcome, such as the chosen encoding and the reader's revision. */
  variant: string;
}

export interface CachedExtraction {
  text: string;
  /** Any JSON that the reader wants back. */
  details: unknown;
}

export function readExtraction(library: Library, key: ExtractionKey): CachedExtraction | undefined {
  const row = library.db
    .select()
    .from(extractions)
    .where(and(eq(extractions.fileSha256, key.fileSha256), eq(extractions.variant, key.variant)))
    .get();
  return row && { text: readTextBlob(library, row.textSha256), details: JSON.parse(row.details) };
}

export function writeExtraction(
  library: Library,
  key: ExtractionKey,
  { text, details }: CachedExtraction,
): void {
  library.write(() => {
    const row = { ...key, textSha256: putBlob(library, text), details: JSON.stringify(details) };
    library.db.insert(extractions).values(row).onConflictDoNothing().run();
  });
}
