// How JSON values become text. Chains written for CARL compare against these spellings, so they are Python's.
import type { Json } from '../../chain/json.ts';

/** What Python's `str.isspace` accepts, as the inside of a character class. JavaScript's `\s` differs at both ends. */
export const spaces = '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';

const space = new RegExp(`[${spaces}]`);
const word = new RegExp(`[^${spaces}]+`, 'g');

export const isSpace = (character: string): boolean => space.test(character);

export const words = (text: string): string[] => text.match(word) ?? [];

/** Python's `str.strip`. */
export function strip(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && isSpace(text.charAt(start))) start++;
  while (end > start && isSpace(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

/** By code point. JavaScript compares UTF-16 units, which puts emoji before some letters. */
export function textOrder(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

/** Python's `text[:count]`, which counts code points. */
export function firstCharacters(text: string, count: number): string {
  return text.length <= count
    ? text
    : Array.from(text.slice(0, count * 2))
        .slice(0, count)
        .join('');
}

/** The fewest digits that identify the float: `2.0`, `0.0001`, `1e-05`, `1e+16`. */
export function floatText(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (value < 0 || Object.is(value, -0)) return `-${floatText(-value)}`;
  if (value === Infinity) return 'inf';
  if (value !== 0 && (value < 1e-4 || value >= 1e16))
    return value.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** JSON has one kind of number. Those that Python would print without an exponent count as its `int`. */
export const isWhole = (value: number): boolean => Number.isInteger(value) && Math.abs(value) < 1e16;

const numberText = (value: number): string => (isWhole(value) ? String(value) : floatText(value));

const namedEscapes: Record<string, string> = {
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\\': '\\\\',
  ' ': ' ',
};

function escaped(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const hex = (digits: number): string => code.toString(16).padStart(digits, '0');
  if (code > 0xffff) return `\\U${hex(8)}`;
  return namedEscapes[character] ?? (code > 0xff ? `\\u${hex(4)}` : `\\x${hex(2)}`);
}

/** Python's `repr` of a text. */
export function quoted(text: string): string {
  const body = text.replace(/[\\\p{C}\p{Z}]/gu, escaped);
  return text.includes("'") && !text.includes('"') ? `"${body}"` : `'${body.replaceAll("'", "\\'")}'`;
}

interface Layout {
  sorted?: boolean;
  space?: string;
}

function spell(
  value: Json,
  scalar: (value: null | boolean | number | string) => string,
  layout: Layout = {},
): string {
  const { sorted = false, space = ' ' } = layout;
  if (typeof value !== 'object' || value === null) return scalar(value);
  if (Array.isArray(value)) return `[${value.map((item) => spell(item, scalar, layout)).join(`,${space}`)}]`;
  const entries = Object.entries(value);
  if (sorted) entries.sort(([left], [right]) => textOrder(left, right));
  const members = entries.map(([key, item]) => `${scalar(key)}:${space}${spell(item, scalar, layout)}`);
  return `{${members.join(`,${space}`)}}`;
}

function jsonScalar(scalar: null | boolean | number | string): string {
  if (typeof scalar !== 'number') return JSON.stringify(scalar);
  return Number.isFinite(scalar) ? numberText(scalar) : String(scalar);
}

/** One line of JSON with Python's spacing. Letters are not escaped, and a text keeps its quotes. */
export const jsonText = (value: Json): string => spell(value, jsonScalar);

/** The same, with the keys sorted at every depth. */
export const sortedJson = (value: Json): string => spell(value, jsonScalar, { sorted: true });

/** Sorted, and without spaces. */
export const compactJson = (value: Json): string => spell(value, jsonScalar, { sorted: true, space: '' });

/** A step's `result` for a value: a text itself, anything else as JSON. */
export const resultText = (value: Json): string => (typeof value === 'string' ? value : jsonText(value));

/** Python's `repr`. */
export function pythonRepr(value: Json): string {
  return spell(value, (scalar) => {
    if (typeof scalar === 'string') return quoted(scalar);
    if (typeof scalar === 'number') return numberText(scalar);
    if (scalar === null) return 'None';
    return scalar ? 'True' : 'False';
  });
}

/** Python's `str`. */
export const pythonText = (value: Json): string => (typeof value === 'string' ? value : pythonRepr(value));

export function isTruthy(value: Json): boolean {
  if (typeof value === 'number') return value !== 0;
  if (typeof value !== 'object' || value === null) return Boolean(value);
  return (Array.isArray(value) ? value : Object.keys(value)).length > 0;
}
