import { strip } from './text.ts';

const digits = '\\d+(?:_\\d+)*';
/** An unsigned decimal number, as the source of a regular expression. */
export const decimalSyntax = `(?:${digits}(?:\\.(?:${digits})?)?|\\.${digits})(?:e[+-]?${digits})?`;

const wholeNumber = new RegExp(`^[+-]?${digits}$`);
const decimalNumber = new RegExp(`^[+-]?${decimalSyntax}$`, 'i');

/** Unicode lays out the digits of every script in runs from zero to nine. */
function digitValue(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - value - 1))) value++;
  return String(value % 10);
}

const plainDigits = (text: string): string => strip(text).replace(/(?![0-9])\p{Nd}/gu, digitValue);

/** Python's `int` of a text. Undefined where that is an error. */
export function readInt(text: string): bigint | undefined {
  const plain = plainDigits(text);
  return wholeNumber.test(plain) ? BigInt(plain.replaceAll('_', '')) : undefined;
}

/** Python's `float` of a text. Undefined where that is an error. */
export function readFloat(text: string): number | undefined {
  const plain = plainDigits(text);
  if (/^[+-]?nan$/i.test(plain)) return NaN;
  if (/^[+-]?inf(inity)?$/i.test(plain)) return plain.startsWith('-') ? -Infinity : Infinity;
  return decimalNumber.test(plain) ? Number(plain.replaceAll('_', '')) : undefined;
}

export const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

/** Rounded up to a multiple of four. */
export const bitCount = (value: bigint): number => magnitude(value).toString(16).length * 4;

/**
 * The size of a finite number times a power of ten, rounded to a whole number. The arithmetic is exact and a half
 * goes to even, which `toFixed` and `Math.round` do not offer.
 */
export function roundScaled(value: number | bigint, powerOfTen: number): bigint {
  let [whole, denominator] = [value, 1n];
  while (typeof whole === 'number' && !Number.isInteger(whole))
    [whole, denominator] = [whole * 2, denominator * 2n];
  const numerator = magnitude(BigInt(whole)) * 10n ** BigInt(Math.max(powerOfTen, 0));
  denominator *= 10n ** BigInt(Math.max(-powerOfTen, 0));
  const quotient = numerator / denominator;
  const excess = (numerator % denominator) * 2n - denominator;
  return excess > 0n || (excess === 0n && quotient % 2n === 1n) ? quotient + 1n : quotient;
}
