import type { DocumentText, TextRange } from '../../reading/places.ts';

export const tidy = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replaceAll('\0', '').toWellFormed();

/** Tidying shortens the text, so it is done between the ends of the ranges, which move with it. */
export function tidyDocument({ text, places, tables }: DocumentText): DocumentText {
  const cuts = new Set([...places, ...tables].flatMap(({ start, end }) => [start, end])).add(text.length);
  const offsets = new Map<number, number>();
  let tidied = '';
  let previous = 0;
  for (const cut of [...cuts].sort((left, right) => left - right)) {
    tidied += tidy(text.slice(previous, cut));
    offsets.set(cut, tidied.length);
    previous = cut;
  }
  const moved = <Range extends TextRange>(range: Range): Range => ({
    ...range,
    start: offsets.get(range.start),
    end: offsets.get(range.end),
  });
  return { text: tidied, places: places.map(moved), tables: tables.map(moved) };
}
