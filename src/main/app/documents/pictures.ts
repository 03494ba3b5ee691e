import { asBuffer } from '../../adapters/extract/extraction.ts';
import { scalePicture } from '../../adapters/extract/index.ts';
import { readExtractedBytes, writeExtraction } from '../../library/extractions.ts';
import type { Library } from '../../library/library.ts';
import { writeAside } from '../../library/write-lock.ts';
import { keyOf, subKey, type DocumentSource } from './cache.ts';

/** Scaling would save little below this, and blur a screenshot. */
const mostBytesAsGiven = 400_000;

const urlOf = (mediaType: string, bytes: Uint8Array): string =>
  `data:${mediaType};base64,${asBuffer(bytes).toString('base64')}`;

/** A picture as models are shown it. A large one is scaled, once. */
export async function pictureUrl(
  library: Library,
  file: DocumentSource,
  mediaType: string,
  signal?: AbortSignal,
): Promise<string> {
  if (file.bytes.length <= mostBytesAsGiven) return urlOf(mediaType, file.bytes);
  const key = subKey(keyOf(file), 'scaled');
  const cached = readExtractedBytes(library, key);
  const scaled = cached ?? (await scalePicture(file.bytes, signal));
  if (!cached) writeAside(library, () => writeExtraction(library, key, { text: scaled, details: null }));
  return urlOf('image/jpeg', scaled);
}
