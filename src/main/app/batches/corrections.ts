// A value that the user corrects is kept beside the model's. The run never changes.
import { findBatchRow, itemAt, updateItem } from '../../library/runs/batches.ts';
import type { Correction } from '../../library/runs/item-outcome.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { FieldValue } from '../../text/fields.ts';
import type { App } from '../app.ts';

interface Correcting {
  id: string;
  position: number;
  /** The run whose answer the user was looking at. */
  run: string;
  field: string;
  /** Without one, the model's value stands again. `readHash` is given only to undo, and puts a correction back as it was. */
  correction?: { value: FieldValue; readHash?: string | null };
}

/** Gives the correction that there was before. */
export function correctValue(
  app: App,
  { id, position, run, field, correction }: Correcting,
): Correction | undefined {
  const { library } = app;
  const before = library.write(() => {
    const item = itemAt(library, { batchId: findBatchRow(library, id).id, position })?.item;
    if (item?.runId !== run || item.answer === null) throw new RepriseError('batch-item-changed');
    const all = item.corrections ?? [];
    const corrections = all.filter((other) => other.field !== field);
    if (correction) {
      const { value, readHash = item.readHash } = correction;
      corrections.push({ field, value, readHash });
    }
    updateItem(library, item, { corrections });
    return all.find((other) => other.field === field);
  });
  app.changes.publish('batches');
  return before;
}
