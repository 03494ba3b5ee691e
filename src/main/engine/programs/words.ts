import type { Json } from '../../chain/json.ts';
import { compactJson, quoted } from '../python/text.ts';

/** A value as a program is given it. */
export const valueText = (value: Json): string => (typeof value === 'string' ? value : compactJson(value));

export const byteLength = (text: string): number => new TextEncoder().encode(text).length;

/** No two lists of words look alike, and no character of one stays hidden. */
export const commandLine = (words: readonly string[]): string =>
  words.map((word) => (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : quoted(word))).join(' ');

/** Text of many lines, with the characters that could hide or reorder a part of it spelled out. */
export const withNothingHidden = (text: string): string =>
  text.replace(/(?![\n\t ])[\p{C}\p{Z}]/gu, (hidden) => quoted(hidden).slice(1, -1));

/** What to call a program in a message. */
export const programName = (path = ''): string => path.split(/[/\\]/).at(-1) ?? path;

/** The end of what a program wrote to standard error, to close a sentence with. */
export const lastWords = (stderr: string): string =>
  stderr.trim() ? `: ${stderr.trim().slice(-2000)}` : '.';
