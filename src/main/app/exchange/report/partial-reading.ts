import { partlyRead } from '../../../log/reading.ts';
import type { RunView } from '../../../log/run-view.ts';
import type { Language } from '../../../messages/wording.ts';
import { writePageList } from '../../../reading/pages.ts';
import { labels } from './labels.ts';

/** Whoever is handed an answer must not take it for a reading of the whole. Empty if everything was read. */
export function partialReading(view: RunView, language: Language): string[] {
  const words = labels[language];
  const { byPassages, files } = partlyRead(view);
  if (files.length === 0) return [];
  if (byPassages) return [words.onlyPassages];
  const lists = files.map(({ name, pages }) => `${name} (${writePageList(pages)})`);
  return [`${words.onlyPages}: ${lists.join(', ')}`];
}
