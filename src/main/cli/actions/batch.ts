import { extname } from 'node:path';
import type { App } from '../../app/app.ts';
import { batchCsv } from '../../app/batches/export.ts';
import { planBatch, requestAgain, type BatchRequest } from '../../app/batches/plan.ts';
import { scansAmong } from '../../app/batches/preview.ts';
import { deleteBatch, getBatch, listBatches, summariesOf, type Batch } from '../../app/batches/results.ts';
import {
  callsToRepeat,
  cancelBatch,
  resumeBatch,
  startBatch,
  type BatchChanges,
  type StartedBatch,
} from '../../app/batches/start.ts';
import type { ListedItem } from '../../app/batches/stored.ts';
import { findChanges, updateBatchFiles } from '../../app/batches/update.ts';
import type { BatchHost } from '../../app/batches/work.ts';
import { batchWorkbook } from '../../app/batches/workbook.ts';
import { writeExport } from '../../app/exchange/write-export.ts';
import { blockedBy } from '../../app/runs/index.ts';
import { terminalVoice } from '../../app/settings/preferences.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { describe } from '../../messages/index.ts';
import type { Language } from '../../messages/wording.ts';
import type { Cli } from '../cli.ts';
import { saveOutput } from '../save-output.ts';
import { canAsk } from '../terminal/ask.ts';
import {
  batchJson,
  batchList,
  batchText,
  planLines,
  scansLine,
  summaryJson,
} from '../terminal/batch-text.ts';
import { followBatch } from '../terminal/follow-batch.ts';
import { findingLine } from '../terminal/format.ts';
import { runChoicesOf } from '../terminal/run-choices.ts';
import { totalsOf, unlessCalledOff } from '../terminal/run-in-terminal.ts';
import type { RunFlags } from '../terminal/run-options.ts';
import { count, oneLine } from '../text.ts';

export interface BatchFlags extends RunFlags {
  folder?: string;
  as?: string;
  csv?: string;
  column?: string;
  sheet?: string;
  header: boolean;
  encoding?: string;
  chainVersion?: number;
  concurrency?: number;
  out?: string;
}

export interface ExportFlags {
  out?: string;
  language?: Language;
}

/** Before anything is paid for. A spreadsheet would not open CSV under these names. */
function refuseOtherFormats(out = ''): void {
  if (/^\.(xls|xlsm|ods|numbers)$/i.test(extname(out)))
    throw new RepriseError('batch-format-unknown', { path: out });
}

async function tableFile(app: App, id: string, { out = '', language }: ExportFlags): Promise<string | Blob> {
  if (extname(out).toLowerCase() !== '.xlsx') return (await batchCsv(app, id, language)).text;
  const { bytes } = await batchWorkbook(app, id, language ?? (terminalVoice(app) === 'ru' ? 'ru' : 'en'));
  return new Blob([bytes as Uint8Array<ArrayBuffer>]);
}

const printBatch = (cli: Cli, app: App, batch: Batch): void =>
  cli.print(cli.json && batchJson(batch), () => batchText(batch, terminalVoice(app)));

function sayState(cli: Cli, app: App, batch: Batch): void {
  const { id, status, counts, version, models, pause } = batch;
  const about = [`version ${version}`, ...models, totalsOf({ ...batch, duration: null })].filter(Boolean);
  cli.say(
    `Batch ${id}: ${counts.succeeded} of ${count(counts.all, 'item')} succeeded (${about.join(', ')}).`,
  );
  if (pause) cli.say(`It has paused: ${describe(pause, terminalVoice(app))}`);
  if (status === 'stopped' || status === 'failed')
    cli.say(`Give the others another turn with: reprise batch resume ${id}`);
}

async function follow(
  cli: Cli,
  { signal, out }: { signal: AbortSignal; out?: string },
  begin: (host: BatchHost) => StartedBatch | Promise<StartedBatch>,
): Promise<void> {
  const app = await cli.app();
  const batch = await followBatch(cli, signal, begin);
  printBatch(cli, app, batch);
  sayState(cli, app, batch);
  if (out === undefined) cli.say(`Save the table with: reprise batch export ${batch.id} --out answers.xlsx`);
  else await writeExport(out, await tableFile(app, batch.id, { out }));
  if (batch.status === 'succeeded') cli.outcome = 'done';
  else if (signal.aborted) cli.outcome = 'cancelled';
}

async function sayScans(cli: Cli, items: readonly ListedItem[], signal: AbortSignal): Promise<void> {
  const scans = await unlessCalledOff(cli, signal, scansAmong(await cli.app(), items, signal));
  if (scans.files > 0) cli.say(scansLine(scans));
}

const given = <Values extends object>(values: Values | undefined): Partial<Values> =>
  Object.fromEntries(
    Object.entries(values ?? {}).filter(([, value]) => value !== undefined),
  ) as Partial<Values>;

/** The flags are laid over what `request` has. */
export async function start(
  cli: Cli,
  request: BatchRequest,
  flags: BatchFlags,
  signal: AbortSignal,
): Promise<void> {
  const { as: standsFor, concurrency, chainVersion: version, out } = flags;
  refuseOtherFormats(out);
  const chosen = await unlessCalledOff(cli, signal, runChoicesOf(flags));
  const before = request.options ?? {};
  const options = {
    ...before,
    ...given(chosen),
    files: [...(before.files ?? []), ...(chosen.files ?? [])],
    budget: { ...before.budget, ...given(chosen.budget) },
    historyLimits: { ...before.historyLimits, ...given(chosen.historyLimits) },
  };
  const app = await cli.app();
  const whole = { ...request, ...given({ standsFor, concurrency, version }), options };
  const plan = await unlessCalledOff(cli, signal, planBatch(app, whole, { canAsk: canAsk(), signal }));
  if (!plan.preview.ok && !options.force) throw blockedBy(plan.preview.report);
  for (const line of planLines(plan.preview, whole.standsFor !== undefined)) cli.say(line);
  await sayScans(cli, plan.list.items, signal);
  await follow(cli, { signal, out }, (host) => startBatch(app, plan, host));
}

export async function rerun(cli: Cli, batch: string, flags: BatchFlags, signal: AbortSignal): Promise<void> {
  await start(cli, requestAgain(await cli.app(), batch), flags, signal);
}

async function changesOf(flags: BatchFlags): Promise<BatchChanges> {
  refuseOtherFormats(flags.out);
  return { ...(await runChoicesOf(flags)), concurrency: flags.concurrency };
}

export async function resume(cli: Cli, batch: string, flags: BatchFlags, signal: AbortSignal): Promise<void> {
  const changes = await changesOf(flags);
  const app = await cli.app();
  for (const { label, finding } of await callsToRepeat(app, batch))
    cli.say(`${oneLine(label, 50)}: ${findingLine(finding)}`);
  await follow(cli, { signal, out: flags.out }, (host) => resumeBatch(app, batch, changes, host));
}

export async function update(cli: Cli, batch: string, flags: BatchFlags, signal: AbortSignal): Promise<void> {
  const choices = await changesOf(flags);
  const app = await cli.app();
  const found = await unlessCalledOff(cli, signal, findChanges(app, batch, undefined, signal));
  const { added, changed, gone } = found;
  cli.say(`${added.length} new, ${changed.length} changed, ${gone.length} gone.`);
  await sayScans(cli, [...added, ...changed.map(({ now }) => now)], signal);
  await follow(cli, { signal, out: flags.out }, (host) => updateBatchFiles(app, found, choices, host));
}

export async function cancel(cli: Cli, id: string): Promise<void> {
  const app = await cli.app();
  await cancelBatch(app, id);
  for (const batch of summariesOf(app, [id]))
    cli.print(summaryJson(batch), () => `Batch ${batch.id}: ${batch.status}.`);
}

export async function list(cli: Cli, flags: { limit?: number }): Promise<void> {
  const batches = listBatches(await cli.app(), flags);
  if (batches.length === 0) cli.say('No batches yet.');
  cli.print(batches.map(summaryJson), () => (batches.length > 0 ? batchList(batches) : ''));
}

export async function show(cli: Cli, id: string): Promise<void> {
  const app = await cli.app();
  const batch = await getBatch(app, id);
  printBatch(cli, app, batch);
  if (!cli.json) sayState(cli, app, batch);
}

export async function exportTable(cli: Cli, id: string, flags: ExportFlags): Promise<void> {
  const { out, language } = flags;
  refuseOtherFormats(out);
  const app = await cli.app();
  if (out !== undefined) return saveOutput(cli, out, await tableFile(app, id, flags));
  const { text } = await batchCsv(app, id, language);
  if (cli.json) cli.print({ format: 'csv', text }, () => '');
  else cli.write(text);
}

export async function remove(cli: Cli, id: string): Promise<void> {
  deleteBatch(await cli.app(), id);
  cli.print({ deleted: true }, () => 'The batch is deleted. Its runs stay in the history.');
}
