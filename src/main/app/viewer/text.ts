// A long text as the viewer takes it: in blocks that are fetched as they come into view, and searched here.
import type { DocumentText, TextRange } from '../../reading/places.ts';

export interface TextBlock extends TextRange {
  /** For guessing its height. */
  lines: number;
}

const blockLength = 6000;
const mostMatches = 10_000;

/** At the end of a line if there is one, else of a word, and never within a character. */
function cutPoint(piece: string): number {
  const afterSpace = piece.lastIndexOf('\n') + 1 || piece.lastIndexOf(' ') + 1;
  return afterSpace || piece.length - (/[\ud800-\udbff]$/.test(piece) ? 1 : 0);
}

/** Together the whole text. Each place starts a block. */
export function blocksOf({ text, places }: Pick<DocumentText, 'text' | 'places'>): TextBlock[] {
  const blocks: TextBlock[] = [];
  for (const place of places.length > 0 ? places : [{ start: 0, end: text.length }]) {
    for (let start = place.start; start < place.end;) {
      const isLast = place.end - start <= blockLength;
      const end = isLast ? place.end : start + cutPoint(text.slice(start, start + blockLength));
      blocks.push({ start, end, lines: text.slice(start, end - 1).split('\n').length });
      start = end;
    }
  }
  return blocks;
}

const alike = ['[её]', '[-−–‑]', '["«»“”„]', "['’]"];

function signPattern(sign: string): string {
  if (/\s/.test(sign)) return String.raw`\s+`;
  return (
    alike.find((signs) => signs.slice(1, -1).includes(sign)) ?? sign.replace(/[$()*+.?[\\\]^{|}]/, '\\$&')
  );
}

/** Case, line breaks and the look of a dash or a quote do not matter, since nobody types them as they were printed. */
export function findInText(text: string, query: string): { matches: TextRange[]; hasMore: boolean } {
  const wanted = query.trim().toLowerCase().replace(/\s+/g, ' ');
  if (!wanted) return { matches: [], hasMore: false };
  const matches = text
    .matchAll(new RegExp(wanted.replace(/./gs, signPattern), 'gi'))
    .take(mostMatches + 1)
    .map(({ index, 0: found }) => ({ start: index, end: index + found.length }))
    .toArray();
  return { matches: matches.slice(0, mostMatches), hasMore: matches.length > mostMatches };
}
