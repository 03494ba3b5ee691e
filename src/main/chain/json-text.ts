// JSON as Python writes it: standard JSON, plus the bare words NaN, Infinity and -Infinity.
import { visit } from 'jsonc-parser';
import { RepriseError } from '../messages/errors/index.ts';
import type { Json } from './json.ts';

/** Far above any real file, and far below the depth at which a recursive walk would overflow the stack. */
const maxJsonDepth = 200;

/** Each word travels through the standard parser and serialiser as a number that nobody would write. */
const standIns = new Map([
  ['NaN', 7.7701234567e-301],
  ['Infinity', 7.7701234567e-302],
  ['-Infinity', 7.7701234567e-303],
]);
const words = new Map([...standIns].map(([word, standIn]) => [standIn, word]));
const standInPattern = '7\\.7701234567e-30[123]';

/** Replaces matches of a pattern that lie outside strings. A regular expression for a whole string overflows on long ones. */
function replaceOutsideStrings(text: string, pattern: string, replace: (found: string) => string): string {
  let inString = false;
  return text.replace(new RegExp(`\\\\.|"|${pattern}`, 'g'), (found) => {
    if (found === '"') inString = !inString;
    return inString || found === '"' || found.startsWith('\\') ? found : replace(found);
  });
}

const replaceWords = (text: string, replace: (word: string) => string): string =>
  replaceOutsideStrings(text, 'NaN|-?Infinity', replace);

const asStandardJson = (text: string): string => replaceWords(text, (word) => String(standIns.get(word)));

function refuseDeepNesting(text: string): void {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > maxJsonDepth)
      throw new RepriseError('json-too-deep', { limit: maxJsonDepth });
  }
}

function syntaxError(text: string): RepriseError {
  if (!text.trim()) return new RepriseError('json-empty');
  let first: { offset: number; line: number; column: number } | undefined;
  // JSON.parse gives no position for most faults. Numbers of the same length keep the columns true.
  visit(
    replaceWords(text, (word) => '1'.repeat(word.length)),
    { onError: (_error, offset, _length, line, column) => void (first ??= { offset, line, column }) },
    { disallowComments: true },
  );
  const { offset, line, column } = first ?? { offset: 0, line: 0, column: 0 };
  const excerpt = JSON.stringify(text.slice(Math.max(0, offset - 20), offset + 20));
  return new RepriseError('json-invalid', { line: line + 1, column: column + 1, excerpt });
}

const withoutByteOrderMark = (text: string): string => text.replace(/^\uFEFF/, '');

/** Parses text that Reprise wrote itself with `stringifyJson`. */
export function parseStoredJson(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return JSON.parse(asStandardJson(text), (_key, value: unknown) =>
      typeof value === 'number' ? Number(words.get(value) ?? value) : value,
    ) as Json;
  }
}

/** Parses text from outside. A fault is reported with its line and column. */
export function parseJson(source: string): Json {
  const text = withoutByteOrderMark(source);
  refuseDeepNesting(text);
  try {
    return parseStoredJson(text);
  } catch {
    throw syntaxError(text);
  }
}

function serialise(value: unknown, indent: number, spellings?: ReadonlyMap<number, string>): string {
  let hasWords = false;
  const text = JSON.stringify(
    value,
    (_key, item: unknown) => {
      if (typeof item !== 'number') return item;
      const spelling = spellings?.get(item);
      if (spelling) return JSON.rawJSON(spelling);
      hasWords ||= !Number.isFinite(item);
      return Number.isFinite(item) ? item : standIns.get(String(item));
    },
    indent,
  );
  return hasWords
    ? replaceOutsideStrings(text, standInPattern, (found) => words.get(Number(found)) ?? found)
    : text;
}

/** Like `JSON.stringify`, but NaN and the infinities are written as words instead of being lost. */
export function stringifyJson(value: unknown, indent = 0): string {
  return serialise(value, indent);
}

/** A text as it is, and any other value as JSON. */
export const textOrJson = (value: Json, indent = 0): string =>
  typeof value === 'string' ? value : stringifyJson(value, indent);

/** The text of an edited document. Whole numbers too large for JavaScript keep the digits that the original had. */
export function rewriteJson(originalText: string, edited: Json): string {
  const spellings = new Map<number, string>();
  JSON.parse(
    asStandardJson(withoutByteOrderMark(originalText)),
    (_key, value: unknown, context?: { source?: string }) => {
      if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER && context?.source)
        spellings.set(value, context.source);
      return value;
    },
  );
  return `${serialise(edited, 2, spellings)}\n`;
}

/** For what a person typed: what is not JSON is text. */
export function readLoosely(text: string): Json {
  try {
    return parseJson(text);
  } catch {
    return text;
  }
}
