// A batch's table as CSV, for scripts.
import { findBatchRow } from '../../library/runs/batches.ts';
import type { Voice } from '../../messages/index.ts';
import {
  columnsOf,
  freeName,
  valuesOf,
  wholeAnswer,
  type FieldValue,
  type SchemaField,
} from '../../text/fields.ts';
import type { App } from '../app.ts';
import { safeFileName } from '../file-name.ts';
import { errorOfItem, getBatch, type Batch } from './results.ts';
import { settingsOf } from './stored.ts';
import { csvText, type Cell } from './write-table.ts';

export const fileNameOf = ({ chainName, id }: Batch, extension: string): string =>
  safeFileName(`${chainName} ${id.slice(0, 8)}`, extension);

export const columnsOfBatch = ({ promised, items }: Batch): SchemaField[] =>
  columnsOf(
    promised,
    items.map(({ fields }) => fields ?? []),
  );

const csvCell = (value: FieldValue = null): Cell =>
  value === null || typeof value === 'number' || typeof value === 'string' ? value : JSON.stringify(value);

/** The table's own columns, or the file's name, then what came of each item, and then its fields. */
export async function batchCsv(
  app: App,
  idOrPrefix: string,
  voice: Voice = 'terminal',
): Promise<{ name: string; text: string }> {
  const batch = await getBatch(app, idOrPrefix);
  const { header = ['file'], separator = ',' } = settingsOf(findBatchRow(app.library, batch.id)).table ?? {};
  const columns = columnsOfBatch(batch);
  const headings = new Set([...header, 'status', 'answer', 'error', 'tokens', 'cost_usd', 'run']);
  // A script that reads the column `status` must not get a field of that name.
  const ofFields = columns.map(({ name }) => {
    const heading = freeName(headings.has(name) ? `answer.${name}` : name, headings);
    headings.add(heading);
    return heading;
  });
  const lines = batch.items.map((item) => {
    const { id = null, tokens = null, cost = null } = item.run ?? {};
    const values = valuesOf(item);
    return [
      ...header.map((_, index) => (item.cells ?? [item.label])[index] ?? ''),
      item.status,
      csvCell(values.get(wholeAnswer) ?? item.answer),
      errorOfItem(item, voice),
      tokens,
      cost === null ? null : Number(cost.toFixed(6)),
      id,
      ...columns.map(({ name }) => csvCell(values.get(name))),
    ];
  });
  return {
    name: fileNameOf(batch, 'csv'),
    text: csvText(
      [[...header, 'status', 'answer', 'error', 'tokens', 'cost_usd', 'run', ...ofFields], ...lines],
      separator,
    ),
  };
}
