// A text is guessed by its kinds of character, and the guess is corrected by really counting a sample of it.
import { guessTokens } from '../../engine/estimate/tokens.ts';

export type Tokenizer = (text: string) => Promise<number | undefined>;

/** For a shorter text, the tokenizer's third of a second is not worth what it would add. */
const longText = 20_000;
const sampleSlices = 20;
const sliceLength = 1000;

function sampleOf(text: string): string {
  if (text.length <= sampleSlices * sliceLength) return text.toWellFormed();
  const stride = Math.floor(text.length / sampleSlices);
  const slice = (index: number): string => text.slice(index * stride, index * stride + sliceLength);
  return Array.from({ length: sampleSlices }, (_, index) => slice(index))
    .join(' ')
    .toWellFormed();
}

async function commonTokenizer(text: string): Promise<number> {
  const tokenizer = await import('gpt-tokenizer/encoding/o200k_base');
  return tokenizer.countTokens(text, { disallowedSpecial: new Set() });
}

/** By the model's own tokenizer if there is one that answers, else as for a large vocabulary. */
async function countTokens(text: string, ownTokenizer?: Tokenizer): Promise<number> {
  if (!text) return 0;
  const sample = sampleOf(text);
  const counted =
    (await ownTokenizer?.(sample)) ?? (text.length > longText ? await commonTokenizer(sample) : undefined);
  return Math.round(guessTokens(text) * (counted ? counted / guessTokens(sample) : 1));
}

/** Counts each document beforehand. Any other text is scaled like `wording`, the steps' own texts. */
export async function createCounter(
  documents: readonly string[],
  wording: string,
  ownTokenizer?: Tokenizer,
): Promise<(text: string) => number> {
  const counts = new Map<string, number>();
  for (const text of new Set(documents)) counts.set(text, await countTokens(text, ownTokenizer));
  const scale =
    ownTokenizer && wording ? (await countTokens(wording, ownTokenizer)) / guessTokens(wording) : 1;
  return (text) => counts.get(text) ?? Math.round(guessTokens(text) * scale);
}
