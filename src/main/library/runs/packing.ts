// The stored form of a run's JSON. A string that starts with NUL is a stand-in: for a long text that is kept once
// as a blob, for a number that JSON lacks, or (with a second NUL) for a text that itself starts with one.
import { constants, inflateRawSync } from 'node:zlib';
import { isNonFinite, someLeaf } from '../../chain/json.ts';
import { deflate } from '../deflate.ts';

const mark = '\0';
const markInJson = '"\\u0000';
/** Shorter texts compress better beside their neighbours than a blob and its reference would store them. */
const longText = 4096;

const mayNeedStandIn = (item: unknown): boolean =>
  typeof item === 'string' ? item.length >= longText || item.startsWith(mark) : isNonFinite(item);

export function pack(value: unknown, keepText: (text: string) => string): Buffer {
  function withStandIn(_key: string, item: unknown): unknown {
    if (typeof item === 'number') return Number.isFinite(item) ? item : `${mark}#${item}`;
    if (typeof item !== 'string') return item;
    // UTF-8 cannot hold half a surrogate pair, and JSON can.
    if (item.length >= longText && item.isWellFormed()) return `${mark}@${keepText(item)}`;
    return item.startsWith(mark) ? mark + item : item;
  }
  const json = JSON.stringify(value, someLeaf(value, mayNeedStandIn) ? withStandIn : undefined);
  return deflate(json, constants.Z_BEST_SPEED);
}

export function unpack(packed: Uint8Array, readText: (sha256: string) => string): unknown {
  const json = inflateRawSync(packed).toString();
  if (!json.includes(markInJson)) return JSON.parse(json);
  return JSON.parse(json, (_key, item: unknown) => {
    if (typeof item !== 'string' || !item.startsWith(mark)) return item;
    if (item[1] === '@') return readText(item.slice(2));
    return item[1] === '#' ? Number(item.slice(2)) : item.slice(1);
  });
}
