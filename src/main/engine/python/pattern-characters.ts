// The parts of a Python pattern that match one character, in the syntax of JavaScript's `v` flag.
import type { Cursor } from './cursor.ts';
import { LeftOut } from './errors.ts';
import { spaces } from './text.ts';

/** A code point, or the source of a class. */
type Member = number | string;

const unicodeClasses: Record<string, string> = { w: '\\p{L}\\p{N}_', d: '\\p{Nd}', s: spaces };
const asciiClasses: Record<string, string> = { w: 'A-Za-z0-9_', d: '0-9', s: '\\t-\\r ' };
const controls: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };
const asciiLetters = Array.from('abcdefghijklmnopqrstuvwxyz');

const codeOf = (character: string): number => character.codePointAt(0) ?? 0;

const spelled = (member: Member): string =>
  typeof member === 'string' ? member : `\\u{${member.toString(16)}}`;

export function shorthandClass(letter: string, flags: string): string {
  const members = (flags.includes('a') ? asciiClasses : unicodeClasses)[letter.toLowerCase()];
  return `[${letter === letter.toUpperCase() ? '^' : ''}${members}]`;
}

function readMember(cursor: Cursor, flags: string): Member {
  const start = cursor.position;
  if (!cursor.take(/\\/y)) return codeOf(cursor.next());
  const [code, hex] = cursor.take(/((?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}))|[0-7]{1,3}/y) ?? [];
  if (code) {
    const value = hex ? parseInt(hex.slice(1), 16) : parseInt(code, 8);
    if (value > (hex ? 0x10ffff : 0xff)) throw cursor.fault('The pattern names no character', start);
    return value;
  }
  if (cursor.take(/N\{/y)) throw new LeftOut('\\N{…}');
  const character = cursor.next();
  if (/[wds]/i.test(character)) return shorthandClass(character, flags);
  const control = controls[character];
  if (control === undefined && /^[a-z\d]?$/i.test(character))
    throw cursor.fault('The pattern has an unknown escape', start);
  return control ?? codeOf(character);
}

/** JavaScript would fold every alphabet, so under `(?ai)` the other case of each ASCII letter is spelled out. */
function classOf(members: string, negated: boolean, flags: string): string {
  let otherCases = '';
  if (flags.includes('a') && flags.includes('i')) {
    const holds = new RegExp(`[${members}]`, 'v');
    const pairs = asciiLetters.map((letter) => letter + letter.toUpperCase());
    otherCases = pairs.filter((pair) => holds.test(pair)).join('');
  }
  return `[${negated ? '^' : ''}${members}${otherCases}]`;
}

/** A literal character, or an escape that stands for one. */
export function readCharacter(cursor: Cursor, flags: string): string {
  const member = spelled(readMember(cursor, flags));
  return flags.includes('a') ? classOf(member, false, flags) : member;
}

function readRange(cursor: Cursor, flags: string): string {
  const start = cursor.position;
  const low = readMember(cursor, flags);
  if (!cursor.take(/-(?=[^\]])/y)) return spelled(low);
  const high = readMember(cursor, flags);
  if (typeof low === 'string' || typeof high === 'string' || high < low)
    throw cursor.fault('The pattern has a bad range of characters', start);
  return `${spelled(low)}-${spelled(high)}`;
}

/** What follows an opening bracket. Its first member may be a closing one. */
export function readClass(cursor: Cursor, flags: string): string {
  const start = cursor.position - 1;
  const negated = Boolean(cursor.take(/\^/y));
  let members = '';
  do {
    if (cursor.atEnd) throw cursor.fault('The pattern has an unclosed [', start);
    members += readRange(cursor, flags);
  } while (!cursor.take(/\]/y));
  return classOf(members, negated, flags);
}
