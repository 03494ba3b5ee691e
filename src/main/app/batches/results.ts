import { parseStoredJson } from '../../chain/json-text.ts';
import {
  batchTotals,
  deleteBatchRow,
  findBatchRow,
  itemsOf,
  listBatchRows,
  type BatchRow,
  type ItemRow,
} from '../../library/runs/batches.ts';
import type { RunRow } from '../../library/runs/rows.ts';
import type { RunStatus } from '../../log/run-status.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Finding } from '../../messages/findings/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { App } from '../app.ts';
import { safeFileName } from '../file-name.ts';
import { loadRun } from '../history/load.ts';
import { summaryOf, type RunSummary } from '../live/run-summary.ts';
import { refreshStatuses } from '../live/statuses.ts';
import { errorOf } from '../history/record.ts';
import type { ItemFacts } from './items.ts';
import type { BatchSettings } from './plan.ts';
import { csvText } from './write-table.ts';

/** Why an item could not start. `message` is in English. */
export type ItemRefusal = { message: string } & ({ findings: Finding[] } | { error: Message });

export interface BatchItem {
  position: number;
  label: string;
  status: RunStatus | 'pending' | 'refused';
  run: RunSummary | null;
  refusal: ItemRefusal | null;
}

export interface BatchSummary {
  id: string;
  chainId: string;
  chainName: string;
  /** The folder or the table. Empty for chosen files. */
  source: string;
  createdAt: number;
  /** `stopped`: some items have not had their turn. `failed`: all have, and not all succeeded. */
  status: 'running' | 'stopped' | 'failed' | 'succeeded';
  /** `failed` includes the items that were refused. */
  counts: { all: number; succeeded: number; failed: number };
  tokens: number | null;
  /** Null if any run's is unknown. */
  cost: number | null;
  budget: BatchSettings['options']['budget'];
}

export interface Batch extends BatchSummary {
  items: BatchItem[];
}

export const settingsOf = (row: BatchRow): BatchSettings =>
  parseStoredJson(row.options) as unknown as BatchSettings;
export const factsOf = (item: ItemRow): ItemFacts => JSON.parse(item.given) as ItemFacts;

function itemOf({ item, run }: { item: ItemRow; run: RunRow | null }): BatchItem {
  const refusal = item.refusal === null ? null : (JSON.parse(item.refusal) as ItemRefusal);
  const status = run?.status ?? (refusal ? 'refused' : 'pending');
  return { position: item.position, label: item.label, status, run: run && summaryOf(run), refusal };
}

function statusOf(
  { owner }: BatchRow,
  { all, succeeded, failed }: BatchSummary['counts'],
): BatchSummary['status'] {
  if (owner !== null) return 'running';
  if (succeeded + failed < all) return 'stopped';
  return failed > 0 ? 'failed' : 'succeeded';
}

function summaryOfBatch(app: App, row: BatchRow): BatchSummary {
  const { tokens, cost, ...counts } = batchTotals(app.library, row.id);
  const { id, chainId, chainName, source, createdAt } = row;
  return {
    id,
    chainId,
    chainName,
    source,
    createdAt,
    counts,
    status: statusOf(row, counts),
    tokens,
    cost,
    budget: settingsOf(row).options.budget,
  };
}

export function getBatch(app: App, idOrPrefix: string): Batch {
  refreshStatuses(app);
  const row = findBatchRow(app.library, idOrPrefix);
  return { ...summaryOfBatch(app, row), items: itemsOf(app.library, row.id).map(itemOf) };
}

/** Newest first. */
export function listBatches(
  app: App,
  { chainId, limit = 50 }: { chainId?: string; limit?: number } = {},
): BatchSummary[] {
  refreshStatuses(app);
  return listBatchRows(app.library, { chainId, limit }).map((row) => summaryOfBatch(app, row));
}

/** Forgets the batch. Its runs stay in the history. */
export function deleteBatch(app: App, idOrPrefix: string): void {
  const { id, owner } = findBatchRow(app.library, idOrPrefix);
  if (owner !== null) throw new RepriseError('batch-still-going', { batch: id });
  deleteBatchRow(app.library, id);
  app.changes.publish('batches');
}

/** In full. What a failed run last said is no answer, so it is left out. */
export function outcomeOf(
  app: App,
  { run, refusal }: BatchItem,
): { answer: string | null; error: string | null } {
  if (!run) return { answer: null, error: refusal?.message ?? null };
  const loaded = loadRun(app, run.id);
  return run.status === 'succeeded'
    ? { answer: loaded.answer, error: null }
    : { answer: null, error: errorOf(loaded) };
}

/** The table's own columns, or the file's name, and then what came of each item. */
export function batchCsv(app: App, idOrPrefix: string): { name: string; text: string } {
  refreshStatuses(app);
  const row = findBatchRow(app.library, idOrPrefix);
  const { header = ['file'], separator = ',' } = settingsOf(row).table ?? {};
  const lines = itemsOf(app.library, row.id).map((stored) => {
    const item = itemOf(stored);
    const { cells = [item.label] } = factsOf(stored.item);
    const { answer, error } = outcomeOf(app, item);
    const { id = null, tokens = null, cost = null } = item.run ?? {};
    const dollars = cost === null ? null : Number(cost.toFixed(6));
    return [...header.map((_, index) => cells[index] ?? ''), item.status, answer, error, tokens, dollars, id];
  });
  const headings = [...header, 'status', 'answer', 'error', 'tokens', 'cost_usd', 'run'];
  return {
    name: safeFileName(`${row.chainName} ${row.id.slice(0, 8)}`, 'csv'),
    text: csvText([headings, ...lines], separator),
  };
}
