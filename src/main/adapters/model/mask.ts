/** A shorter key is a placeholder such as `ollama`, and masking it would damage ordinary text. */
const shortestMasked = 12;
const mask = '[key hidden]';

export function maskKeys(text: string, keys: readonly string[]): string {
  return keys.reduce(
    (masked, key) => (key.length < shortestMasked ? masked : masked.replaceAll(key, mask)),
    text,
  );
}

/** The length of the longest end of the text that the word may turn out to begin with. */
export function overlap(text: string, word: string): number {
  let length = Math.min(text.length, word.length - 1);
  while (length > 0 && !word.startsWith(text.slice(-length))) length--;
  return length;
}

/** Masks a text that comes in pieces, by holding back an end that could be the start of a key. */
export function createStreamMask(keys: readonly string[]): (piece: string, isLast: boolean) => string {
  const masked = keys.filter((key) => key.length >= shortestMasked);
  let held = '';
  return (piece, isLast) => {
    const text = maskKeys(held + piece, masked);
    const shown = text.length - (isLast ? 0 : Math.max(0, ...masked.map((key) => overlap(text, key))));
    held = text.slice(shown);
    return text.slice(0, shown);
  };
}
