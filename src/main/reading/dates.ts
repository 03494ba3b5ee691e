// Dates as people write them in English and Russian, read as values.
import type { TextRange } from './places.ts';

/** `March 2027` has no day, and `1 March` no year. */
export interface DateReading {
  year?: number;
  month: number;
  day?: number;
}

export interface WrittenDate extends TextRange {
  /** `03/04/2027` has two. */
  readings: DateReading[];
}

const monthNames = [
  'jan(?:uary)?|янв(?:ар[ьяе])?',
  'feb(?:ruary)?|фев(?:р|рал[ьяе])?',
  'mar(?:ch)?|мар(?:т[ае]?)?',
  'apr(?:il)?|апр(?:ел[ьяе])?',
  'may|ма[йяе]',
  'june?|июн[ьяе]?',
  'july?|июл[ьяе]?',
  'aug(?:ust)?|авг(?:уст[ае]?)?',
  'sep(?:t|tember)?|сен(?:т|тябр[ьяе])?',
  'oct(?:ober)?|окт(?:ябр[ьяе])?',
  'nov(?:ember)?|ноя(?:б|бр[ьяе])?',
  'dec(?:ember)?|дек(?:абр[ьяе])?',
];
const months = monthNames.map((names) => new RegExp(`^(?:${names})$`, 'i'));
const monthName = new RegExp(`(?<![a-zа-яё])(?:${monthNames.join('|')})(?![a-zа-яё])`, 'gi');
const dayBefore = /(?<![\w.,])[«"]?(\d\d?)[»"]?(?:st|nd|rd|th|-?го)?(?:\s+(?:day\s+)?of)?(?:\s{1,2}|-)$/;
const dayAfter = /^\.?\s{1,2}(\d\d?)(?:st|nd|rd|th)?(?!\w|[.,]\d{1,3}\b|%)/;
const yearAfter = /^\.?(?:\s?,\s{0,2}|\s{1,2}(?:of )?|-)([12]\d{3})(?!\d|[.,]\d)/;
const inDigits =
  /(?<![\d.,/])(?:(\d{4})([-./])(\d\d)\2(\d\d)|(\d\d?)([-./])(\d\d?)\6(\d{4}|\d\d))(?!\d|[./]\d)/g;

function exists({ year = 2000, month, day = 1 }: DateReading): boolean {
  return year >= 1000 && year < 3000 && new Date(Date.UTC(year, month - 1, day)).getUTCMonth() === month - 1;
}

function dateInDigits({ 0: written, index, ...parts }: RegExpExecArray): WrittenDate {
  const range = { start: index, end: index + written.length };
  if (parts[1])
    return {
      ...range,
      readings: [{ year: Number(parts[1]), month: Number(parts[3]), day: Number(parts[4]) }],
    };
  const [first, second, last] = [Number(parts[5]), Number(parts[7]), Number(parts[8])];
  // `1.2.10` is a clause or a version.
  if (last < 100 && parts[6] !== '/' && written.length < 8) return { ...range, readings: [] };
  const year = last < 100 ? last + (last < 70 ? 2000 : 1900) : last;
  const readings = [{ year, month: second, day: first }];
  if (parts[6] !== '.' && first !== second) readings.push({ year, month: first, day: second });
  return { ...range, readings };
}

function dateInWords(text: string, { 0: name, index }: RegExpExecArray): WrittenDate {
  const month = months.findIndex((names) => names.test(name)) + 1;
  const following = (from: number): string => text.slice(from, from + 14);
  let end = index + name.length;
  const after = hasDayAfter(name) ? dayAfter.exec(following(end)) : null;
  const before = after ? null : dayBefore.exec(text.slice(Math.max(0, index - 16), index));
  end += after?.[0].length ?? 0;
  const year = yearAfter.exec(following(end));
  const day = (after ?? before)?.[1];
  const isDate = year ?? (day && name !== 'may');
  return {
    start: index - (before?.[0].length ?? 0),
    end: end + (year?.[0].length ?? 0),
    readings: isDate
      ? [{ year: year ? Number(year[1]) : undefined, month, day: day ? Number(day) : undefined }]
      : [],
  };
}

/** Only English puts the day after the month. */
const hasDayAfter = (name: string): boolean => /^[A-Z]/.test(name);

/** Every date of a text, in order. */
export function findDates(text: string): WrittenDate[] {
  return [
    ...Array.from(text.matchAll(inDigits), dateInDigits),
    ...Array.from(text.matchAll(monthName), (match) => dateInWords(text, match)),
  ]
    .map((date) => ({ ...date, readings: date.readings.filter(exists) }))
    .filter(({ readings }) => readings.length > 0)
    .toSorted((a, b) => a.start - b.start);
}

/** As `2027-03-01`, if the text is one whole date and nothing else. `03/04/2027` could mean two, and so has no value. */
export function readDate(written: string): string | undefined {
  const text = written.trim().replace(/\s?(?:г\.?|года)$/, '');
  const [date] = findDates(text);
  const [reading, another] = date?.start === 0 && date.end === text.length ? date.readings : [];
  if (!reading?.year || !reading.day || another) return undefined;
  return new Date(Date.UTC(reading.year, reading.month - 1, reading.day)).toISOString().slice(0, 10);
}
