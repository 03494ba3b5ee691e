/** Text as the library compares it: case and ё/е make no difference. */
export function fold(text: string): string {
  return text.normalize().toLowerCase().replaceAll('ё', 'е');
}

/** Whether every word of the query is somewhere in the text. */
export function matches(text: string, query: string): boolean {
  const folded = fold(text);
  return fold(query)
    .split(/\s+/)
    .every((word) => folded.includes(word));
}
