export type Token =
  | { type: 'open' | 'close' }
  /** A control word, or a control symbol such as `*` or `~`. */
  | { type: 'control'; word: string; value: number | undefined }
  /** One character for each byte, in the charset of the current font. */
  | { type: 'bytes'; bytes: string };

/** `source` has one character for each byte of the file. */
export function* rtfTokens(source: string): Generator<Token> {
  const pattern = /([^\\{}\r\n]+)|\\([a-z]{1,32})(-?\d{1,10})? ?|\\'([\da-f]{2})|\\(.)|([{}])/gis;
  for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
    const [, plain, word, digits, hex, symbol = '', brace] = match;
    if (plain) yield { type: 'bytes', bytes: plain };
    else if (hex) yield { type: 'bytes', bytes: String.fromCharCode(Number.parseInt(hex, 16)) };
    else if (brace) yield { type: brace === '{' ? 'open' : 'close' };
    else if (word === 'bin') pattern.lastIndex += Math.min(source.length, Math.max(0, Number(digits ?? 0)));
    else if (word) yield { type: 'control', word, value: digits === undefined ? undefined : Number(digits) };
    else if ('\\{}'.includes(symbol)) yield { type: 'bytes', bytes: symbol };
    else yield { type: 'control', word: '\r\n'.includes(symbol) ? 'par' : symbol, value: undefined };
  }
}
