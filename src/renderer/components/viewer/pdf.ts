// PDF.js only draws here. Its scripting, forms and links are separate layers, none of which is loaded.
import {
  getDocument,
  PDFDataRangeTransport,
  PDFWorker,
  TextLayer,
  type PDFDocumentProxy,
  type PDFPageProxy,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
// oxlint-disable-next-line import/default -- the bundler gives the file's address
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
import { client } from '../../api/client.ts';

/** The build copies these from the package. */
const dataUrl = (folder: string): string => new URL(`/pdfjs/${folder}/`, location.href).href;

const mostPixels = 16e6;

/** Fetches only the parts of the file that the pages in view need. It is closed by the signal. */
export async function openPdf(
  file: { id: string; attachment?: string },
  length: number,
  signal: AbortSignal,
): Promise<PDFDocumentProxy> {
  signal.throwIfAborted();
  const failure = Promise.withResolvers<never>();
  const range = new PDFDataRangeTransport(length, null);
  range.requestDataRange = (start, end) => {
    client.viewer
      .bytes({ ...file, start, end }, { signal })
      .then(async (part) => range.onDataRange(start, new Uint8Array(await part.arrayBuffer())))
      .catch(failure.reject);
  };
  const port = new Worker(workerUrl, { type: 'module' });
  const loading = getDocument({
    worker: PDFWorker.create({ port }),
    range,
    rangeChunkSize: 2 ** 19,
    disableAutoFetch: true,
    disableStream: true,
    disableWorkerRendering: true,
    verbosity: 0,
    // The content policy allows no WebAssembly, so scans are decoded by the scripts that stand in for it.
    useWasm: false,
    useWorkerFetch: true,
    wasmUrl: dataUrl('wasm'),
    cMapUrl: dataUrl('cmaps'),
    standardFontDataUrl: dataUrl('standard_fonts'),
  });
  let isOpen = false;
  signal.addEventListener('abort', () => {
    failure.reject(signal.reason);
    // PDF.js throws if it is destroyed while it opens a file. Until then its worker is all that there is to free.
    if (isOpen) void loading.destroy().finally(() => port.terminate());
    else port.terminate();
  });
  const pdf = await Promise.race([loading.promise, failure.promise]);
  isOpen = true;
  return pdf;
}

/** The page as a picture, and over it the same text unseen, so that it can be selected and copied. */
export async function drawPdfPage(
  page: PDFPageProxy,
  width: number,
  signal: AbortSignal,
): Promise<HTMLElement[]> {
  const natural = page.getViewport({ scale: 1 });
  const scale = width / natural.width;
  const sharpest = Math.sqrt(mostPixels / (natural.width * natural.height));
  const viewport = page.getViewport({ scale: Math.min(scale * devicePixelRatio, sharpest) });
  const canvas = Object.assign(document.createElement('canvas'), {
    width: viewport.width,
    height: viewport.height,
  });
  const container = document.createElement('div');
  container.style.setProperty('--total-scale-factor', String(scale * page.userUnit));
  const drawing = page.render({ canvas, viewport });
  const words = new TextLayer({
    container,
    textContentSource: page.streamTextContent(),
    viewport: page.getViewport({ scale }),
  });
  signal.addEventListener('abort', () => {
    drawing.cancel();
    words.cancel();
    page.cleanup();
  });
  await Promise.all([drawing.promise, words.render()]);
  return [canvas, container];
}
