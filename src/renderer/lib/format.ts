import { useTranslation } from 'react-i18next';
import { describeFinding, type Finding } from '../../main/messages/findings/index.ts';
import { describe } from '../../main/messages/index.ts';
import type { Note } from '../../main/messages/notes/index.ts';
import type { Language, Message, Worded } from '../../main/messages/wording.ts';
import { i18n } from '../locales/i18n.ts';

type Moment = number | string | Date;

/** Numbers, dates and the app layer's messages, in the user's language. */
export interface Formatter {
  language: Language;
  number: (value: number) => string;
  /** `6.2K` */
  compact: (value: number) => string;
  /** `6,200`, for an estimate. In a range, `700 – 7K` would read as 700 thousand. */
  rough: (value: number) => string;
  dollars: (value: number) => string;
  bytes: (value: number) => string;
  duration: (milliseconds: number) => string;
  date: (moment: Moment) => string;
  dateTime: (moment: Moment) => string;
  /** `2 hr. ago`, and a date after a week. */
  ago: (moment: Moment) => string;
  list: (items: readonly string[]) => string;
  finding: (finding: Pick<Finding, 'code' | 'params'>) => { problem: string; remedy: string };
  note: (note: Note) => string;
  message: (said: Message | Worded) => string;
}

const second = 1000;
const minute = 60 * second;
const hour = 60 * minute;
const day = 24 * hour;

function createFormat(language: Language): Formatter {
  // The system's own variant, such as en-GB, decides the order of a date and the clock.
  const locale =
    navigator.languages.find((tag) => new RegExp(`^${language}-[A-Z]{2}$`).test(tag)) ?? language;
  // Making a format takes far longer than using one.
  const made: Record<string, Intl.NumberFormat> = {};
  const numbers = (options: Intl.NumberFormatOptions = {}): Intl.NumberFormat =>
    (made[JSON.stringify(options)] ??= new Intl.NumberFormat(locale, options));
  const unit = (value: number, name: string, digits = 0): string =>
    numbers({ style: 'unit', unit: name, maximumFractionDigits: digits }).format(value);
  const plain = numbers();
  const compact = numbers({ notation: 'compact' });
  const rough = numbers({ maximumSignificantDigits: 2 });
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: 'auto', style: 'short' });
  const dateTime = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });
  const date = new Intl.DateTimeFormat(locale, { dateStyle: 'medium' });

  return {
    language,
    number: (value) => plain.format(value),
    compact: (value) => compact.format(value),
    rough: (value) => rough.format(value),
    dollars: (value) =>
      numbers({
        style: 'currency',
        currency: 'USD',
        currencyDisplay: 'narrowSymbol',
        ...(value > 0 && value < 0.01 && { maximumSignificantDigits: 2 }),
      }).format(value),
    bytes(value) {
      if (value >= 1e9) return unit(value / 1e9, 'gigabyte', 1);
      if (value >= 1e6) return unit(value / 1e6, 'megabyte', 1);
      if (value >= 1e3) return unit(value / 1e3, 'kilobyte', value < 1e4 ? 1 : 0);
      return numbers({ style: 'unit', unit: 'byte', unitDisplay: 'long' }).format(value);
    },
    duration(span) {
      if (span < second) return unit(span, 'millisecond');
      if (span < minute) return unit(span / second, 'second', span < 10 * second ? 1 : 0);
      const minutes = unit(Math.floor((span % hour) / minute), 'minute');
      if (span < hour) return `${minutes} ${unit(Math.floor((span % minute) / second), 'second')}`;
      return `${unit(Math.floor(span / hour), 'hour')} ${minutes}`;
    },
    date: (moment) => date.format(new Date(moment)),
    dateTime: (moment) => dateTime.format(new Date(moment)),
    ago(moment) {
      const age = Date.now() - new Date(moment).getTime();
      if (age < minute) return relative.format(0, 'second');
      if (age < hour) return relative.format(-Math.floor(age / minute), 'minute');
      if (age < day) return relative.format(-Math.floor(age / hour), 'hour');
      return age < 7 * day ? relative.format(-Math.floor(age / day), 'day') : date.format(new Date(moment));
    },
    list: (items) => new Intl.ListFormat(locale).format(items),
    finding: (finding) => describeFinding(finding, language),
    note: (note) => describe(note, language),
    message: (said) => describe(said, language),
  };
}

const formats: Partial<Record<Language, Formatter>> = {};

/** For code outside components. */
export function currentFormat(): Formatter {
  return formatFor(i18n.language);
}

export function useFormat(): Formatter {
  return formatFor(useTranslation().i18n.language);
}

function formatFor(tag: string): Formatter {
  const language = tag === 'ru' ? 'ru' : 'en';
  return (formats[language] ??= createFormat(language));
}
