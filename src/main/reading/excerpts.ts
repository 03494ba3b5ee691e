// Pieces of files as a model is shown them: each under a line that names its file and pages.
import { indexAt } from './bisect.ts';
import { pagesOf, writePageList } from './pages.ts';
import type { DocumentPlace, DocumentText, TextRange } from './places.ts';

export interface NamedDocument extends DocumentText {
  name: string;
}

export type TokenCounter = (text: string) => number;

export interface Excerpt extends TextRange {
  file: NamedDocument;
  /** The first row of the table in which the excerpt begins. */
  tableHeading?: string;
}

/** What one request holds of the files: a part, or the chosen passages. */
export interface Portion {
  /** Ready for a prompt. */
  text: string;
  /** `pages` ascend, and are empty for a file that has none. */
  files: { name: string; pages: number[] }[];
  excerpts: Excerpt[];
}

export const placesOf = ({ file, start, end }: Excerpt): DocumentPlace[] =>
  file.places.slice(indexAt(file.places, start), indexAt(file.places, end - 1) + 1);

export function excerptOf(file: NamedDocument, start: number, end: number): Excerpt {
  const table = file.tables[indexAt(file.tables, start)];
  const firstRowEnd = table ? file.text.indexOf('\n', table.start) : -1;
  const isPastFirstRow = table && firstRowEnd >= 0 && firstRowEnd < start;
  return {
    file,
    start,
    end,
    ...(isPastFirstRow && { tableHeading: file.text.slice(table.start, firstRowEnd) }),
  };
}

function titleOf(excerpt: Excerpt): string {
  const places = placesOf(excerpt);
  const [first] = places;
  const pages = pagesOf({ places });
  const where =
    pages.length > 0
      ? [
          `${first?.kind === 'slide' ? 'slide' : 'page'}${pages.length > 1 ? 's' : ''} ${writePageList(pages)}`,
        ]
      : [first?.attachment, first?.page ? `${first.kind} ${first.page}` : first?.label?.slice(0, 80)];
  return [excerpt.file.name, ...where].filter(Boolean).join(', ');
}

export function showExcerpt(excerpt: Excerpt): string {
  const { file, start, end, tableHeading } = excerpt;
  return [`=== ${titleOf(excerpt)} ===`, tableHeading, file.text.slice(start, end).trimEnd()]
    .filter(Boolean)
    .join('\n');
}

export const showExcerpts = (excerpts: readonly Excerpt[]): string => excerpts.map(showExcerpt).join('\n\n');

export function portionOf(excerpts: Excerpt[]): Portion {
  const files = Array.from(
    Map.groupBy(excerpts, ({ file }) => file),
    ([{ name }, own]) => ({
      name,
      pages: [...new Set(pagesOf({ places: own.flatMap(placesOf) }))],
    }),
  );
  return { text: showExcerpts(excerpts), files, excerpts };
}
