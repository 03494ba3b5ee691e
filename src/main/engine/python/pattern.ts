// Translates a pattern of Python's `re` into a JavaScript one that matches the same texts.
import type { Pattern } from '../ports/patterns.ts';
import { Cursor } from './cursor.ts';
import { LeftOut } from './errors.ts';
import { readCharacter, readClass, shorthandClass } from './pattern-characters.ts';

const maxDepth = 100;
const maxLength = 20_000;

interface Translation {
  cursor: Cursor;
  /** Python's flags. */
  flags: string;
  groupCount: number;
  /** The groups that a backreference may name, by number and by name. */
  closedGroups: Map<string, number>;
  names: Set<string>;
  reluctant: boolean;
}

interface Atom {
  source: string;
  repeatable: boolean;
}

const comment = /\(\?#(?:\\.|[^\\)])*\)/sy;
const layout = /[ \t-\r]+|#[^\n]*/y;
const count = /[*+?]|\{(?=[\d,])(\d*)(,?)(\d*)\}/y;

function skipIgnored({ cursor, flags }: Translation): void {
  while (cursor.take(comment) || (flags.includes('x') && cursor.take(layout)));
}

function readFlags(translation: Translation): void {
  const { cursor } = translation;
  for (;;) {
    skipIgnored(translation);
    const letters = cursor.take(/\(\?([aimsux]+)\)/y)?.[1];
    if (!letters) return;
    const flags = new Set(translation.flags + letters);
    translation.flags = [...flags].join('');
    if (flags.has('a') && flags.has('u')) throw cursor.fault('The flags a and u exclude each other', 0);
  }
}

/** No `m` flag is passed on: JavaScript would end a line at `\r` too. */
function anchor(symbol: string, flags: string): string {
  const word = shorthandClass('w', flags);
  const anchors: Record<string, string> = {
    '^': flags.includes('m') ? '(?<=^|\\n)' : '^',
    $: flags.includes('m') ? '(?=\\n|$)' : '(?=\\n?$)',
    '\\A': '^',
    '\\Z': '$',
    '\\b': `(?:(?<=${word})(?!${word})|(?<!${word})(?=${word}))`,
    '\\B': `(?:(?<=${word})(?=${word})|(?<!${word})(?!${word}))`,
  };
  return anchors[symbol] ?? '';
}

function readBackreference({ cursor, closedGroups, flags }: Translation): string | undefined {
  const match = cursor.take(/\\(?![0-7]{3})([1-9]\d?)|\(\?P=([^\d)][^)]*)\)/y);
  if (!match) return undefined;
  const group = closedGroups.get(match[1] ?? match[2] ?? '');
  if (!group) throw cursor.fault('The pattern refers to a group that has not ended before it', match.index);
  return flags.includes('a') && flags.includes('i') ? `(?i:\\k<g${group}>)` : `\\k<g${group}>`;
}

function readGroup(translation: Translation, depth: number): string {
  const { cursor, names, closedGroups } = translation;
  const start = cursor.position - 1;
  const leftOut = cursor.take(/\?(?:[>(]|(?:[aimsux]+(?:-[imsx]+)?|-[imsx]+):)/y);
  if (leftOut) throw new LeftOut(`(${leftOut[0]}…)`);
  if (depth >= maxDepth) throw new LeftOut('(((…)))');

  const [opening, plain, name] = cursor.take(/(\?(?::|<?[=!]))|\?P<([\p{XIDS}_]\p{XIDC}*)>|(?!\?)/uy) ?? [];
  if (opening === undefined)
    throw cursor.fault('The pattern has an unknown kind of group, or flags after its start', start);
  if (name && names.has(name)) throw cursor.fault('The pattern names two groups alike', start);
  if (name) names.add(name);
  const number = plain ? 0 : ++translation.groupCount;
  const body = readAlternatives(translation, depth + 1);
  if (!cursor.take(/\)/y)) throw cursor.fault('The pattern has an unclosed (', start);
  // JavaScript cannot repeat a bare lookaround.
  if (plain) return plain === '?:' ? `(?:${body})` : `(?:(${plain}${body}))`;
  closedGroups.set(String(number), number).set(name ?? String(number), number);
  return `(?<g${number}>${body})`;
}

function readAtom(translation: Translation, depth: number): Atom {
  const { cursor, flags } = translation;
  const atom = (source: string): Atom => ({ source, repeatable: true });
  const symbol = cursor.take(/[$^]|\\[AZbB]/y)?.[0];
  if (symbol) return { source: anchor(symbol, flags), repeatable: false };
  const backreference = readBackreference(translation);
  if (backreference) return atom(backreference);
  if (cursor.take(/\(/y)) return atom(readGroup(translation, depth));
  if (cursor.take(/\[/y)) return atom(readClass(cursor, flags));
  if (cursor.take(/\./y)) return atom(flags.includes('s') ? '.' : '[^\\n]');
  return atom(readCharacter(cursor, flags));
}

function repeated(atom: Atom | undefined, match: RegExpExecArray, translation: Translation): Atom {
  const { cursor } = translation;
  const [written, least, comma, most] = match;
  if (!atom?.repeatable) throw cursor.fault('The pattern has a count with nothing to repeat', match.index);
  if (most && Number(least) > Number(most))
    throw cursor.fault('The pattern has a count that runs backwards', match.index);
  if (cursor.take(/\+/y)) throw new LeftOut(`${written}+`);
  const lazy = cursor.take(/\?/y)?.[0] ?? '';
  translation.reluctant ||= lazy !== '';
  const times = least === undefined ? written : `{${least || 0}${comma}${most}}`;
  return { source: atom.source + times + lazy, repeatable: false };
}

function readSequence(translation: Translation, depth: number): string {
  const { cursor } = translation;
  const atoms: Atom[] = [];
  for (skipIgnored(translation); !cursor.take(/(?=[|)]|$)/y); skipIgnored(translation)) {
    const times = cursor.take(count);
    atoms.push(times ? repeated(atoms.pop(), times, translation) : readAtom(translation, depth));
  }
  return atoms.map((atom) => atom.source).join('');
}

function readAlternatives(translation: Translation, depth: number): string {
  const alternatives = [readSequence(translation, depth)];
  while (translation.cursor.take(/\|/y)) alternatives.push(readSequence(translation, depth));
  translation.reluctant ||= alternatives.length > 1;
  return alternatives.join('|');
}

/** Throws a `PythonError` if Python would not compile the pattern. Nothing is matched here. */
export function translatePattern(python: string): Pattern {
  if (python.length > maxLength) throw new LeftOut(`len(pattern) > ${maxLength}`);
  const cursor = new Cursor(python);
  const translation: Translation = {
    cursor,
    flags: '',
    groupCount: 0,
    closedGroups: new Map(),
    names: new Set(),
    reluctant: false,
  };
  readFlags(translation);
  const source = readAlternatives(translation, 0);
  if (!cursor.atEnd) throw cursor.fault('The pattern has a ) that closes nothing');
  const { flags, reluctant } = translation;
  return { source, flags: flags.includes('i') && !flags.includes('a') ? 'isv' : 'sv', reluctant };
}
