/** A text that is longer than `length` is cut there, and marked as cut. */
export const withEllipsis = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
