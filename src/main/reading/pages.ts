// Chosen pages, written as `1-20,45`.
import type { DocumentPlace, DocumentText, TextRange } from './places.ts';

const ownPage = ({ page, attachment }: DocumentPlace): number | undefined => (attachment ? undefined : page);

/** The numbers of a document's pages or slides. Those of a mail's attachments are not the mail's own. */
export const pagesOf = ({ places }: Pick<DocumentText, 'places'>): number[] =>
  places.flatMap((place) => ownPage(place) ?? []);

/** Ascending pages as `1-20,45`. */
export function writePageList(pages: readonly number[]): string {
  return pages
    .map((page, index) => {
      if (pages[index - 1] !== page - 1) return `,${page}`;
      return pages[index + 1] === page + 1 ? '' : `-${page}`;
    })
    .join('')
    .slice(1);
}

export type PageChoice =
  { pages: number[] } | { problem: 'not-a-list' } | { problem: 'no-such-page'; page: number };

/** The pages that a list such as `1-20,45` names, ascending, if each is among those `available`. */
export function readPageList(list: string, available: readonly number[]): PageChoice {
  const known = new Set(available);
  const chosen = new Set<number>();
  for (const item of list.split(',')) {
    const [, first, last = first] = /^\s*(\d+)\s*(?:[-–—]\s*(\d+)\s*)?$/.exec(item) ?? [];
    if (!first || Number(last) < Number(first)) return { problem: 'not-a-list' };
    for (let page = Number(first); page <= Number(last); page += 1) {
      if (!known.has(page)) return { problem: 'no-such-page', page };
      chosen.add(page);
    }
  }
  return { pages: [...chosen].toSorted((a, b) => a - b) };
}

/** The document with only these pages, which keep their numbers. */
export function keepPages<Whole extends DocumentText>(document: Whole, pages: readonly number[]): Whole {
  const chosen = new Set<number | undefined>(pages);
  const places: DocumentPlace[] = [];
  const tables: TextRange[] = [];
  let text = '';
  for (const place of document.places) {
    if (!chosen.has(ownPage(place))) continue;
    const shift = text.length - place.start;
    const moved = ({ start, end }: TextRange): TextRange => ({
      start: Math.max(start, place.start) + shift,
      end: Math.min(end, place.end) + shift,
    });
    places.push({ ...place, ...moved(place) });
    tables.push(...document.tables.map(moved).filter(({ start, end }) => start < end));
    text += document.text.slice(place.start, place.end);
  }
  return { ...document, text, places, tables };
}
