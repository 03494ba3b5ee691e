// The text of each document that has been read, so that an unchanged file is extracted once.
import { and, eq } from 'drizzle-orm';
import { putBlob, readBlob, readTextBlob } from './blobs.ts';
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

const rowOf = ({ db }: Library, key: ExtractionKey): typeof extractions.$inferSelect | undefined =>
  db
    .select()
    .from(extractions)
    .where(and(eq(extractions.fileSha256, key.fileSha256), eq(extractions.variant, key.variant)))
    .get();

export function readExtraction(library: Library, key: ExtractionKey): CachedExtraction | undefined {
  const row = rowOf(library, key);
  return row && { text: readTextBlob(library, row.textSha256), details: JSON.parse(row.details) };
}

/** For what was written as bytes, such as a scaled picture. */
export function readExtractedBytes(library: Library, key: ExtractionKey): Buffer | undefined {
  const row = rowOf(library, key);
  return row && readBlob(library, row.textSha256);
}

export function writeExtraction(
  library: Library,
  key: ExtractionKey,
  { text, details }: { text: string | Uint8Array; details: unknown },
): void {
  library.write(() => {
    const row = { ...key, textSha256: putBlob(library, text), details: JSON.stringify(details) };
    library.db.insert(extractions).values(row).onConflictDoNothing().run();
  });
}
