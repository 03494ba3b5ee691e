// The text of a document that has pages.
import { note } from '../../messages/notes/index.ts';
import type { DocumentPlace } from '../../reading/places.ts';
import { checkTextLength, damaged, type DocumentKind, type Extraction } from './extraction.ts';

export interface PageText {
  page: number;
  text: string;
  label?: string;
  isScan: boolean;
  /** Some of its letters have no character. */
  hasGaps?: boolean;
}

export type PageAddress = Pick<DocumentPlace, 'page' | 'attachment'>;

export const pageHeading = (page = 0): string => `--- page ${page} ---\n`;

/** Such as `2, 5–9`, or `lease.pdf: 1–3` in a mail. */
export function listPages(addresses: PageAddress[]): string {
  const lists = [...Map.groupBy(addresses, ({ attachment }) => attachment)].map(([attachment, own]) => {
    const runs: [first: number, last: number][] = [];
    for (const { page = 0 } of own) {
      const run = runs.at(-1);
      if (run?.[1] === page - 1) run[1] = page;
      else runs.push([page, page]);
    }
    const list = runs.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(', ');
    return attachment ? `${attachment}: ${list}` : list;
  });
  return lists.join('; ');
}

export function joinPages(kind: DocumentKind, unordered: PageText[]): Extraction {
  if (unordered.length === 0) throw damaged();
  const pages = unordered.toSorted((one, other) => one.page - other.page);
  let text = '';
  const places = pages.map(({ page, label, isScan, text: body }): DocumentPlace => {
    const start = text.length;
    text += `${pageHeading(page)}${body}`.trimEnd() + (page < pages.length ? '\n\n' : '');
    const printed = label && label !== String(page) ? { label } : {};
    return { kind: 'page', page, start, end: text.length, ...printed, ...(isScan && { unread: true }) };
  });
  checkTextLength(text.length);
  const withGaps = pages.filter(({ hasGaps, isScan }) => hasGaps && !isScan);
  const warnings =
    withGaps.length > 0 ? [note('pages-with-unknown-signs', { pages: listPages(withGaps) })] : [];
  if (pages.every((page) => !page.text && !page.isScan)) warnings.push(note('document-empty'));
  return { kind, text, places, tables: [], warnings };
}
