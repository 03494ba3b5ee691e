import { RepriseError } from '../../messages/errors/index.ts';
import type { Note } from '../../messages/notes/index.ts';
import type { App } from '../app.ts';
import { findChain, type SavedChain } from '../chains/index.ts';
import { resolveModel } from '../models/index.ts';
import { preflight, type PreflightReport } from '../preflight/index.ts';
import type { RunCaller } from '../preflight/plan.ts';
import type { NewRunRequest, RunChoices } from '../preflight/request.ts';
import { listItems, type BatchSource, type ListedItem, type ItemList } from './items.ts';

export interface BatchRequest {
  chain: string;
  source: BatchSource;
  /** For every run, but the budget is for them all together. */
  options?: RunChoices;
  /** The name of a saved file that each file takes the place of. */
  standsFor?: string;
  /** How many runs go at once. */
  concurrency?: number;
}

/** All that resuming a batch needs. Libraries store this shape. */
export interface BatchSettings {
  /** A chain that is edited meanwhile does not change the batch. */
  version: number;
  options: RunChoices;
  standsFor?: string;
  concurrency: number;
  table?: ItemList['table'];
  lastModel?: RunCaller['lastModel'];
}

export interface BatchPlan {
  chain: SavedChain;
  list: ItemList;
  settings: BatchSettings;
  preview: BatchPreview;
}

export interface BatchPreview {
  /** False if a blocker would stop every item. */
  ok: boolean;
  count: number;
  /** Of the first few items. */
  labels: string[];
  table: { header: string[]; column: number } | null;
  warnings: Note[];
  /** Of the first item. Its estimate times `count` is a guess at the whole. */
  report: PreflightReport;
}

const defaultConcurrency = 3;
const labelsPreviewed = 20;

export function requestFor(chain: string, settings: BatchSettings, item: ListedItem): NewRunRequest {
  const { options, version, standsFor } = settings;
  const { label, task, path } = item;
  if (task === '') throw new RepriseError('batch-task-empty');
  if (task !== undefined) return { ...options, chain, version, input: task };
  const file = item.bytes ? { name: label, bytes: item.bytes } : { path: path ?? label };
  return { ...options, chain, version, files: [...(options.files ?? []), { ...file, standsFor }] };
}

/** A file that cannot be read or is too long stops its own item, and says nothing of the others. */
function blocksEveryItem({ findings, files }: PreflightReport, label: string, standsFor?: string): boolean {
  const fileName = files.find((file) => file.stands_for === standsFor)?.name ?? label;
  return findings.some(
    ({ severity, code, file }) => severity === 'blocker' && file !== fileName && code !== 'prompt-too-large',
  );
}

export async function planBatch(app: App, request: BatchRequest, caller: RunCaller): Promise<BatchPlan> {
  const { options = {}, standsFor, concurrency = defaultConcurrency } = request;
  const chain = await findChain(app, request.chain);
  const list = await listItems(request.source);
  const { items, table, warnings } = list;
  const model = resolveModel(app, { ...options, chainId: chain.id });
  const lastModel = model && {
    baseUrl: model.baseUrl,
    model: model.model,
    endpoint: model.endpoint,
    endpointId: model.endpointId,
  };
  const settings = { version: chain.versionNumber, options, standsFor, concurrency, table, lastModel };

  const first = items.find(({ task }) => task !== '');
  if (!first) throw new RepriseError('batch-no-rows');
  const report = await preflight(app, requestFor(chain.id, settings, first), caller);
  const preview = {
    ok: !blocksEveryItem(report, first.label, standsFor),
    count: items.length,
    labels: items.slice(0, labelsPreviewed).map(({ label }) => label),
    table: table ?? null,
    warnings,
    report,
  };
  return { chain, list, settings, preview };
}
