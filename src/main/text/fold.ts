/** Equal for texts that differ only in case, in ё and е, or in Unicode form. */
export function foldText(text: string): string {
  return text.normalize().toLowerCase().replaceAll('ё', 'е');
}

/** Whether every word of the query is somewhere in the text. */
export function matches(text: string, query: string): boolean {
  const folded = foldText(text);
  return foldText(query)
    .split(/\s+/)
    .every((word) => folded.includes(word));
}
