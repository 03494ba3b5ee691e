// A sheet's numbers in one spelling, whatever its locale and formats, so that a model cannot misread them.
import { SSF } from '@e965/xlsx';

const formats = SSF as { is_date(format: string): boolean; format(format: string, value: number): string };
const secondsPerDay = 86_400;

const bare = new Intl.NumberFormat('en-US', {
  useGrouping: false,
  maximumSignificantDigits: 15,
  signDisplay: 'negative',
});

/** A time of day or a duration: `09:30`, `36:00:15`. */
function clockText(days: number): string {
  const seconds = Math.round(Math.abs(days) * secondsPerDay);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const shown = seconds % 60 === 0 ? parts.slice(0, 2) : parts;
  return (days < 0 ? '-' : '') + shown.map((part) => String(part).padStart(2, '0')).join(':');
}

function dateText(serial: number, from1904: boolean): string {
  // Excel counts a 29 February 1900, which never was.
  const daysFrom1900 = serial < 60 ? 25_568 : 25_569;
  const daysSince1970 = serial - (from1904 ? 24_107 : daysFrom1900);
  const date = new Date(Math.round(daysSince1970 * secondsPerDay) * 1000);
  const year = date.getUTCFullYear();
  if (!(year >= 0 && year <= 9999)) return bare.format(serial);
  return date.toISOString().slice(0, 19).replace('T00:00:00', '').replace('T', ' ').replace(/:00$/, '');
}

/** Quoted text, an escaped sign, a currency; a colour or padding; digits; any other sign. */
const formatToken =
  /"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|([0#?][\d#?.,/]*(?:E[+-]0+)?|\.[0#?]+|General|@)|(.)/gi;

/** Keeps the currency, unit and leading zeros of a format, but not its rounding or grouping. */
function amountSpeller(format: string): (value: number) => string {
  const literals = [''];
  const digits: string[] = [];
  let scale = 1;
  for (const [, quoted, escaped, currency, placeholder, sign] of format.matchAll(formatToken)) {
    if (sign === ';') break;
    if (sign === '%') scale = 100;
    if (placeholder) literals[digits.push(placeholder)] = '';
    else literals[digits.length] += quoted ?? escaped ?? currency ?? sign ?? '';
  }
  // A unit such as "thousand" belongs to a number that the format has divided.
  if (digits.length === 0 || digits.at(-1)?.endsWith(',')) return (value) => bare.format(value);
  const isCode =
    digits.every((group) => /^[0#]+$/.test(group)) && literals.slice(1, -1).some((between) => between.trim());
  const width = /^0+/.exec(digits.join(''))?.[0].length ?? 0;
  return (value) => {
    if (isCode && Number.isInteger(value)) return formats.format(format, value);
    const amount = bare
      .format(Math.abs(value) * scale)
      .replace(/^\d+/, (whole) => whole.padStart(width, '0'));
    return (value < 0 ? '-' : '') + `${literals[0]}${amount}${literals.at(-1)}`.trim();
  };
}

export function numberSpeller(format: string, from1904: boolean): (value: number) => string {
  if (/\[(?:h+|m+|s+)\]/i.test(format)) return clockText;
  if (!formats.is_date(format)) return amountSpeller(format);
  const hasDay = /[dy]/i.test(format.replace(/\[[^\]]*\]|"[^"]*"/g, ''));
  return (value) =>
    value >= 0 && value < 1 && !(hasDay && from1904) ? clockText(value) : dateText(value, from1904);
}
