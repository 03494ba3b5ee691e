// Takes from a run's log, once, what its item's row shows.
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  batchWithId,
  itemAt,
  itemsOf,
  pageSize,
  pageStates,
  updateBatch,
  updateItem,
  type ItemRow,
  type StoredItem,
} from '../../library/runs/batches.ts';
import { readContents } from '../../library/runs/contents.ts';
import type { ItemOutcome } from '../../library/runs/item-outcome.ts';
import type { RunRow } from '../../library/runs/rows.ts';
import type { RunFile } from '../../library/runs/setup.ts';
import { writeAside } from '../../library/write-lock.ts';
import { distinct, fieldsOf, fieldsOfSchema, type SchemaField } from '../../text/fields.ts';
import type { App } from '../app.ts';
import { loadedRun, type LoadedRun } from '../history/load.ts';
import { failureOf } from '../history/record.ts';
import { callsThatMayRepeat } from '../history/resumable.ts';
import { factsOf } from './stored.ts';

type RunState = Pick<RunRow, 'id' | 'status' | 'updatedAt'>;
type Taken = Pick<ItemRow, 'outcome' | 'outcomeOf' | 'answer' | 'readHash'>;

const stateOf = ({ id, status, updatedAt }: RunState): string => `${id} ${status} ${updatedAt}`;

/** Those of the schema that the answering step was held to. */
function promisedFields({ view, answer }: LoadedRun): SchemaField[] {
  const schemas = [...view.executions.values()]
    .filter(({ outcome }) => outcome?.result.trim() === answer)
    .flatMap(({ effects }) =>
      effects.flatMap(({ call }) => (call.kind === 'model' && call.outputSchema) || []),
    );
  return fieldsOfSchema(schemas.at(-1)?.schema);
}

function warningsOf({ setup, view }: LoadedRun): ItemOutcome['warnings'] {
  const truncation = [...view.executions.values()]
    .flatMap(({ notes }) => notes)
    .find(({ code }) => code === 'prompt-truncated');
  const findings = (setup.findings ?? []).map(({ code, params, message, file }) => ({
    code,
    params,
    message,
    file,
  }));
  return [...findings, ...(truncation ? [truncation] : [])];
}

function ownFile(item: ItemRow, files: readonly RunFile[]): RunFile | undefined {
  const path = factsOf(item).path?.normalize();
  if (path === undefined) return files.findLast(({ sha256 }) => sha256 === item.sha256);
  // In library format 3, a file that took a sample's place has that one's name, and no path.
  return (
    files.findLast((file) => file.path?.normalize() === path) ??
    files.findLast((file) => file.origin === 'run' && file.path === null)
  );
}

/** What a run that did not succeed last said is no answer, so it is left out. */
function takenFrom(item: ItemRow, run: LoadedRun): Taken {
  const { summary, setup } = run;
  const answer = summary.status === 'succeeded' ? run.answer : null;
  const own = ownFile(item, setup.files);
  const outcome = {
    fields: fieldsOf(answer ?? ''),
    warnings: warningsOf(run),
    failure: answer === null ? (failureOf(run) ?? undefined) : undefined,
    file: own?.name,
    isTooLong:
      (answer === null && [...run.view.effects.values()].some(({ end }) => end?.error?.tooLong)) || undefined,
    hasCutCalls: (answer === null && callsThatMayRepeat(run.view).length > 0) || undefined,
  };
  return { outcome, outcomeOf: stateOf(summary), answer, readHash: own?.sha256 ?? item.readHash };
}

function keep({ library }: App, item: ItemRow, runId: string, taken: Taken, promised: SchemaField[]): void {
  library.write(() => {
    if (itemAt(library, item)?.item.runId !== runId) return;
    updateItem(library, item, taken);
    const known = batchWithId(library, item.batchId)?.fields ?? [];
    const fields = distinct([...known, ...promised]);
    if (fields.length > known.length) updateBatch(library, item.batchId, { fields });
  });
}

/** The item with what its ended run came to. That is kept too, now or when the library is free. */
export function settle(app: App, item: ItemRow, run: LoadedRun): ItemRow {
  const taken = takenFrom(item, run);
  const promised = taken.outcome?.fields ? promisedFields(run) : [];
  const { id } = run.summary;
  writeAside(app.library, () => keep(app, item, id, taken, promised));
  return { ...item, ...taken, runId: id };
}

/**
 * One page of a batch's items. A log is read only for an item that an earlier release stored, or whose run was
 * interrupted or resumed by itself.
 */
export async function settledPage(app: App, batchId: string, page: number): Promise<StoredItem[]> {
  const entries = itemsOf(app.library, batchId, page * pageSize, (page + 1) * pageSize);
  for (const entry of entries) {
    const { item, run } = entry;
    if (run?.owner !== null || item.outcomeOf === stateOf(run)) continue;
    const { setup, view } = readContents(app.library, run);
    entry.item = settle(app, item, loadedRun(app, run, setup, view));
    await nextTurn();
  }
  return entries;
}

export async function settledItems(app: App, batchId: string): Promise<StoredItem[]> {
  const entries: StoredItem[] = [];
  for (const { page } of pageStates(app.library, batchId)) {
    entries.push(...(await settledPage(app, batchId, page)));
    await nextTurn();
  }
  return entries;
}
