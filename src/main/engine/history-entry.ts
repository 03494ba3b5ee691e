import type { Step } from '../chain/chain.ts';
import type { Language } from '../messages/wording.ts';

const headings = { en: { step: 'Step', result: 'Result' }, ru: { step: 'Шаг', result: 'Результат' } };

/** A step's entry in the history. Chains read these entries, so their shape is CARL's to the letter. */
export function historyEntry(
  { number, title }: Pick<Step, 'number' | 'title'>,
  language: Language,
  { label, body }: { label?: string; body: string },
): string {
  const { step, result } = headings[language];
  return `${step} ${number}. ${title}${label ? ` [${label}]` : ''}\n${result}: ${body}\n`;
}
