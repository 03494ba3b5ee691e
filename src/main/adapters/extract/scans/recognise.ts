import type { Line, RecognizeOptions, Worker } from 'tesseract.js';
import { rectangleOf, type Glyph, type PageContent } from '../pdf/glyphs.ts';
import { layOut } from '../pdf/layout.ts';
import { greyPicture, withPagePictures, type PagePicture } from './page-pictures.ts';
import type { LanguageFile, RecognisedPage } from './recognised-page.ts';
import { startTesseract } from './tesseract.ts';

const settings = {
  rotateAuto: true,
  // The default mode drops a ruled table whole, and the automatic one reads a table column by column.
  tessedit_pageseg_mode: '4',
  // The default threshold loses the darker part of an unevenly lit page.
  thresholding_method: '2',
  user_defined_dpi: '300',
} as Partial<RecognizeOptions>;

/** Below this the page may be on its side. A page in an unknown language scores about 35 whichever way up. */
const uprightConfidence = 65;
const legibleConfidence = 50;
/** About a line of sure text, and about a word. */
const [uprightWorth, legibleWorth] = [5000, 300];

interface Attempt {
  words: Glyph[];
  confidence: number;
}

async function attempt(tesseract: Worker, { canvas, content }: PagePicture, turn: number): Promise<Attempt> {
  const { file, width, height } = greyPicture(canvas, turn);
  const { data } = await tesseract.recognize(file, settings, { text: true, blocks: true });
  const scale = content.width / canvas.width;
  const angle = -turn - ((data.rotateRadians ?? 0) * 180) / Math.PI;
  const wordsOf = ({ words, baseline, rowAttributes }: Line): Glyph[] =>
    words
      // A table's rules are read as bars.
      .filter(({ text }) => /[^\s|]/.test(text))
      .map(({ text, bbox }) => ({
        text,
        x: (bbox.x0 - width / 2) * scale,
        y: ((baseline.y0 + baseline.y1) / 2 - height / 2) * scale,
        width: (bbox.x1 - bbox.x0) * scale,
        size: Math.max(rowAttributes.rowHeight * scale, 1),
        angle,
        isSpaced: true,
      }));
  const lines = (data.blocks ?? [])
    .flatMap((block) => block.paragraphs)
    .flatMap((paragraph) => paragraph.lines);
  // Tesseract reads a line that runs down the page too, but its words then have no order across it.
  const upright = lines.filter(({ baseline: { x0, x1, y0, y1 } }) => Math.abs(x1 - x0) > Math.abs(y1 - y0));
  const words = upright.flatMap(wordsOf);
  return { words, confidence: words.length > 0 && upright.length > lines.length / 2 ? data.confidence : 0 };
}

/** What the page really holds is exact, so it takes the place of what was recognised there. */
function besideRealText(words: Glyph[], content: PageContent): Glyph[] {
  const real = content.glyphs.map((glyph) => rectangleOf(glyph, content));
  const fresh = words.filter((word) => {
    const { left, top, width, height } = rectangleOf(word, content);
    const [x, y] = [left + width / 2, top + height / 2];
    return !real.some(
      (box) =>
        x > box.left - 0.003 && x < box.left + box.width + 0.003 && y > box.top && y < box.top + box.height,
    );
  });
  const angle = words[0]?.angle ?? 0;
  // A value typed onto a slightly skewed form belongs in the row of its label.
  return [
    ...fresh,
    ...content.glyphs.map((glyph) => (Math.abs(glyph.angle - angle) < 1 ? { ...glyph, angle } : glyph)),
  ];
}

/** A stray mark can be read with high confidence, so the amount that was read counts too. */
const worthOf = ({ words, confidence }: Attempt): number =>
  confidence < legibleConfidence
    ? 0
    : confidence *
      words
        .map(({ text }) => text)
        .join('')
        .replace(/[^\p{L}\p{N}]/gu, '').length;

/** Nothing says which way up a scan is, so it is turned until it reads well. */
async function bestAttempt(tesseract: Worker, picture: PagePicture): Promise<Attempt | undefined> {
  const attempts: Attempt[] = [];
  for (const turn of [0, 90, 270, 180]) {
    const next = await attempt(tesseract, picture, turn);
    if (next.confidence >= uprightConfidence && worthOf(next) >= uprightWorth) return next;
    attempts.push(next);
    const isBlank = attempts.length === 2 && attempts.every(({ words }) => words.length === 0);
    if (isBlank) break;
  }
  return attempts
    .filter((one) => worthOf(one) >= legibleWorth)
    .sort((one, other) => worthOf(other) - worthOf(one))[0];
}

async function recognisePage(tesseract: Worker, picture: PagePicture): Promise<Omit<RecognisedPage, 'page'>> {
  const best = await bestAttempt(tesseract, picture);
  const { content } = picture;
  if (!best) return { ...layOut(content), confidence: 0 };
  return {
    ...layOut({ ...content, glyphs: besideRealText(best.words, content) }),
    confidence: best.confidence,
  };
}

export async function recognisePages(
  bytes: Uint8Array,
  pages: number[],
  languages: LanguageFile[],
  onPage: (page: RecognisedPage) => void,
): Promise<void> {
  const tesseract = await startTesseract(languages);
  try {
    await withPagePictures(bytes, async (pictureOf) => {
      for (const page of pages) onPage({ page, ...(await recognisePage(tesseract, await pictureOf(page))) });
    });
  } finally {
    await tesseract.terminate();
  }
}
