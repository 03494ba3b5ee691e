import type { NamedDocument } from '../../src/main/reading/excerpts.ts';

export function paged(pages, name = 'report.pdf'): NamedDocument {
  let text = '';
  const places = pages.map((page, index) => {
    const start = text.length;
    text += `--- page ${index + 1} ---\n${page}\n\n`;
    return { kind: 'page', page: index + 1, start, end: text.length };
  });
  return { name, text, places, tables: [] };
}

export const plain = (text, name = 'note.txt'): NamedDocument => ({ name, text, places: [], tables: [] });

export const tabled = (rows, name = 'table.csv'): NamedDocument => ({
  ...plain(rows.join('\n'), name),
  tables: [{ start: 0, end: rows.join('\n').length }],
});

export const characters = (text) => text.length;
