import { diffArrays } from 'diff';

export interface DiffPart {
  text: string;
  /** Absent for text that both sides have. */
  change?: 'added' | 'removed';
}

/** Diffing takes time that grows with the square of the number of changes. */
const mostEdits = 1500;

/** Word by word, or line by line if the texts are far apart, or as one replacement if they share next to nothing. */
export function wordDiff(before: string, after: string): DiffPart[] {
  // The package's own word splitter knows only Latin letters.
  for (const token of [/[\p{L}\p{N}\p{M}_]+|\s+|./gsu, /[^\n]*\n|[^\n]+/g]) {
    const parts = diffArrays<string>(before.match(token) ?? [], after.match(token) ?? [], {
      maxEditLength: mostEdits,
    });
    if (!parts) continue;
    return parts.map(({ value, added, removed }) => ({
      text: value.join(''),
      ...(added && { change: 'added' }),
      ...(removed && { change: 'removed' }),
    }));
  }
  const replacement: DiffPart[] = [
    { text: before, change: 'removed' },
    { text: after, change: 'added' },
  ];
  return replacement.filter((part) => part.text);
}
