import {
  batchCounts,
  batchSpend,
  deleteBatchRow,
  findBatchRow,
  listBatchRows,
  type BatchCounts,
  type BatchRow,
  type StoredItem,
} from '../../library/runs/batches.ts';
import type { ItemOutcome } from '../../library/runs/item-outcome.ts';
import type { RunStatus } from '../../log/run-status.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { describe, type Voice } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { Fields, SchemaField } from '../../text/fields.ts';
import type { App } from '../app.ts';
import type { RunSummary } from '../live/run-summary.ts';
import { refreshStatuses } from '../live/statuses.ts';
import { folderOf } from './items.ts';
import { settledItems } from './outcome.ts';
import { factsOf, refusalOf, settingsOf, type BatchSettings, type ItemFacts } from './stored.ts';

export interface BatchItem
  extends
    Pick<ItemFacts, 'cells' | 'about'>,
    Pick<ItemOutcome, 'warnings' | 'file' | 'unsourced' | 'isTooLong'> {
  position: number;
  label: string;
  /** `binned`: its run is in the bin, and the item waits there with it. */
  status: RunStatus | 'pending' | 'refused' | 'binned';
  run: Pick<RunSummary, 'id' | 'tokens' | 'cost'> | null;
  /** Only a run that succeeded has one. */
  answer: string | null;
  /** As the model gave them. Null unless the answer is a JSON object. */
  fields: Fields | null;
  /** Why it was refused, or why its run did not succeed. */
  reasons: Message[];
  /** Its file is no longer in the folder. */
  gone: boolean;
  corrected: Fields;
  /** Corrections that were made before its file changed, and so are not applied. */
  toReview: Fields;
}

export interface BatchSummary extends Pick<BatchSettings, 'version' | 'concurrency' | 'standsFor'> {
  id: string;
  kind: BatchRow['kind'];
  chainId: string;
  chainName: string;
  /** It ran an unsaved edit of its `version`. */
  isDraft: boolean;
  /** Those that gave its answers or, until there are any, the one that it asks. */
  models: string[];
  /** The folder or the table. Empty for chosen files. */
  source: string;
  over: 'folder' | 'upload' | 'files' | 'table';
  /** The headings of a table's own columns, and the index of the tasks' one. */
  table: { header: string[]; column: number } | null;
  promised: SchemaField[];
  createdAt: number;
  /** `stopped`: some items have not had their turn. `failed`: all have, and not all succeeded. */
  status: 'running' | 'stopped' | 'failed' | 'succeeded';
  /** Why it stopped by itself. */
  pause: Message | null;
  counts: BatchCounts;
  tokens: number | null;
  /** Null if any run's is unknown. */
  cost: number | null;
  budget: BatchSettings['options']['budget'];
  reading: BatchSettings['options']['reading'];
}

export interface Batch extends BatchSummary {
  items: BatchItem[];
}

function statusOfItem({ item, run }: StoredItem): BatchItem['status'] {
  if (run && run.deletedAt !== null) return 'binned';
  if (run && (run.owner !== null || run.status === 'succeeded')) return run.status;
  return item.refusal === null ? (run?.status ?? 'pending') : 'refused';
}

export function itemOf(stored: StoredItem): BatchItem {
  const { item, run } = stored;
  const { position, label, gone, readHash } = item;
  const { cells, about } = factsOf(item);
  const status = statusOfItem(stored);
  const outcome = run?.owner === null && status !== 'binned' ? item.outcome : null;
  const refusal = status === 'refused' ? refusalOf(item) : null;
  const refused = refusal && ('error' in refusal ? [refusal.error] : refusal.findings);
  const answer = status === 'succeeded' ? item.answer : null;
  const corrections = (isApplied: boolean): Fields =>
    (answer === null ? [] : (item.corrections ?? []))
      .filter((correction) => (correction.readHash === readHash) === isApplied)
      .map(({ field, value }) => [field, value]);
  return {
    position,
    label,
    cells,
    about,
    status,
    run: run && { id: run.id, tokens: run.tokens, cost: run.cost },
    answer,
    fields: outcome?.fields ?? null,
    reasons: refused ?? (outcome?.failure ? [outcome.failure] : []),
    warnings: outcome?.warnings ?? [],
    file: outcome?.file,
    unsourced: outcome?.unsourced,
    isTooLong: outcome?.isTooLong,
    gone,
    corrected: corrections(true),
    toReview: corrections(false),
  };
}

export const errorOfItem = ({ reasons }: BatchItem, voice: Voice = 'terminal'): string | null =>
  reasons.map((reason) => describe(reason, voice)).join(' ') || null;

function statusOf({ owner }: BatchRow, { all, succeeded, failed }: BatchCounts): BatchSummary['status'] {
  if (owner !== null) return 'running';
  if (succeeded + failed < all) return 'stopped';
  return failed > 0 ? 'failed' : 'succeeded';
}

function overWhat(row: BatchRow): BatchSummary['over'] {
  const { table, isUpload } = settingsOf(row);
  if (table) return 'table';
  if (isUpload) return 'upload';
  return folderOf(row) === undefined ? 'files' : 'folder';
}

export function summaryOfBatch(app: App, row: BatchRow): BatchSummary {
  const counts = batchCounts(app.library, row.id);
  const { tokens, cost, models } = batchSpend(app.library, row.id);
  const { id, kind, chainId, chainName, source, createdAt } = row;
  const { version, draft, options, table, lastModel, concurrency, standsFor } = settingsOf(row);
  const status = statusOf(row, counts);
  return {
    id,
    kind,
    chainId,
    chainName,
    version,
    isDraft: draft !== undefined,
    models: models.length === 0 && lastModel?.model ? [lastModel.model] : models,
    source,
    over: overWhat(row),
    table: table ?? null,
    promised: row.fields ?? [],
    createdAt,
    counts,
    status,
    pause: status === 'succeeded' ? null : row.pause,
    tokens,
    cost,
    budget: options.budget,
    reading: options.reading,
    concurrency,
    standsFor,
  };
}

export async function getBatch(app: App, idOrPrefix: string): Promise<Batch> {
  refreshStatuses(app);
  const { id } = findBatchRow(app.library, idOrPrefix);
  const items = (await settledItems(app, id)).map(itemOf);
  return { ...summaryOfBatch(app, findBatchRow(app.library, id)), items };
}

/** Newest first. */
export function listBatches(
  app: App,
  { limit = 50, ...filter }: { chainId?: string; kind?: BatchRow['kind']; limit?: number } = {},
): BatchSummary[] {
  refreshStatuses(app);
  return listBatchRows(app.library, { ...filter, limit }).map((row) => summaryOfBatch(app, row));
}

export const summariesOf = (app: App, ids: readonly string[]): BatchSummary[] =>
  ids.map((id) => summaryOfBatch(app, findBatchRow(app.library, id)));

/** Forgets the batch. Its runs stay in the history. */
export function deleteBatch(app: App, idOrPrefix: string): void {
  const { id, owner } = findBatchRow(app.library, idOrPrefix);
  if (owner !== null) throw new RepriseError('batch-still-going', { batch: id });
  deleteBatchRow(app.library, id);
  app.changes.publish('batches', 'runs');
}
