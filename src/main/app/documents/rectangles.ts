// Where a piece of a document's text stands on its pages.
import { layOutPage } from '../../adapters/extract/index.ts';
import { enclosing, type PageRectangle } from '../../adapters/extract/pdf/glyphs.ts';
import type { PageLayout } from '../../adapters/extract/pdf/layout.ts';
import { bodyStart } from '../../adapters/extract/scans/recognised-page.ts';
import type { DocumentText, TextRange } from '../../reading/places.ts';
import type { App } from '../app.ts';
import { keyOf, type DocumentSource } from './cache.ts';
import { recallLayout } from './scans.ts';

export interface MarkedPage {
  page: number;
  attachment?: string;
  /** One for each line or cell. */
  rectangles: PageRectangle[];
}

function rectanglesIn({ text, boxes }: PageLayout, { start, end }: TextRange): PageRectangle[] {
  const rectangles: PageRectangle[] = [];
  let previousEnd = 0;
  for (const { start: from, end: to, ...box } of boxes) {
    if (to <= start || from >= end) continue;
    const joined = /\n| {2}/.test(text.slice(previousEnd, from)) ? undefined : rectangles.pop();
    rectangles.push(joined ? enclosing(joined, box) : box);
    previousEnd = to;
  }
  return rectangles;
}

/**
 * `document` is the text that `range` counts in, which may be a past run's. A page that reads differently today is
 * left out, so nothing is marked in the wrong place. Nothing is recognised.
 */
export async function findRectangles(
  app: App,
  file: DocumentSource,
  { text, places }: Pick<DocumentText, 'text' | 'places'>,
  range: TextRange,
  signal?: AbortSignal,
): Promise<MarkedPage[]> {
  const marked: MarkedPage[] = [];
  for (const place of places) {
    const { kind, page, attachment, start, end } = place;
    if (kind !== 'page' || !page || end <= range.start || start >= range.end) continue;
    const offset = bodyStart(text, place);
    const body = text.slice(offset, end).trimEnd();
    if (!body) continue;
    const layout = place.recognised
      ? recallLayout(app, keyOf(file), place, body)
      : await layOutPage(file, place, signal);
    if (layout?.text !== body) continue;
    const rectangles = rectanglesIn(layout, { start: range.start - offset, end: range.end - offset });
    if (rectangles.length > 0) marked.push({ page, attachment, rectangles });
  }
  return marked;
}
