/** A shorter key is a placeholder such as `ollama`, and masking it would damage ordinary text. */
const shortestMasked = 12;
const mask = '[key hidden]';

export function maskKey(text: string, key: string | undefined): string {
  return key && key.length >= shortestMasked ? text.replaceAll(key, mask) : text;
}

/** The length of the longest end of the text that the word may turn out to begin with. */
export function overlap(text: string, word: string): number {
  let length = Math.min(text.length, word.length - 1);
  while (length > 0 && !word.startsWith(text.slice(-length))) length--;
  return length;
}

/** Masks a text that comes in pieces, by holding back an end that could be the start of the key. */
export function createStreamMask(key: string | undefined): (piece: string, isLast: boolean) => string {
  if (!key || key.length < shortestMasked) return (piece) => piece;
  let held = '';
  return (piece, isLast) => {
    const text = maskKey(held + piece, key);
    const shown = text.length - (isLast ? 0 : overlap(text, key));
    held = text.slice(shown);
    return text.slice(0, shown);
  };
}
