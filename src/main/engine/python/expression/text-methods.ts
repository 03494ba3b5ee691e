import { PythonError } from '../errors.ts';
import { isSpace, spaces, words } from '../text.ts';
import { limitCharacters } from './limits.ts';
import { asInt, asText, isSequence, itemsOf, list, truthy, type Value } from './values.ts';

/** How many arguments it takes, and what it does. */
export type Method<Self> = [
  arity: [least: number, most: number],
  body: (self: Self, ...args: Value[]) => Value,
];

const lengthOf = (text: string): number => Array.from(text).length;

/** The first letter may become two, as `ß` does, and then only the first of those is a capital. */
function titled(text: string): string {
  const [head = ''] = text;
  const [capital = '', ...rest] = head.toUpperCase();
  return capital + rest.join('').toLowerCase() + text.toLowerCase().slice(head.toLowerCase().length);
}

/** Through upper case, so that `ß` becomes `ss`. The dotless `ı` alone must not make that trip. */
const casefold = (text: string): string =>
  text.toLowerCase().replace(/[^\p{ASCII}ı]/gu, (letter) => letter.toUpperCase().toLowerCase());

function stripper(sides: { start: boolean; end: boolean }): Method<string> {
  const strip = (text: string, characters: Value = null): string => {
    const dropped = characters === null ? undefined : new Set(asText(characters));
    const isKept = (character: string): boolean => !(dropped?.has(character) ?? isSpace(character));
    const all = Array.from(text);
    const first = all.findIndex(isKept);
    if (first < 0) return '';
    return all.slice(sides.start ? first : 0, sides.end ? all.findLastIndex(isKept) + 1 : undefined).join('');
  };
  return [[0, 1], strip];
}

/** The part that a method's optional `start` and `end` select, with its position. Undefined if they cross. */
function window(
  text: string,
  start: Value = null,
  end: Value = null,
): { part: string; offset: number } | undefined {
  if (start === null && end === null) return { part: text, offset: 0 };
  const all = Array.from(text);
  const place = (bound: number): number => (bound < 0 ? Math.max(0, bound + all.length) : bound);
  const offset = start === null ? 0 : place(Number(asInt(start)));
  const stop = Math.min(all.length, end === null ? Infinity : place(Number(asInt(end))));
  return offset > stop ? undefined : { part: all.slice(offset, stop).join(''), offset };
}

function edgeTest(holds: (text: string, edge: string) => boolean): Method<string> {
  const test = (text: string, edges: Value, ...bounds: Value[]): boolean => {
    const part = window(text, ...bounds)?.part;
    const candidates = isSequence(edges) && edges.kind === 'tuple' ? edges.items : [edges];
    return candidates.some((edge) => holds(part ?? '', asText(edge)) && part !== undefined);
  };
  return [[1, 3], test];
}

function find(text: string, sought: Value, ...bounds: Value[]): bigint {
  const within = window(text, ...bounds);
  const index = (within?.part ?? '').indexOf(asText(sought));
  return within && index >= 0 ? BigInt(within.offset + lengthOf(within.part.slice(0, index))) : -1n;
}

function index(text: string, sought: Value, ...bounds: Value[]): bigint {
  const position = find(text, sought, ...bounds);
  if (position < 0n) throw new PythonError('index() found nothing');
  return position;
}

/** The pieces between at most `limit` occurrences. The empty text occurs around every character. */
function cut(text: string, separator: string, limit: Value = -1n): string[] {
  const pieces = separator ? text.split(separator) : ['', ...Array.from(text), ''];
  const most = Number(asInt(limit));
  return most < 0 || most >= pieces.length
    ? pieces
    : [...pieces.slice(0, most), pieces.slice(most).join(separator)];
}

function count(text: string, sought: Value, ...bounds: Value[]): bigint {
  const within = window(text, ...bounds);
  const pieces = cut(within?.part ?? '', asText(sought));
  return within ? BigInt(pieces.length - 1) : 0n;
}

function split(text: string, separator: Value = null, limit: Value = -1n): Value {
  if (separator === '') throw new PythonError('split() needs a separator that is not empty');
  if (separator !== null) return list(cut(text, asText(separator), limit));
  const most = Number(asInt(limit));
  const rest = most < 0 ? undefined : [...text.matchAll(new RegExp(`[^${spaces}]+`, 'g'))][most];
  return list(rest ? [...words(text.slice(0, rest.index)), text.slice(rest.index)] : words(text));
}

const lineEnds = '\\n-\\r\\x1c-\\x1e\\x85\\u2028\\u2029';
const line = new RegExp(`(?!$)([^${lineEnds}]*)(?:\\r\\n|[${lineEnds}]|$)`, 'g');

const splitlines = (text: string, keepEnds: Value = false): Value =>
  list(Array.from(text.matchAll(line), ([whole, body = '']) => (truthy(keepEnds) ? whole : body)));

function joined(pieces: readonly string[], separator: string): string {
  limitCharacters(pieces.reduce((total, piece) => total + piece.length + separator.length, 0));
  return pieces.join(separator);
}

const plain = (body: (text: string) => Value): Method<string> => [[0, 0], body];

const consistsOf = (members: string): Method<string> =>
  plain((text) => text !== '' && !new RegExp(`[^${members}]`, 'u').test(text));

/** Digits that are not decimal ones: raised, lowered and circled. */
const otherDigits = '²³¹⁰⁴-⁹₀-₉①-⑨⑴-⑼⒈-⒐⓪⓵-⓽⓿❶-❾➀-➈➊-➒፩-፱';
/** The common Chinese numerals, which Unicode files under letters. */
const numerals = '零一二三四五六七八九十百千万萬億亿兆';

export const textMethods: Record<string, Method<string>> = {
  lower: plain((text) => text.toLowerCase()),
  upper: plain((text) => text.toUpperCase()),
  casefold: plain(casefold),
  title: plain((text) => text.replace(/\p{Cased}+/gu, titled)),
  capitalize: plain(titled),
  strip: stripper({ start: true, end: true }),
  lstrip: stripper({ start: true, end: false }),
  rstrip: stripper({ start: false, end: true }),
  startswith: edgeTest((text, edge) => text.startsWith(edge)),
  endswith: edgeTest((text, edge) => text.endsWith(edge)),
  split: [[0, 2], split],
  splitlines: [[0, 1], splitlines],
  join: [[1, 1], (separator, items) => joined(itemsOf(items).map(asText), separator)],
  replace: [[2, 3], (text, old, fresh, limit) => joined(cut(text, asText(old), limit), asText(fresh))],
  count: [[1, 3], count],
  find: [[1, 3], find],
  index: [[1, 3], index],
  isdigit: consistsOf(`\\p{Nd}${otherDigits}`),
  isnumeric: consistsOf(`\\p{N}${numerals}`),
  isalpha: consistsOf('\\p{L}'),
  isalnum: consistsOf('\\p{L}\\p{N}'),
  isspace: consistsOf(spaces),
  islower: plain((text) => /\p{Lowercase}/u.test(text) && !/[\p{Uppercase}\p{Lt}]/u.test(text)),
  isupper: plain((text) => /\p{Uppercase}/u.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text)),
};
