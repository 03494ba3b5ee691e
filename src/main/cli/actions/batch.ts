import { planBatch, type BatchPreview, type BatchRequest } from '../../app/batches/plan.ts';
import { batchCsv } from '../../app/batches/export.ts';
import {
  deleteBatch,
  errorOfItem,
  getBatch,
  listBatches,
  type Batch,
  type BatchSummary,
} from '../../app/batches/results.ts';
import { resumeBatch, startBatch, type StartedBatch } from '../../app/batches/start.ts';
import type { BatchHost, ItemEnd } from '../../app/batches/work.ts';
import { writeExport } from '../../app/exchange/write-export.ts';
import { blockedBy } from '../../app/runs/index.ts';
import { errorOf } from '../../app/history/record.ts';
import { terminalVoice } from '../../app/settings/preferences.ts';
import { describe, type Voice } from '../../messages/index.ts';
import type { Cli } from '../cli.ts';
import { saveOutput } from '../save-output.ts';
import { count, dateTime, oneLine, table } from '../text.ts';
import { canAsk, terminalPerson } from '../terminal/ask.ts';
import { findingLine } from '../terminal/format.ts';
import { runChoicesOf } from '../terminal/run-choices.ts';
import type { RunFlags } from '../terminal/run-options.ts';
import { totalsOf, unlessCalledOff } from '../terminal/run-in-terminal.ts';
import { openStatusArea } from '../terminal/status-area.ts';

export interface BatchFlags extends RunFlags {
  folder?: string;
  as?: string;
  csv?: string;
  column?: string;
  header: boolean;
  encoding?: string;
  concurrency?: number;
  out?: string;
}

function batchJson(batch: BatchSummary): object {
  const { id, chainId, chainName, source, createdAt, status, counts, tokens, cost } = batch;
  const started_at = new Date(createdAt).toISOString();
  return { id, chain_id: chainId, chain_name: chainName, source, started_at, status, counts, tokens, cost };
}

function batchTable(batches: readonly BatchSummary[]): string {
  const rows = batches.map(({ id, createdAt, status, counts, chainName, source }) => [
    id,
    dateTime(createdAt),
    status,
    `${counts.succeeded}/${counts.all}`,
    chainName,
    source,
  ]);
  return table(['ID', 'STARTED', 'STATUS', 'DONE', 'CHAIN', 'OVER'], rows);
}

function printBatch(cli: Cli, batch: Batch): void {
  const items = batch.items.map((item) => ({
    label: item.label,
    status: item.status,
    run_id: item.run?.id ?? null,
    answer: item.answer,
    error: errorOfItem(item),
  }));
  const rows = items.map(({ label, status, run_id, answer, error }) => [
    oneLine(label, 40),
    status,
    run_id ?? '',
    oneLine(answer ?? error ?? '', 80),
  ]);
  cli.print({ ...batchJson(batch), items }, () => table(['ITEM', 'STATUS', 'RUN', 'ANSWER'], rows));
}

function endLine(end: ItemEnd, voice: Voice): string {
  const label = oneLine(end.label, 50);
  if ('refusal' in end) return `${label}: refused. ${end.refusal.message}`;
  const { summary } = end.run;
  const cause = summary.status === 'failed' ? ` ${errorOf(end.run, voice)}` : '';
  return `${label}: ${summary.status} (${totalsOf(summary)}).${cause}`;
}

async function follow(
  cli: Cli,
  { signal, out }: { signal: AbortSignal; out?: string },
  begin: (host: BatchHost) => StartedBatch,
): Promise<void> {
  const app = await cli.app();
  const running = new Set<string>();
  const said = new Set<string>();
  let [ended, total] = [0, 0];
  const area = openStatusArea(() => [
    ...[...running].map((label) => `… ${label}`),
    `${ended} of ${total} done · Ctrl-C stops`,
  ]);
  let batch: Batch;
  try {
    const started = begin({
      signal,
      person: terminalPerson(cli, area),
      onQueued: (items) => void (total = items),
      onItemStarted(label, { findings }) {
        running.add(label);
        for (const found of findings) {
          // Under --as, every item's file goes by one name.
          const line = `${found.file === undefined ? '' : `${oneLine(label, 50)}: `}${findingLine(found)}`;
          if (found.severity !== 'note' && !said.has(found.key)) area.above(() => cli.say(line));
          said.add(found.key);
        }
      },
      onItemEnded(end) {
        running.delete(end.label);
        const line = `[${++ended}/${total}] ${endLine(end, terminalVoice(app))}`;
        area.above(() => cli.say(line));
      },
    });
    cli.outcome = 'failed';
    batch = await started.ended;
  } finally {
    area.close();
  }
  printBatch(cli, batch);
  const { id, status, counts } = batch;
  const totals = totalsOf({ ...batch, duration: null });
  cli.say(
    `Batch ${id}: ${counts.succeeded} of ${count(counts.all, 'item')} succeeded${totals && ` (${totals})`}.`,
  );
  if (status !== 'succeeded') cli.say(`Give the others another turn with: reprise batch resume ${id}`);
  if (out === undefined) cli.say(`Save the answers with: reprise batch export ${id} --out answers.csv`);
  else await writeExport(out, (await batchCsv(app, id)).text);
  if (status === 'succeeded') cli.outcome = 'done';
  else if (signal.aborted) cli.outcome = 'cancelled';
}

function sayPlan(
  cli: Cli,
  { count: items, table: tasks, warnings, report }: BatchPreview,
  isFolder: boolean,
): void {
  for (const warning of warnings) cli.say(`warning: ${describe(warning, 'en')}`);
  cli.say(
    `${count(items, isFolder ? 'file' : 'task')}${tasks ? `, from “${tasks.header[tasks.column]}”` : ''}.`,
  );
  const saved = report.files.filter(({ origin }) => origin === 'saved').map(({ name }) => name);
  if (!isFolder || saved.length === 0) return;
  cli.say(`Every run also gets the chain's own ${saved.join(', ')}. To replace one, use --as NAME.`);
}

export async function start(
  cli: Cli,
  subject: Pick<BatchRequest, 'chain' | 'source'>,
  flags: BatchFlags,
  signal: AbortSignal,
): Promise<void> {
  const { as: standsFor, concurrency, out } = flags;
  const options = await unlessCalledOff(cli, signal, runChoicesOf(flags));
  const app = await cli.app();
  const planning = planBatch(
    app,
    { ...subject, options, standsFor, concurrency },
    { canAsk: canAsk(), signal },
  );
  const plan = await unlessCalledOff(cli, signal, planning);
  if (!plan.preview.ok && !options.force) throw blockedBy(plan.preview.report);
  sayPlan(cli, plan.preview, 'folder' in subject.source);
  await follow(cli, { signal, out }, (host) => startBatch(app, plan, host));
}

export async function resume(cli: Cli, batch: string, flags: BatchFlags, signal: AbortSignal): Promise<void> {
  const changes = { ...(await runChoicesOf(flags)), concurrency: flags.concurrency };
  const app = await cli.app();
  await follow(cli, { signal, out: flags.out }, (host) => resumeBatch(app, batch, changes, host));
}

export async function list(cli: Cli, flags: { limit?: number }): Promise<void> {
  const batches = listBatches(await cli.app(), flags);
  if (batches.length === 0) cli.say('No batches yet.');
  cli.print(batches.map(batchJson), () => (batches.length > 0 ? batchTable(batches) : ''));
}

export async function show(cli: Cli, id: string): Promise<void> {
  const app = await cli.app();
  printBatch(cli, await getBatch(app, id));
}

export async function exportTable(cli: Cli, id: string, out?: string): Promise<void> {
  const { text } = await batchCsv(await cli.app(), id);
  if (out !== undefined) await saveOutput(cli, out, text);
  else if (cli.json) cli.print({ format: 'csv', text }, () => '');
  else cli.write(text);
}

export async function remove(cli: Cli, id: string): Promise<void> {
  deleteBatch(await cli.app(), id);
  cli.print({ deleted: true }, () => 'The batch is deleted. Its runs stay in the history.');
}
