/** The start of an answer on one line, without the signs of Markdown or JSON. */
export function plainPreview(preview: string): string {
  const text = preview.replace(/^```\w* /, '');
  const plain = /^[[{]\s*["{[]/.test(text)
    ? text.replace(/[{}[\]"]/g, '').replace(/\s+,/g, ',')
    : text.replace(/\*\*|`|(?<=^|\s)(#{1,6}|>|\|[|:\- ]*-[|:\- ]*\||\|)(?=\s|$)/g, '');
  return plain.replace(/\s+/g, ' ').trim();
}

const telling = ['note', 'chainName', 'model', 'taskPreview', 'answerPreview'] as const;
type Told = Record<(typeof telling)[number], string | null>;

/** What a run has that another lacks, the most telling first. */
export function distinguishing(run: Told, from: Told): string[] {
  return telling.flatMap((fact) => (run[fact] && run[fact] !== from[fact] ? plainPreview(run[fact]) : []));
}
