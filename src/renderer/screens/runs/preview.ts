/** The start of an answer on one line, without the signs of Markdown or JSON. */
export function plainPreview(preview: string): string {
  const text = preview.replace(/^```\w* /, '');
  const plain = /^[[{]\s*["{[]/.test(text)
    ? text.replace(/[{}[\]"]/g, '').replace(/\s+,/g, ',')
    : text.replace(/\*\*|`|(?<=^|\s)(#{1,6}|>|\|[|:\- ]*-[|:\- ]*\||\|)(?=\s|$)/g, '');
  return plain.replace(/\s+/g, ' ').trim();
}
