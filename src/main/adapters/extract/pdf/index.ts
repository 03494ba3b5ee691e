import type { PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { checkTextLength, type Extraction } from '../extraction.ts';
import { joinPages, type PageText } from '../pages.ts';
import { annotatedPages, withAnnotations } from './annotations.ts';
import { drawingOf, type Drawing } from './drawing.ts';
import { layOut, textOfPage, type PageLayout } from './layout.ts';
import { withPdf } from './open.ts';

/** A signing service's stamp or a fax header is shorter than this. */
const stampCharacters = 300;
/** Below this, a second thread would take longer to start than it saves. */
const pagesWorthSharing = 30;

const isNonsense = ({ unmapped, glyphs }: Drawing): boolean =>
  unmapped > 0.04 * glyphs.length && unmapped > 3;

function needsRecognition(drawing: Drawing): boolean {
  const { glyphs, pictureArea, curves, width, height } = drawing;
  if (isNonsense(drawing)) return true;
  // Letters that were turned into outlines are curves.
  if (glyphs.length === 0) return pictureArea > 0 || curves > 50;
  return glyphs.length < stampCharacters && (pictureArea > 0.25 * width * height || curves > 2000);
}

/** The text that a page really holds, and whether there is more to be seen on it. */
export async function contentOf(
  document: PDFDocumentProxy,
  number: number,
  isAnnotated = true,
): Promise<Drawing & { isScan: boolean }> {
  const page = await document.getPage(number);
  const drawing = await drawingOf(page);
  const legible = isNonsense(drawing) ? { ...drawing, glyphs: [] } : drawing;
  const content = isAnnotated ? await withAnnotations(page, legible) : legible;
  page.cleanup();
  return { ...content, isScan: needsRecognition(drawing) };
}

/** The pages that fall to one of several threads. */
export function readPdfShare(bytes: Uint8Array, share: number, shares: number): Promise<PageText[]> {
  return withPdf(bytes, 'text', async (document) => {
    const step = document.numPages < pagesWorthSharing ? 1 : shares;
    if (share >= step) return [];
    const labels = await document.getPageLabels();
    const annotated = await annotatedPages(document);
    const pages: PageText[] = [];
    let length = 0;
    for (let page = share + 1; page <= document.numPages; page += step) {
      const content = await contentOf(document, page, annotated.has(page));
      const text = textOfPage(content).toWellFormed();
      checkTextLength((length += text.length));
      pages.push({
        page,
        text,
        label: labels?.[page - 1],
        isScan: content.isScan,
        hasGaps: content.unmapped + content.unknownSigns > 0,
      });
    }
    return pages;
  });
}

export const readPdf = async (bytes: Uint8Array): Promise<Extraction> =>
  joinPages('pdf', await readPdfShare(bytes, 0, 1));

export const layOutPdfPage = (bytes: Uint8Array, page: number): Promise<PageLayout> =>
  withPdf(bytes, 'text', async (document) => layOut(await contentOf(document, page)));
