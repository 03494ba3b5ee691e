// Form values, typed-on text, strike-outs and comments lie over a page, and are no part of its own drawing.
import { AnnotationType, type PDFDocumentProxy, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { pointAt, type Drawing } from './drawing.ts';
import { turned, type Glyph, type Rule } from './glyphs.ts';

interface Annotation {
  subtype: string;
  rect: number[];
  hidden?: boolean;
  rotation?: number;
  fieldValue?: string | string[] | null;
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
  options?: { exportValue: string; displayValue: string }[];
  contentsObj?: { str: string };
  textContent?: string[];
  quadPoints?: ArrayLike<number> | null;
}

function fieldText({ fieldValue, options, ...field }: Annotation): string {
  if (field.checkBox || field.radioButton)
    return fieldValue !== 'Off' && fieldValue === (field.exportValue ?? field.buttonValue) ? '☒' : '☐';
  return [fieldValue ?? []]
    .flat()
    .map((value) => options?.find(({ exportValue }) => exportValue === value)?.displayValue ?? value)
    .join(', ');
}

function textOf(annotation: Annotation): string {
  const contents = annotation.contentsObj?.str.trim() ?? '';
  if (annotation.subtype === 'Widget') return fieldText(annotation);
  if (annotation.subtype === 'FreeText') return contents || (annotation.textContent ?? []).join(' ');
  return contents && !['Link', 'Popup'].includes(annotation.subtype) ? `[comment: ${contents}]` : '';
}

/** The line of print that a box stands on: of the baselines that cross it, the nearest one's. */
function labelOf(glyphs: Glyph[], box: Glyph, height: number): Glyph | undefined {
  const distance = ({ x, y }: Glyph): number => Math.abs(x - box.x) + 10 * Math.abs(y - box.y);
  const beside = glyphs.filter(({ angle, y }) => angle === box.angle && Math.abs(y - box.y) < 0.6 * height);
  return beside.sort((one, other) => distance(one) - distance(other))[0];
}

function glyphOf(annotation: Annotation, drawing: Drawing, pageAngle: number): Glyph[] {
  const text = textOf(annotation).replace(/\s+/g, ' ').trim();
  if (!text) return [];
  const { rect, rotation = 0 } = annotation;
  const angle = (pageAngle - rotation + 360) % 360;
  const one = turned(pointAt(drawing.matrix, rect[0], rect[1]), -angle);
  const other = turned(pointAt(drawing.matrix, rect[2], rect[3]), -angle);
  // A tall box is filled from its top.
  const height = Math.min(Math.abs(one.y - other.y), 24);
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y) + height / 2 + 3];
  const box = { text, x, y, width: Math.abs(one.x - other.x), size: 10, angle, isSpaced: true };
  const label = labelOf(drawing.glyphs, box, height);
  return [{ ...box, y: label?.y ?? y, size: label?.size ?? box.size }];
}

function strikesOf({ subtype, quadPoints, rect }: Annotation, { matrix }: Drawing): Rule[] {
  if (subtype !== 'StrikeOut') return [];
  const corners = quadPoints ?? [rect[0], rect[3], 0, 0, 0, 0, rect[2], rect[1]];
  return Array.from({ length: corners.length / 8 }, (_, quad) => [
    pointAt(matrix, corners[quad * 8], corners[quad * 8 + 1]),
    pointAt(matrix, corners[quad * 8 + 6], corners[quad * 8 + 7]),
  ]);
}

/** Those with more than links. Asking a page that has a link for its annotations makes PDF.js parse it a second time. */
export async function annotatedPages(document: PDFDocumentProxy): Promise<Set<number>> {
  const types = new Set(Object.values<number>(AnnotationType).filter((type) => type !== AnnotationType.LINK));
  const found = (await document.getAnnotationsByType(types, new Set())) as { pageIndex: number }[] | null;
  return new Set(found?.map(({ pageIndex }) => pageIndex + 1));
}

export async function withAnnotations(page: PDFPageProxy, drawing: Drawing): Promise<Drawing> {
  const shown = ((await page.getAnnotations()) as Annotation[]).filter(({ hidden }) => !hidden);
  return {
    ...drawing,
    glyphs: drawing.glyphs.concat(shown.flatMap((annotation) => glyphOf(annotation, drawing, page.rotate))),
    rules: drawing.rules.concat(shown.flatMap((annotation) => strikesOf(annotation, drawing))),
  };
}
