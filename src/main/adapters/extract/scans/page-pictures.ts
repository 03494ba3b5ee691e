// Draws the pages of a PDF or a TIFF, to be recognised.
import { createCanvas, ImageData, type Canvas } from '@napi-rs/canvas';
import { damaged } from '../extraction.ts';
import { formatOf } from '../format.ts';
import type { PageContent } from '../pdf/glyphs.ts';

export interface PagePicture {
  canvas: Canvas;
  /** The page's size, and the text that it really holds, such as a stamp. */
  content: PageContent;
}

type UsePictures = (pictureOf: (page: number) => Promise<PagePicture>) => Promise<void>;

const dotsPerPoint = 300 / 72;
/** A3 at 300 dpi fits. A poster or a photo is drawn coarser. */
const mostPixels = 18e6;

const fitted = (scale: number, width: number, height: number): number =>
  Math.min(scale, Math.sqrt(mostPixels / (width * height)));

async function withPdfPictures(bytes: Uint8Array, use: UsePictures): Promise<void> {
  const [{ withPdf }, { contentOf }] = await Promise.all([
    import('../pdf/open.ts'),
    import('../pdf/index.ts'),
  ]);
  await withPdf(bytes, 'text', (texts) =>
    withPdf(bytes, 'pictures', (pictures) =>
      use(async (number) => {
        const content = await contentOf(texts, number);
        const page = await pictures.getPage(number);
        const viewport = page.getViewport({ scale: fitted(dotsPerPoint, content.width, content.height) });
        const canvas = createCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
        await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport }).promise;
        await pictures.cleanup();
        return { canvas, content };
      }),
    ),
  );
}

async function withTiffPictures(bytes: Uint8Array, use: UsePictures): Promise<void> {
  const { decodeTiffPage, tiffPages } = await import('./tiff.ts');
  const pages = tiffPages(bytes);
  await use(async (number) => {
    // Decoding leaves the pixels on the page's object, so it is given a copy.
    const page = structuredClone(pages[number - 1]);
    if (!page) throw damaged();
    const { rgba, stretch } = decodeTiffPage(bytes, page);
    const dots = createCanvas(page.width, page.height);
    dots
      .getContext('2d')
      .putImageData(new ImageData(new Uint8ClampedArray(rgba.buffer), page.width, page.height), 0, 0);
    const scale = fitted(1, page.width, page.height * stretch);
    const canvas = createCanvas(Math.ceil(page.width * scale), Math.ceil(page.height * stretch * scale));
    canvas.getContext('2d').drawImage(dots, 0, 0, canvas.width, canvas.height);
    const [width, height] = [canvas.width / dotsPerPoint, canvas.height / dotsPerPoint];
    return { canvas, content: { width, height, glyphs: [], rules: [] } };
  });
}

export const withPagePictures = (bytes: Uint8Array, use: UsePictures): Promise<void> =>
  formatOf({ name: '', bytes }) === 'pdf' ? withPdfPictures(bytes, use) : withTiffPictures(bytes, use);

export async function pageAsJpeg(bytes: Uint8Array, page: number): Promise<Uint8Array> {
  let jpeg: Uint8Array = new Uint8Array();
  await withPagePictures(bytes, async (pictureOf) => {
    jpeg = new Uint8Array(await (await pictureOf(page)).canvas.encode('jpeg'));
  });
  return jpeg;
}

/** The picture on white, turned clockwise by a right angle or several, as a grey PGM file. */
export function greyPicture(
  source: Canvas,
  degrees: number,
): { file: Buffer; width: number; height: number } {
  const [width, height] = degrees % 180 ? [source.height, source.width] : [source.width, source.height];
  const context = createCanvas(width, height).getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.translate(width / 2, height / 2);
  context.rotate((degrees * Math.PI) / 180);
  context.drawImage(source, -source.width / 2, -source.height / 2);
  const { data } = context.getImageData(0, 0, width, height);
  const grey = Buffer.alloc(width * height);
  for (let at = 0; at < grey.length; at += 1)
    grey[at] = 0.3 * (data[4 * at] ?? 0) + 0.59 * (data[4 * at + 1] ?? 0) + 0.11 * (data[4 * at + 2] ?? 0);
  return { file: Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), grey]), width, height };
}
