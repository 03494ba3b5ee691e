// Where the files hold a date, in any spelling.
import { findDates, type DateReading } from '../dates.ts';
import { indexAt } from '../bisect.ts';
import type { Match, Stretch } from './lines.ts';

function printedIn({ file, start, end, lines }: Stretch): (Match & DateReading)[] {
  const text = file.text.slice(start, end);
  return findDates(text).flatMap((date) => {
    const line = lines[indexAt(lines, start + date.start)];
    if (!line) return [];
    const match = { line, start: start + date.start, end: start + date.end, needs: 0 };
    // `December 31, 2022 and 2021`, and a table's `December 31,` over a row of years.
    const years =
      /^(?:(?:[\s,|]|and|и)+[12]\d{3}\b)+/.exec(text.slice(date.end, date.end + 60))?.[0].match(/\d+/g) ?? [];
    return date.readings.flatMap((reading) => [
      { ...match, ...reading, merit: 0.1 },
      ...years.map((year) => ({ ...match, ...reading, year: Number(year), merit: 0 })),
    ]);
  });
}

export function dateFinder(stretches: readonly Stretch[]): (readings: readonly DateReading[]) => Match[] {
  const printed = stretches.flatMap(printedIn);
  return (readings) =>
    readings.flatMap(({ year, month, day }) =>
      printed
        .filter(
          (date) =>
            date.month === month && date.day === (day ?? date.day) && date.year === (year ?? date.year),
        )
        // Half a date is as common as a short figure.
        .map((date) => (year && day ? date : { ...date, needs: 0.12 })),
    );
}
