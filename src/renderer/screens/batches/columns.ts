// A table's columns, each with the type that most of its values have.
import type { Language } from '../../../main/messages/wording.ts';
import { readDate } from '../../../main/reading/dates.ts';
import { readNumber } from '../../../main/reading/numbers.ts';
import { columnsOf, valueText, wholeAnswer, type FieldValue } from '../../../main/text/fields.ts';
import { foldText } from '../../../main/text/fold.ts';
import { labelOfKey, namesCode } from '../../../main/text/structured.ts';
import { i18n } from '../../locales/i18n.ts';
import { plainPreview } from '../runs/preview.ts';
import type { Batch, BatchRow } from './use-batch.ts';

export type Kind = 'number' | 'date' | 'boolean' | 'text';

export interface Column {
  id: string;
  label: string;
  kind: Kind;
  /** Of a column of the answer, which can be corrected. */
  field?: string;
  /** In characters. */
  width: number;
  valueOf: (row: BatchRow) => FieldValue | undefined;
  show: (value: FieldValue | undefined) => string;
}

const rowsSampled = 200;

/** What is sorted and filtered by. Undefined if the value is empty, or not of its column's kind. */
export function keyOf(kind: Kind, value: FieldValue | undefined): number | string | undefined {
  if (kind === 'boolean') return typeof value === 'boolean' ? Number(value) : undefined;
  if (kind === 'number' && typeof value === 'number') return value;
  const text = valueText(value);
  if (kind === 'number') return readNumber(text)?.value;
  return kind === 'date' ? readDate(text) : text || undefined;
}

function kindOf(name: string, values: FieldValue[]): Kind {
  const holdsCodes =
    namesCode(name) || values.some((value) => typeof value === 'string' && /^0\d+$/.test(value));
  const kinds: Kind[] = holdsCodes ? ['boolean', 'date'] : ['boolean', 'date', 'number'];
  const fits = (kind: Kind): boolean =>
    values.filter((value) => keyOf(kind, value) !== undefined).length * 2 > values.length;
  return kinds.find(fits) ?? 'text';
}

function showing(kind: Kind, values: FieldValue[], language: Language): Column['show'] {
  const hasFractions = values.some((value) => typeof value === 'number' && !Number.isInteger(value));
  const numbers = new Intl.NumberFormat(language, {
    minimumFractionDigits: hasFractions ? 2 : 0,
    maximumFractionDigits: 20,
    useGrouping: values.some((value) => typeof value === 'number' && Math.abs(value) >= 10_000),
  });
  const dates = new Intl.DateTimeFormat(language, {
    dateStyle: language === 'ru' ? 'short' : 'medium',
    timeZone: 'UTC',
  });
  return (value) => {
    if (typeof value === 'boolean') return i18n.t(value ? 'yes' : 'no');
    if (typeof value === 'number' && kind === 'number') return numbers.format(value);
    const date = kind === 'date' && keyOf(kind, value);
    return date ? dates.format(new Date(date)) : valueText(value);
  };
}

/** The first is the file or the task. Then come a table's other columns, and the answer's fields. */
export function columnsFor(
  { table, promised }: Pick<Batch, 'table' | 'promised'>,
  rows: readonly BatchRow[],
  language: Language,
): Column[] {
  function column(head: Pick<Column, 'id' | 'label' | 'field' | 'valueOf'>, name?: string): Column {
    const values: FieldValue[] = [];
    for (const row of rows) {
      const value = head.valueOf(row) ?? '';
      if (value !== '' && values.push(value) === rowsSampled) break;
    }
    const kind = name === undefined ? 'text' : kindOf(name, values);
    const show = showing(kind, values, language);
    const lengths = values.map((value) => show(value).length).sort((a, b) => a - b);
    // A few long texts may be cut, but not a number, nor a file's name, which often differs only at its end.
    const usual =
      lengths[
        kind === 'text' && name !== undefined ? Math.floor(lengths.length * 0.9) : lengths.length - 1
      ] ?? 0;
    return { ...head, kind, show, width: Math.min(36, Math.max(usual, head.label.length + 6, 6)) };
  }

  const title = table ? table.header[table.column] || i18n.t('runs:batch.task') : i18n.t('runs:batch.file');
  const own = (table?.header ?? []).flatMap((label, index) =>
    index === table?.column
      ? []
      : column({ id: `c${index}`, label, valueOf: ({ cells }) => cells?.[index] }, label),
  );
  const fields = columnsOf(
    promised,
    rows.map((row) => row.fields ?? []),
  ).map(({ name, title: given }) => {
    const label = given ?? name.split('.').map(labelOfKey).join(' · ');
    return column({ id: `f.${name}`, label, field: name, valueOf: ({ values }) => values.get(name) }, name);
  });
  if (fields.length === 0 || rows.some((row) => row.answer !== null && !row.fields)) {
    const valueOf = ({ values }: BatchRow): FieldValue | undefined => values.get(wholeAnswer);
    const answer = column({ id: 'answer', label: i18n.t('answer:title'), field: wholeAnswer, valueOf }, '');
    const isProse = answer.kind === 'text';
    fields.push(
      isProse
        ? { ...answer, width: 50, show: (value) => plainPreview(valueText(value).slice(0, 400)) }
        : answer,
    );
  }
  return [column({ id: 'item', label: title, valueOf: ({ label }) => label }), ...own, ...fields];
}

/** A filter is a text to find, `1` or `0` for yes or no, or a range written as `from..to`. */
export function filterOf(
  { kind, valueOf }: Column,
  written: string,
  language: Language,
): (row: BatchRow) => boolean {
  if (kind === 'text') {
    const wanted = foldText(written.trim());
    return (row) => foldText(valueText(valueOf(row))).includes(wanted);
  }
  const ends = kind === 'boolean' ? [written, written] : written.split('..');
  const [from, to] = ends.map((end) =>
    kind === 'date' ? end || undefined : readNumber(end, language === 'ru')?.value,
  );
  return (row) => {
    const key = keyOf(kind, valueOf(row));
    return key !== undefined && (from === undefined || key >= from) && (to === undefined || key <= to);
  };
}
