// CSV as spreadsheets and people save it, with any separator, or a list of one text a line.
import { CsvError, parse } from 'csv-parse/sync';
import { RepriseError } from '../../messages/errors/index.ts';
import { usual, widthOf, type Row } from './read-table.ts';

interface Reading {
  separator: string;
  rows: Row[];
  fault?: RepriseError;
}

/** Of two that fit alike the first is taken: beside semicolons, commas are decimal. */
const separators = ['\t', ';', '|', ','];
/** For a list, where commas are just punctuation. */
const noSeparator = '\u001F';

function readWith(text: string, separator: string): Reading {
  const rows: Row[] = [];
  let number = 0;
  try {
    parse(text, {
      delimiter: separator,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      // A space after the separator would otherwise hide the quote that opens a cell.
      ltrim: true,
      on_record(cells: string[]) {
        const row = { number: ++number, cells };
        if (widthOf(row) > 0) rows.push(row);
        return null;
      },
    });
    return { separator, rows };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { separator, rows, fault: new RepriseError('table-quote-open', { row: number + 1 }) };
  }
}

/** The share of the rows that have the usual number of cells, if that is more than one. */
function evenness({ rows }: Reading): number {
  const lengths = rows.map(({ cells }) => cells.length);
  const width = usual(lengths.filter((length) => length > 1));
  return lengths.filter((length) => length === width).length / Math.max(1, lengths.length);
}

/** A spreadsheet puts no space after its separator, and people always do after a comma. */
function isPunctuation(text: string, separator: string): boolean {
  if (separator !== ',' && separator !== ';') return false;
  const [, ...rests] = text.replace(/"[^"]*"/g, '""').split(separator);
  return rests.filter((rest) => rest.startsWith(' ')).length * 2 > rests.length;
}

/**
 * `namesColumns` says whether rows have a header of several columns with a wanted heading, and `hasColumns` that the
 * user has spoken of a second column.
 */
export function csvRows(
  source: string,
  hints: { namesColumns: (rows: Row[]) => boolean; hasHeader: boolean; hasColumns: boolean },
): Reading {
  // A table that was copied from a chat comes inside a Markdown fence.
  const whole = source.replace(/\r\n?/g, '\n').replace(/^```\w*\n(.*\n)```\s*$/s, '$1');
  const [declaration = '', declared] = /^"?sep=(.)"?\n/i.exec(whole) ?? [];
  const text = whole.slice(declaration.length);

  function choose(): Reading {
    if (declared) return readWith(text, declared);
    const readings = separators
      .filter((separator) => text.includes(separator))
      .map((separator) => readWith(text, separator))
      .sort((a, b) => evenness(b) - evenness(a));
    const isTable = (reading: Reading): boolean => {
      const opensWide = (reading.rows[0]?.cells.length ?? 0) > 1;
      const isEven = evenness(reading) > 0.5;
      if (!isPunctuation(text, reading.separator)) return isEven || (opensWide && hints.hasHeader);
      return isEven && (hints.hasColumns || (opensWide && hints.hasHeader));
    };
    return (
      readings.find(({ rows }) => hints.namesColumns(rows)) ??
      readings.find(isTable) ??
      readWith(text, noSeparator)
    );
  }
  const reading = choose();
  if (reading.fault) throw reading.fault;
  return reading;
}
