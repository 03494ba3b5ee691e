import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { formatOf, pictureType } from '../../adapters/extract/format.ts';
import { attachmentOf, drawPage } from '../../adapters/extract/index.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { findRectangles } from '../documents/rectangles.ts';
import { procedure } from '../procedure.ts';
import { streamOf } from '../streams.ts';
import { openDocument, viewerSource, type OpenDocument } from './open.ts';
import { blocksOf, findInText, type TextBlock } from './text.ts';

interface Viewed extends OpenDocument {
  /** Of a mail: those that were unpacked so far. */
  attachments: Map<string, Promise<Uint8Array>>;
}

/** Each is held for as long as a window listens to its `open`. */
const viewed = new Map<string, Viewed>();

function documentOf({ id }: { id: string }): Viewed {
  const document = viewed.get(id);
  if (!document) throw new RepriseError('document-closed');
  return document;
}

async function bytesOf({ id, attachment }: { id: string; attachment?: string }): Promise<Uint8Array> {
  const { file, attachments } = documentOf({ id });
  if (attachment === undefined) return file.bytes;
  const bytes = attachments.get(attachment) ?? attachmentOf(file, attachment);
  attachments.set(attachment, bytes);
  return bytes;
}

export interface Outline extends Omit<OpenDocument, 'file' | 'text'> {
  id: string;
  blocks: TextBlock[];
}

function outlineOf(id: string, { file: _file, text, places, ...rest }: OpenDocument): Outline {
  return {
    id,
    ...rest,
    places: places.map(({ rows: _rows, ...place }) => place),
    blocks: blocksOf({ text, places }),
  };
}

const asBlob = (bytes: Uint8Array, type = 'application/octet-stream'): Blob =>
  new Blob([new Uint8Array(bytes)], { type });

const ofDocument = z.object({ id: z.string() });
const ofPages = ofDocument.extend({ attachment: z.string().optional() });
const range = { start: z.int().min(0), end: z.int().min(0) };

export const viewerProcedures = {
  /** Yields the document's outline, whose `id` serves the other calls until the caller leaves. */
  open: procedure.input(viewerSource).handler(async ({ context: { app }, input, signal }) => {
    const document = await openDocument(app, input, signal);
    const id = randomUUID();
    return streamOf<Outline>((emit) => {
      viewed.set(id, { ...document, attachments: new Map() });
      emit(outlineOf(id, document));
      return () => viewed.delete(id);
    }, signal);
  }),
  text: procedure
    .input(ofDocument.extend(range))
    .handler(({ input }) => documentOf(input).text.slice(input.start, input.end)),
  search: procedure
    .input(ofDocument.extend({ query: z.string() }))
    .handler(({ input }) => findInText(documentOf(input).text, input.query.slice(0, 1000))),
  rectangles: procedure.input(ofDocument.extend(range)).handler(({ context: { app }, input, signal }) => {
    const document = documentOf(input);
    return findRectangles(app, document.file, document, input, signal);
  }),
  /** The file that holds the pages: the document itself, or an attachment of a mail. */
  pageFile: procedure.input(ofPages).handler(async ({ input }) => {
    const bytes = await bytesOf(input);
    return { isPdf: formatOf({ name: '', bytes }) === 'pdf', length: bytes.length };
  }),
  bytes: procedure
    .input(ofPages.extend(range))
    .handler(async ({ input }) => asBlob((await bytesOf(input)).subarray(input.start, input.end))),
  /** A picture as it is, or a page of a TIFF, which browsers cannot show. */
  picture: procedure
    .input(ofPages.extend({ page: z.int().min(1).default(1) }))
    .handler(async ({ input, signal }) => {
      const bytes = await bytesOf(input);
      const type = pictureType(bytes);
      return type ? asBlob(bytes, type) : asBlob(await drawPage(bytes, input.page, signal), 'image/jpeg');
    }),
};
