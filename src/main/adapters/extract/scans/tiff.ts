import UTIF, { type IFD } from 'utif2';
import { asBuffer, damaged, type Extraction } from '../extraction.ts';
import { joinPages } from '../pages.ts';

const tags = {
  kind: 't254',
  width: 't256',
  height: 't257',
  stripStarts: 't273',
  stripLengths: 't279',
  across: 't282',
  down: 't283',
};

const numbersOf = (page: IFD, tag: keyof typeof tags): number[] =>
  (page[tags[tag]] as number[] | undefined) ?? [];

function isCutOff(page: IFD, fileLength: number): boolean {
  const lengths = numbersOf(page, 'stripLengths');
  return numbersOf(page, 'stripStarts').some((start, index) => start + (lengths[index] ?? 0) > fileLength);
}

export function tiffPages(bytes: Uint8Array): IFD[] {
  let pages: IFD[];
  try {
    pages = UTIF.decode(asBuffer(bytes));
  } catch {
    throw damaged();
  }
  if (pages.some((page) => !numbersOf(page, 'width')[0] || isCutOff(page, bytes.length))) throw damaged();
  // The lowest bit marks a thumbnail.
  return pages.filter((page) => ((numbersOf(page, 'kind')[0] ?? 0) & 1) === 0);
}

/** `stretch`: a fax has half as many dots down the page as across it. */
export function decodeTiffPage(bytes: Uint8Array, page: IFD): { rgba: Uint8Array; stretch: number } {
  UTIF.decodeImage(asBuffer(bytes), page);
  const resolution = (tag: 'across' | 'down'): number => {
    const [dots = 1, per = 1] = numbersOf(page, tag).flat();
    return dots / per;
  };
  const stretch = resolution('across') / resolution('down');
  return { rgba: UTIF.toRGBA8(page), stretch: stretch > 0.2 && stretch < 5 ? stretch : 1 };
}

export const readTiff = (bytes: Uint8Array): Extraction =>
  joinPages(
    'tiff',
    tiffPages(bytes).map((_, index) => ({ page: index + 1, text: '', isScan: true })),
  );
