// The stored form of a run's JSON. A string that starts with NUL is a stand-in: for a long text or a picture that
// is kept once as a blob, for a number that JSON lacks, or (with a second NUL) for a text that itself starts with one.
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';

const mark = '\0';
const markInJson = '\\u0000';
/** Shorter texts compress better beside their neighbours than a blob and its reference would store them. */
const longText = 4096;

/** A picture's address is kept as its bytes, which are often those of a file that is stored already. */
function standInFor(text: string, keep: (content: string | Uint8Array) => string): string {
  const [head] = /^data:image\/\w+;base64,/.exec(text) ?? [];
  const bytes = head && Buffer.from(text.slice(head.length), 'base64');
  return bytes && head + bytes.toString('base64') === text
    ? `${mark}%${head}${keep(bytes)}`
    : `${mark}@${keep(text)}`;
}

export function pack(value: unknown, keep: (content: string | Uint8Array) => string): Buffer {
  function withStandIn(_key: string, item: unknown): unknown {
    if (typeof item === 'number') return Number.isFinite(item) ? item : `${mark}#${item}`;
    if (typeof item !== 'string') return item;
    // UTF-8 cannot hold half a surrogate pair, and JSON can.
    if (item.length >= longText && item.isWellFormed()) return standInFor(item, keep);
    return item.startsWith(mark) ? mark + item : item;
  }
  return deflateRawSync(JSON.stringify(value, withStandIn), { level: constants.Z_BEST_SPEED });
}

export function unpack(
  packed: Uint8Array,
  readText: (sha256: string, encoding: 'utf8' | 'base64') => string,
): unknown {
  function withoutStandIn(_key: string, item: unknown): unknown {
    if (typeof item !== 'string' || !item.startsWith(mark)) return item;
    if (item[1] === '@') return readText(item.slice(2), 'utf8');
    if (item[1] === '%') return item.slice(2).replace(/\w+$/, (sha256) => readText(sha256, 'base64'));
    return item[1] === '#' ? Number(item.slice(2)) : item.slice(1);
  }
  const json = inflateRawSync(packed).toString();
  // A reviver makes parsing several times slower, and most rows have no stand-in.
  return JSON.parse(json, json.includes(markInJson) ? withoutStandIn : undefined);
}
