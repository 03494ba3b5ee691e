// A sheet's values in one spelling, whatever its locale and formats, so that a model cannot misread them.
import { note, type Note } from '../../../messages/notes/index.ts';

const bare = new Intl.NumberFormat('en-US', {
  useGrouping: false,
  maximumSignificantDigits: 15,
  signDisplay: 'negative',
});

export const numberText = (value: number): string => bare.format(value);

export const percentText = (value: number): string => `${numberText(value * 100)}%`;

/** A time of day or a duration: `09:30`, `36:00:15`. */
export function clockText(totalSeconds: number): string {
  const seconds = Math.round(Math.abs(totalSeconds));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const shown = seconds % 60 === 0 ? parts.slice(0, 2) : parts;
  return (totalSeconds < 0 ? '-' : '') + shown.map((part) => String(part).padStart(2, '0')).join(':');
}

/** `seconds` counts from 1970 on the sheet's own clock, which has no time zone. Undefined if it is out of range. */
export function dateText(seconds: number): string | undefined {
  const date = new Date(Math.round(seconds) * 1000);
  const year = date.getUTCFullYear();
  if (!(year >= 0 && year <= 9999)) return undefined;
  const [day, time = ''] = date.toISOString().slice(0, 19).split('T');
  return time === '00:00:00' ? day : `${day} ${time.replace(/:00$/, '')}`;
}

export function isoDateText(written: string): string {
  const [, day, time = '00:00'] = /^(\d{4}-\d\d-\d\d)(?:T([\d:.]+))?/.exec(written) ?? [];
  return dateText(Date.parse(`${day}T${time}Z`) / 1000) ?? written;
}

export const formulaWarnings = (count: number): Note[] =>
  count > 0 ? [note('formulas-without-value', { count })] : [];

/** No spreadsheet program has more. */
export const maxColumns = 16_384;
