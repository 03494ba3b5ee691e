import type { PDFDocumentProxy } from 'pdfjs-dist';
import { client } from '../../api/client.ts';
import type { Place } from './use-document.ts';

export interface DrawnPage {
  layers: HTMLElement[];
  /** Width over height. */
  shape: number;
}

export type DrawPage = (
  place: Pick<Place, 'page' | 'attachment'>,
  width: number,
  signal: AbortSignal,
) => Promise<DrawnPage>;

async function pictureOf(blob: Blob): Promise<DrawnPage> {
  const picture = Object.assign(new Image(), { alt: '', src: URL.createObjectURL(blob) });
  await picture.decode().finally(() => URL.revokeObjectURL(picture.src));
  return { layers: [picture], shape: picture.naturalWidth / picture.naturalHeight };
}

/** Draws the pages of an open document. PDF.js is loaded with the first page that needs it. */
export function pageDrawer(id: string): { draw: DrawPage; close: () => void } {
  let inUse = new AbortController();
  const files = new Map<string | undefined, Promise<PDFDocumentProxy | undefined>>();

  async function open(attachment?: string): Promise<PDFDocumentProxy | undefined> {
    const closed = inUse.signal;
    const { isPdf, length } = await client.viewer.pageFile({ id, attachment });
    return isPdf ? (await import('./pdf.ts')).openPdf({ id, attachment }, length, closed) : undefined;
  }

  const draw: DrawPage = async ({ page = 1, attachment }, width, signal) => {
    if (!files.has(attachment)) files.set(attachment, open(attachment));
    const pdf = await files.get(attachment);
    if (!pdf) return pictureOf(await client.viewer.picture({ id, attachment, page }, { signal }));
    const [{ drawPdfPage }, sheet] = await Promise.all([import('./pdf.ts'), pdf.getPage(page)]);
    signal.throwIfAborted();
    const size = sheet.getViewport({ scale: 1 });
    return { layers: await drawPdfPage(sheet, width, signal), shape: size.width / size.height };
  };

  function close(): void {
    inUse.abort();
    inUse = new AbortController();
    files.clear();
  }

  return { draw, close };
}
