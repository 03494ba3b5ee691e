import { readBlob } from '../../library/blobs.ts';
import { findBatchRow, type BatchRow } from '../../library/runs/batches.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Finding } from '../../messages/findings/index.ts';
import type { Note } from '../../messages/notes/index.ts';
import type { App } from '../app.ts';
import { findChain, getChain, type SavedChain } from '../chains/index.ts';
import type { GivenFile } from '../files/index.ts';
import { resolveModel, type PastModel } from '../models/index.ts';
import { preflight, type PreflightReport } from '../preflight/index.ts';
import type { RunCaller } from '../preflight/plan.ts';
import type { NewRunRequest, RunChoices } from '../preflight/request.ts';
import { listItems, type BatchSource, type ItemList } from './items.ts';
import { settingsOf, type BatchSettings, type ListedItem } from './stored.ts';

export interface BatchRequest extends Partial<Pick<BatchSettings, 'version' | 'draft' | 'lastModel'>> {
  chain: string;
  source: BatchSource;
  kind?: BatchRow['kind'];
  /** For every run, but the budget is for them all together. */
  options?: RunChoices;
  /** The name of a saved file that each file takes the place of. */
  standsFor?: string;
  /** How many runs go at once. */
  concurrency?: number;
}

export interface BatchPlan {
  chain: SavedChain;
  kind?: BatchRow['kind'];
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
  table: BatchSettings['table'] | null;
  sheets: string[];
  firstRow: string[];
  warnings: Note[];
  /** Of the first item. Its estimate times `count` is a guess at the whole. */
  report: PreflightReport;
}

const defaultConcurrency = 3;
const labelsPreviewed = 20;

/** A row whose task is empty is a slip, unless it has options, such as named inputs, in place of one. */
const lacksTask = ({ task, cells, options }: ListedItem): boolean =>
  Boolean(cells) && task === '' && !options;

export function requestFor(
  app: App,
  chain: string,
  settings: BatchSettings,
  item: ListedItem,
): NewRunRequest {
  if (lacksTask(item)) throw new RepriseError('batch-task-empty');
  const { options, version, draft, standsFor } = settings;
  const { label, task = options.input, path, bytes } = item;
  const files: GivenFile[] = [
    ...(options.files ?? []),
    ...(item.files ?? []).map(({ sha256, ...file }) => ({ ...file, bytes: readBlob(app.library, sha256) })),
  ];
  if (bytes) files.push({ name: label, bytes, standsFor });
  else if (path !== undefined) files.push({ path, standsFor });
  const named = item.options?.runtimeInput;
  const runtimeInput = named ? { ...options.runtimeInput, ...named } : options.runtimeInput;
  return { ...options, ...item.options, runtimeInput, chain, version, draft, input: task, files };
}

export function modelOfBatch(
  app: App,
  chainId: string,
  options: RunChoices,
  fallback?: PastModel,
): PastModel | undefined {
  const resolved = resolveModel(app, { ...options, chainId, fallback });
  if (!resolved) return undefined;
  const { baseUrl, model, endpoint, endpointId } = resolved;
  return { baseUrl, model, endpoint, endpointId };
}

/** A file that cannot be read or is too long, or a row's faulty value, stops its own item, and says nothing of the others. */
function blocksEveryItem(
  { findings, files }: PreflightReport,
  item: ListedItem,
  standsFor?: string,
): boolean {
  const own = [
    files.find((file) => file.stands_for === standsFor)?.name ?? item.label,
    ...(item.files ?? []).map(({ name }) => name),
  ];
  const isItsOwn = ({ code, file, input }: Finding): boolean =>
    code === 'prompt-too-large' ||
    (file !== undefined && own.includes(file)) ||
    (input !== undefined && item.options?.runtimeInput !== undefined);
  return findings.some((found) => found.severity === 'blocker' && !isItsOwn(found));
}

/** The same work once more, on today's chain. Consent that was given for one batch is not carried to the next. */
export function requestAgain(app: App, idOrPrefix: string): BatchRequest {
  const row = findBatchRow(app.library, idOrPrefix);
  const { options, standsFor, concurrency, lastModel } = settingsOf(row);
  const { trust: _trust, force: _force, model: _model, ...kept } = options;
  return { chain: row.chainId, source: { again: row.id }, options: kept, standsFor, concurrency, lastModel };
}

export async function planBatch(app: App, request: BatchRequest, caller: RunCaller = {}): Promise<BatchPlan> {
  const { options = {}, kind, version, draft, standsFor, concurrency = defaultConcurrency } = request;
  const newest = await findChain(app, request.chain);
  const chain = version === undefined ? newest : getChain(app, newest.id, version);
  const list = await listItems(app, request.source, {
    document: chain.chain.document,
    given: options.runtimeInput,
  });
  const { items, table, isUpload, warnings } = list;
  const lastModel = modelOfBatch(app, chain.id, options, request.lastModel);
  const settings = {
    version: chain.versionNumber,
    draft,
    options,
    standsFor,
    concurrency,
    table,
    isUpload,
    lastModel,
  };

  const first = items.find((item) => !lacksTask(item));
  if (!first) throw new RepriseError('batch-no-rows');
  const report = await preflight(app, requestFor(app, chain.id, settings, first), { ...caller, lastModel });
  const preview = {
    ok: !blocksEveryItem(report, first, standsFor),
    count: items.length,
    labels: items.slice(0, labelsPreviewed).map(({ label }) => label),
    table: table ?? null,
    sheets: list.sheets ?? [],
    firstRow: first.cells ?? [],
    warnings,
    report,
  };
  return { chain, kind, list, settings, preview };
}
