export type Cell = string | number | null;

/** A spreadsheet would evaluate a text that starts so, quoted or not. A plain negative number is harmless. */
const looksLikeFormula = /^(?!-\d+([.,]\d+)?$)(\s*[=+\-@＝＋－＠]|[\t\r])/;

function cellText(cell: Cell, separator: string): string {
  // A spreadsheet that separates with semicolons has a decimal comma.
  if (typeof cell === 'number') return separator === ';' ? String(cell).replace('.', ',') : String(cell);
  const text = cell !== null && looksLikeFormula.test(cell) ? `'${cell}` : (cell ?? '');
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The byte order mark is what tells Excel that the file is UTF-8. */
export function csvText(rows: readonly (readonly Cell[])[], separator: string): string {
  const lines = rows.map((row) => `${row.map((cell) => cellText(cell, separator)).join(separator)}\r\n`);
  return `\uFEFF${lines.join('')}`;
}
