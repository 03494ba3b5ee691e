import { Cursor } from '../cursor.ts';
import { excerpt, LeftOut, PythonError } from '../errors.ts';
import { decimalSyntax } from '../numbers.ts';
import type { Value } from './values.ts';

export type ExpressionToken = { start: number; text: string } & (
  { kind: 'name' | 'symbol' | 'end' } | { kind: 'literal'; value: Value | LeftOut }
);

const constants = new Map([
  ['True', true],
  ['False', false],
  ['None', null],
]);

const keywords = new Set(
  `and as assert async await break class continue def del elif else except finally for from global if import in is
  lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);

const blank = /[ \t\f]+|#[^\r\n]*|\\(?:\r\n?|\n)/y;
const lineBreaks = /(?:[ \t\f]*(?:#[^\r\n]*)?[\r\n])+/y;
const number = new RegExp(`(0x(?:_?[\\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+)|(${decimalSyntax})(j?)`, 'iy');
const symbol = /\.\.\.|(?:\*\*|\/\/|<<|>>|[-+*/%&|^@<>=:])=?|!=|[()[\]{},.;~]/y;
const escape = /\\(?:([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|(.))/gs;
const simpleEscapes: Record<string, string> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\n': '',
  '\\': '\\',
  "'": "'",
  '"': '"',
};

function unescaped(body: string): string {
  return body.replace(escape, (written, octal?: string, hex?: string, other: string = '') => {
    if (other) {
      if ('xuUN'.includes(other)) throw new PythonError('The escape is incomplete', written);
      return simpleEscapes[other] ?? written;
    }
    const code = octal ? parseInt(octal, 8) : parseInt(hex?.slice(1) ?? '', 16);
    if (code > 0x10ffff) throw new PythonError('The escape names no character', written);
    return String.fromCodePoint(code);
  });
}

function readText(cursor: Cursor): string | LeftOut | undefined {
  const start = cursor.position;
  const [, prefix = '', quote] = cursor.take(/(u|[bf]?r?|r[bf])('''|"""|'|")/iy) ?? [];
  if (!quote) return undefined;
  const from = cursor.position;
  while (!cursor.source.startsWith(quote, cursor.position)) {
    if (!cursor.take(quote.length === 1 ? /[^\\'"\r\n]+|\\.|['"]/sy : /[^\\'"]+|\\.|['"]/sy))
      throw cursor.fault('The quotes are not closed', start);
  }
  const body = cursor.source.slice(from, cursor.position);
  cursor.position += quote.length;
  if (/[bf]/i.test(prefix)) return new LeftOut(`${prefix}'…'`);
  if (/r/i.test(prefix)) return body;
  return body.replaceAll('\\\\', '').includes('\\N{') ? new LeftOut('\\N{…}') : unescaped(body);
}

function readNumber(cursor: Cursor): bigint | number | LeftOut | undefined {
  const [written, based, decimal = '', imaginary] = cursor.take(number) ?? [];
  if (!written) return undefined;
  if (imaginary) return new LeftOut(written);
  const digits = written.replaceAll('_', '');
  if (/[.e]/i.test(decimal)) return Number(digits);
  if (!based && /^0+[1-9]/.test(digits)) throw new PythonError('A whole number cannot start with 0', written);
  return BigInt(digits);
}

function readToken(cursor: Cursor): ExpressionToken {
  const start = cursor.position;
  const value = readText(cursor) ?? readNumber(cursor);
  if (value !== undefined)
    return { kind: 'literal', value, start, text: cursor.source.slice(start, cursor.position) };
  const word = cursor.take(/[\p{XIDS}_]\p{XIDC}*/uy)?.[0];
  if (word && constants.has(word))
    return { kind: 'literal', value: constants.get(word) ?? null, start, text: word };
  if (word) return { kind: keywords.has(word) ? 'symbol' : 'name', start, text: word.normalize('NFKC') };
  const text = cursor.take(symbol)?.[0];
  if (!text) throw new PythonError('This is not Python', excerpt(cursor.source, start));
  return text === '...'
    ? { kind: 'literal', value: new LeftOut(text), start, text }
    : { kind: 'symbol', start, text };
}

/** Keywords are symbols. Outside brackets a line break ends a statement, so it is read as a semicolon. */
function tokenize(source: string): ExpressionToken[] {
  const cursor = new Cursor(source);
  const tokens: ExpressionToken[] = [];
  let depth = 0;
  while (!cursor.atEnd) {
    const start = cursor.position;
    if (cursor.take(blank)) continue;
    if (cursor.take(lineBreaks)) {
      if (depth > 0) continue;
      if (cursor.take(/[ \t]+(?![ \t#])/y))
        throw cursor.fault('A line may be indented only inside brackets', start);
      if ((tokens.at(-1)?.text ?? ';') !== ';') tokens.push({ kind: 'symbol', start, text: ';' });
      continue;
    }
    const token = readToken(cursor);
    depth += Number('([{'.includes(token.text)) - Number(')]}'.includes(token.text));
    tokens.push(token);
  }
  return tokens;
}

/** The tokens of a source, taken from the front. */
export class TokenQueue {
  readonly #source: string;
  readonly #tokens: ExpressionToken[];
  #index = 0;

  constructor(source: string) {
    this.#source = source;
    this.#tokens = tokenize(source);
  }

  peek(ahead = 0): ExpressionToken {
    return (
      this.#tokens[this.#index + ahead] ?? {
        kind: 'end',
        start: Math.max(0, this.#source.length - 24),
        text: '',
      }
    );
  }

  next(): ExpressionToken {
    const token = this.peek();
    this.#index++;
    return token;
  }

  isAt(...texts: string[]): boolean {
    return texts.includes(this.peek().text);
  }

  take<Text extends string>(...texts: readonly Text[]): Text | undefined {
    return this.isAt(...texts) ? (this.next().text as Text) : undefined;
  }

  expect(text: string): void {
    if (this.take(text) === undefined) throw this.fault();
  }

  name(): string {
    if (this.peek().kind !== 'name') throw this.fault();
    return this.next().text;
  }

  fault(message = 'The expression does not parse', token = this.peek()): PythonError {
    return new PythonError(message, excerpt(this.#source, token.start));
  }
}
