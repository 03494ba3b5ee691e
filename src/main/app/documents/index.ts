import {
  asBuffer,
  type DocumentKind,
  type Extraction,
  type SourceFile,
} from '../../adapters/extract/extraction.ts';
import { formatOf } from '../../adapters/extract/format.ts';
import { extract, isQuickToRead } from '../../adapters/extract/index.ts';
import type { AttachedFile } from '../../engine/run-inputs.ts';
import { sha256Of } from '../../library/blobs.ts';
import { readExtraction, writeExtraction } from '../../library/extractions.ts';
import type { Library } from '../../library/library.ts';
import type { Note } from '../../messages/notes/index.ts';
import type { DocumentText } from '../../reading/places.ts';
import type { App } from '../app.ts';

export { checkFileSize, type DocumentKind } from '../../adapters/extract/extraction.ts';
export { decodeText } from '../../adapters/extract/text.ts';

export interface DocumentSource extends SourceFile {
  sha256?: string | null;
}

export interface ReadDocument extends AttachedFile, DocumentText {
  kind: DocumentKind;
  /** The encoding that text or HTML was read in. */
  encoding?: string;
  warnings: Note[];
}

/** Raise this when a reader changes what it gives, or files that were read before will keep their old text. */
const readerRevision = 3;

type Details = Omit<Extraction, 'text' | 'markup'>;

async function extractOnce(
  library: Library,
  file: DocumentSource,
  signal?: AbortSignal,
): Promise<Extraction> {
  const variant = [readerRevision, formatOf(file), file.encoding ?? ''].join(' ');
  const textKey = { fileSha256: file.sha256 ?? sha256Of(file.bytes), variant };
  const markupKey = { ...textKey, variant: `${variant} markup` };
  const cached = readExtraction(library, textKey);
  if (cached)
    return {
      ...(cached.details as Details),
      text: cached.text,
      markup: readExtraction(library, markupKey)?.text,
    };

  const extraction = await extract(file, signal);
  const { text, markup, ...details } = extraction;
  library.write(() => {
    writeExtraction(library, textKey, { text, details });
    if (markup !== undefined) writeExtraction(library, markupKey, { text: markup, details: null });
  });
  return extraction;
}

/** A file as a run is given it. A file that cannot be read is refused with a `RepriseError` that says why. */
export async function readDocument(
  app: App,
  file: DocumentSource,
  signal?: AbortSignal,
): Promise<ReadDocument> {
  const { name, bytes } = file;
  const { markup, mediaType, ...read } = isQuickToRead(file)
    ? await extract(file, signal)
    : await extractOnce(app.library, file, signal);
  if (!mediaType) return { name, ...read, ...(markup === undefined ? {} : { memoryText: markup }) };
  const imageUrl = `data:${mediaType};base64,${asBuffer(bytes).toString('base64')}`;
  return { name, ...read, memoryText: `[image: ${name}]`, imageUrl };
}
