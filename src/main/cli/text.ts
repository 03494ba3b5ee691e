// Text for people at a terminal.

/** A control character in a user's or a model's text could move the cursor, hide a line or set the clipboard. */
export function withoutControls(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

export function oneLine(text: string, maxLength = 60): string {
  const characters = Array.from(
    text
      .slice(0, maxLength * 10)
      .replace(/\s+/g, ' ')
      .trim(),
  );
  const shown = characters.length > maxLength ? [...characters.slice(0, maxLength - 1), '…'] : characters;
  return withoutControls(shown.join(''));
}

/** Aligned columns, or nothing if there are no rows. The last column is not cut short. */
export function table(
  header: readonly Uppercase<string>[],
  rows: readonly (readonly (string | number)[])[],
): string {
  if (rows.length === 0) return '';
  const lines = [header, ...rows].map((row) =>
    row.map((cell, column) => oneLine(String(cell), column === header.length - 1 ? 4000 : 60)),
  );
  const widths = header.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, line[column]?.length ?? 0), 0),
  );
  const align = (line: string[]): string => line.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  ');
  return lines.map((line) => align(line).trimEnd()).join('\n');
}

/** For a table of previews, whose rows are better cut short than wrapped. A pipe has no width. */
export function clipped(text: string, width: number | undefined): string {
  if (!width) return text;
  const clip = (line: string): string =>
    line.length > width ? `${line.slice(0, width - 1).toWellFormed()}…` : line;
  return text.split('\n').map(clip).join('\n');
}

/** `1 chain`, `2 chains`. */
export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

export function byteSize(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power === 0 ? 0 : 1)} ${units[power]}`;
}

/** In local time, as `2026-07-02 14:30`. */
export function dateTime(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace('T', ' ');
}
