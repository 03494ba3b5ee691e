// What follows the colon in a field of a template, as in `{input:>8,.2f}`.
import type { Json } from '../../chain/json.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { LeftOut, PythonError } from './errors.ts';
import { roundScaled } from './numbers.ts';
import { floatText, isWhole } from './text.ts';

const syntax =
  /^(?:(?<fill>.)?(?<align>[<>^=]))?(?<sign>[-+ ])?(?<rare>z?#?)(?<zero>0)?(?<width>\d*)(?<separator>[,_])?(?:\.(?<precision>\d+))?(?<type>[sdfe%bcoxXnEFgG])?$/su;

const maxWidth = 100_000;

export interface FormatSpec {
  source: string;
  fill: string;
  align: string | undefined;
  /** Whether a `0` comes before the width. */
  zero: boolean;
  sign: string | undefined;
  width: number;
  separator: string | undefined;
  precision: number | undefined;
  type: string | undefined;
}

export function parseFormatSpec(source: string): FormatSpec {
  if (source.includes('{')) throw new LeftOut(`{…:${source}}`);
  const parts = syntax.exec(source)?.groups;
  if (!parts) throw new PythonError(message('format-spec-invalid'), `:${source}`);
  const { fill, align, sign, rare, zero, separator, type } = parts;
  const width = Number(parts.width);
  const precision = parts.precision === undefined ? undefined : Number(parts.precision);
  if (rare || !'sdfe%'.includes(type ?? '') || Math.max(width, precision ?? 0) > maxWidth)
    throw new LeftOut(`{…:${source}}`);
  return {
    source,
    fill: fill ?? (zero ? '0' : ' '),
    align,
    zero: !!zero,
    sign,
    width,
    separator,
    precision,
    type,
  };
}

function pad(sign: string, body: string, { fill, width }: FormatSpec, align: string): string {
  const room = Math.max(0, width - sign.length - Array.from(body).length);
  if (align === '=') return sign + fill.repeat(room) + body;
  const before = { '<': 0, '^': Math.floor(room / 2) }[align] ?? room;
  return fill.repeat(before) + sign + body + fill.repeat(room - before);
}

const misfit = (spec: FormatSpec, what: Message): PythonError => new PythonError(what, `:${spec.source}`);

function formatText(text: string, spec: FormatSpec): string {
  if ((spec.type ?? 's') !== 's' || spec.sign || spec.separator || spec.align === '=')
    throw misfit(spec, message('format-not-for-text'));
  return pad('', Array.from(text).slice(0, spec.precision).join(''), spec, spec.align ?? '<');
}

function withPoint(digits: bigint, places: number): string {
  const text = String(digits).padStart(places + 1, '0');
  return places === 0 ? text : `${text.slice(0, -places)}.${text.slice(-places)}`;
}

const fixed = (size: number, places: number): string => withPoint(roundScaled(size, places), places);

function scientific(size: number, places: number): { mantissa: string; exponent: number; suffix: string } {
  let exponent = Number(size.toExponential(20).split('e')[1]);
  if (String(roundScaled(size, places - exponent)).length > places + 1) exponent++;
  const suffix = `e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
  return { mantissa: withPoint(roundScaled(size, places - exponent), places), exponent, suffix };
}

/** A precision without a type counts significant digits. */
function significant(size: number, count: number): string {
  const trimmed = (text: string): string => text.replace(/(\.\d*?[1-9])0+$|\.0+$/, '$1');
  const { mantissa, exponent, suffix } = scientific(size, count - 1);
  if (exponent < -4 || exponent >= count - 1) return trimmed(mantissa) + suffix;
  const text = trimmed(fixed(size, count - 1 - exponent));
  return text.includes('.') ? text : `${text}.0`;
}

function floatDigits(size: number, { type, precision }: FormatSpec): string {
  if (!Number.isFinite(size)) return floatText(size);
  if (type === 'f' || type === '%') return fixed(size, precision ?? 6);
  if (type === 'e') {
    const { mantissa, suffix } = scientific(size, precision ?? 6);
    return mantissa + suffix;
  }
  return precision === undefined ? floatText(size) : significant(size, Math.min(precision || 1, 800));
}

function unsignedDigits(size: number, spec: FormatSpec): string {
  const { type, precision } = spec;
  if (type === 's') throw misfit(spec, message('format-not-for-number'));
  if (type === '%') return `${floatDigits(size * 100, spec)}%`;
  if (type === 'd' && !Number.isInteger(size)) throw misfit(spec, message('format-not-for-fraction'));
  if (type !== 'd' && (type || !isWhole(size))) return floatDigits(size, spec);
  if (precision !== undefined) throw misfit(spec, message('format-not-for-integer'));
  return String(BigInt(size));
}

/** Zeros that fill the width are grouped like any other digit. */
function grouped(body: string, separator: string, filledWidth: number): string {
  const whole = /^\d*/.exec(body)?.[0] ?? '';
  if (!whole) return body;
  const room = filledWidth - (body.length - whole.length);
  const digits = whole.padStart(room - Math.floor((room - 1) / 4), '0');
  const first = digits.length % 3 || 3;
  return (
    digits.slice(0, first) + digits.slice(first).replace(/.../g, `${separator}$&`) + body.slice(whole.length)
  );
}

function formatNumber(value: number, spec: FormatSpec): string {
  const sign = value < 0 ? '-' : (spec.sign ?? '').replace('-', '');
  const align = spec.align ?? (spec.zero ? '=' : '>');
  const body = unsignedDigits(Math.abs(value), spec);
  const filledWidth = spec.fill === '0' && align === '=' ? spec.width - sign.length : 0;
  return pad(sign, spec.separator ? grouped(body, spec.separator, filledWidth) : body, spec, align);
}

export function applyFormatSpec(value: Json, spec: FormatSpec): string {
  if (typeof value === 'string') return formatText(value, spec);
  if (typeof value === 'object') throw misfit(spec, message('format-not-for-structure'));
  return formatNumber(Number(value), spec);
}
