import { extname } from 'node:path';
import { compareRuns } from '../../app/history/compare.ts';
import { annotateRun, chainOfRuns, listRuns, pinRun } from '../../app/history/list.ts';
import { loadRun, type StoredRun } from '../../app/history/load.ts';
import { runRecord } from '../../app/history/record.ts';
import { runFile } from '../../app/runs/detail.ts';
import { exportFormats, exportRun, type ExportFormat } from '../../app/runs/export.ts';
import { terminalVoice } from '../../app/settings/preferences.ts';
import { comparisonText, runTable, runText, stepText } from '../terminal/run-text.ts';
import type { RunSummary } from '../../app/live/run-summary.ts';
import type { RunStatus } from '../../log/run-status.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Language } from '../../messages/wording.ts';
import type { Cli } from '../cli.ts';
import { runsOnScreen } from '../options.ts';
import { saveOutput } from '../save-output.ts';
import { clipped } from '../text.ts';

export interface ListFlags {
  chain?: string;
  search?: string;
  status?: RunStatus;
  tag?: string[];
  since?: number;
  until?: number;
  pinned?: true;
  limit?: number;
}

export interface ExportFlags {
  format?: ExportFormat;
  out?: string;
  language?: Language;
}

export function runJson(run: RunSummary): object {
  return {
    id: run.id,
    chain_id: run.chainId,
    chain_name: run.chainName,
    chain_version: run.chainVersion,
    status: run.status,
    started_at: new Date(run.startedAt).toISOString(),
    seconds: run.duration === null ? null : run.duration / 1000,
    tokens: run.tokens,
    cost: run.cost,
    pinned: run.pinned,
    note: run.note,
  };
}

async function load(cli: Cli, run: string): Promise<StoredRun> {
  return loadRun(await cli.app(), run);
}

export async function list(
  cli: Cli,
  { chain, status, tag, until, limit, ...filter }: ListFlags,
): Promise<void> {
  const app = await cli.app();
  const { runs, next } = listRuns(app, {
    ...filter,
    chainId: chain === undefined ? undefined : await chainOfRuns(app, chain),
    statuses: status && [status],
    tags: tag,
    before: until,
    foldsBatches: !cli.json,
    limit: limit ?? (cli.json ? 2 ** 31 : runsOnScreen),
  });
  if (cli.json) return cli.print(runs.map(runJson), () => '');
  if (runs.length === 0) return cli.say('No runs found.');
  const folded = runs.flatMap(({ foldedBatch }) => foldedBatch ?? []);
  const summaries =
    folded.length > 0 ? (await import('../../app/batches/results.ts')).summariesOf(app, folded) : [];
  cli.print(null, () => clipped(runTable(runs, summaries), process.stdout.columns));
  if (folded.length > 0) cli.say("See a batch's runs with: reprise batch show ID");
  if (next && limit === undefined) cli.say(`These are the newest ${runsOnScreen}. --limit shows more.`);
}

export async function show(cli: Cli, id: string, { step }: { step?: number }): Promise<void> {
  const run = await load(cli, id);
  if (cli.json) return cli.print(runRecord(run), () => '');
  const voice = terminalVoice(await cli.app());
  cli.print(null, () => (step === undefined ? runText(run, voice) : stepText(run, step, voice)));
}

export async function diff(cli: Cli, first: string, second: string): Promise<void> {
  const comparison = compareRuns(await load(cli, first), await load(cli, second));
  cli.print(comparison, () => comparisonText(comparison));
}

export async function exportOne(cli: Cli, id: string, { format, out, language }: ExportFlags): Promise<void> {
  const chosen =
    format ?? exportFormats.find((name) => extname(out ?? '').toLowerCase() === `.${name}`) ?? 'json';
  const { content } = await exportRun(await load(cli, id), chosen, language);
  if (out !== undefined) return saveOutput(cli, out, content);
  if (typeof content !== 'string') throw new RepriseError('answer-file-unnamed');
  if (cli.json && chosen !== 'json') return cli.print({ format: chosen, text: content }, () => '');
  cli.write(content);
}

export async function saveFile(cli: Cli, id: string, name: string, { out }: { out: string }): Promise<void> {
  await saveOutput(
    cli,
    out,
    new Blob(Array.from(runFile(await cli.app(), id, { name }).parts(), (part) => new Uint8Array(part))),
  );
}

export async function mark(
  cli: Cli,
  id: string,
  change: { pinned: boolean } | { note: string },
): Promise<void> {
  const app = await cli.app();
  const run = 'note' in change ? annotateRun(app, id, change.note) : pinRun(app, id, change.pinned);
  const state =
    'note' in change ? `has ${run.note ? 'the' : 'no'} note` : `is ${run.pinned ? '' : 'not '}pinned`;
  cli.print(runJson(run), () => `Run ${run.id} ${state}.`);
}
