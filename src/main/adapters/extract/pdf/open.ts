import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getDocument, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { RepriseError } from '../../../messages/errors/index.ts';
import { asBuffer, damaged } from '../extraction.ts';

const folder = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));

const settings = {
  /** Pictures are not decoded, so finding that a page is a scan costs little. A font's name tells a symbol font. */
  text: { maxImageSize: 0, fontExtraProperties: true },
  /** Without the decoders in `wasm`, a fax or JBIG2 scan is drawn blank, with no error. */
  pictures: { wasmUrl: `${folder}/wasm/`, standardFontDataUrl: `${folder}/standard_fonts/` },
};

/** PDF.js reads what it can of half a file and says nothing of the rest. */
function isCutOff(bytes: Buffer): boolean {
  const end = Math.max(bytes.lastIndexOf('%%EOF'), bytes.lastIndexOf('startxref'));
  return end < 0 || bytes.includes(' 0 obj', end);
}

export async function withPdf<Result>(
  bytes: Uint8Array,
  purpose: keyof typeof settings,
  use: (document: PDFDocumentProxy) => Promise<Result>,
): Promise<Result> {
  if (isCutOff(asBuffer(bytes))) throw damaged();
  const loading = getDocument({
    // PDF.js empties the array that it is given.
    data: new Uint8Array(bytes),
    verbosity: 0,
    // Chinese, Japanese and Korean PDFs often only name their character map.
    cMapUrl: `${folder}/cmaps/`,
    ...settings[purpose],
  });
  try {
    return await use(await loading.promise);
  } catch (error) {
    if (error instanceof RepriseError) throw error;
    const isLocked = error instanceof Error && error.name === 'PasswordException';
    throw isLocked ? new RepriseError('document-locked') : damaged();
  } finally {
    await loading.destroy();
  }
}
