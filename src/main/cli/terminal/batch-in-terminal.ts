import type { App } from '../../app/app.ts';
import { planBatch, type BatchPreview, type BatchRequest } from '../../app/batches/plan.ts';
import { batchCsv, outcomeOf, type Batch, type BatchSummary } from '../../app/batches/results.ts';
import { resumeBatch, startBatch, type StartedBatch } from '../../app/batches/start.ts';
import type { BatchHost, ItemEnd } from '../../app/batches/work.ts';
import { writeExport } from '../../app/exchange/write-export.ts';
import { blockedBy } from '../../app/runs/index.ts';
import { errorOf } from '../../app/history/record.ts';
import { terminalVoice } from '../../app/settings/preferences.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { describe, type Voice } from '../../messages/index.ts';
import type { Cli } from '../cli.ts';
import { count, dateTime, oneLine, table } from '../text.ts';
import { canAsk, terminalPerson } from './ask.ts';
import { findingLine } from './format.ts';
import { whenAborted } from './interrupt.ts';
import { totalsOf } from './run-in-terminal.ts';
import { openStatusArea } from './status-area.ts';

export function batchJson(batch: BatchSummary): object {
  const { id, chainId, chainName, source, createdAt, status, counts, tokens, cost } = batch;
  const started_at = new Date(createdAt).toISOString();
  return { id, chain_id: chainId, chain_name: chainName, source, started_at, status, counts, tokens, cost };
}

export function batchTable(batches: readonly BatchSummary[]): string {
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

export function printBatch(cli: Cli, app: App, batch: Batch): void {
  const items = batch.items.map((item) => ({
    label: item.label,
    status: item.status,
    run_id: item.run?.id ?? null,
    ...outcomeOf(app, item),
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
  start: (host: BatchHost) => StartedBatch,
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
    const started = start({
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
  printBatch(cli, app, batch);
  const { id, status, counts } = batch;
  const totals = totalsOf({ ...batch, duration: null });
  cli.say(
    `Batch ${id}: ${counts.succeeded} of ${count(counts.all, 'item')} succeeded${totals && ` (${totals})`}.`,
  );
  if (status !== 'succeeded') cli.say(`Give the others another turn with: reprise batch resume ${id}`);
  if (out === undefined) cli.say(`Save the answers with: reprise batch export ${id} --out answers.csv`);
  else await writeExport(out, batchCsv(app, id).text);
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

export async function batchInTerminal(
  cli: Cli,
  request: BatchRequest,
  settings: { signal: AbortSignal; out?: string },
): Promise<void> {
  const { signal } = settings;
  const app = await cli.app();
  const plan = await Promise.race([
    whenAborted(signal),
    planBatch(app, request, { canAsk: canAsk(), signal }),
  ]);
  if (!plan) {
    cli.outcome = 'cancelled';
    throw new RepriseError('run-called-off');
  }
  if (!plan.preview.ok && !request.options?.force) throw blockedBy(plan.preview.report);
  sayPlan(cli, plan.preview, 'folder' in request.source);
  await follow(cli, settings, (host) => startBatch(app, plan, host));
}

export async function resumeInTerminal(
  cli: Cli,
  batch: string,
  changes: Parameters<typeof resumeBatch>[2],
  settings: { signal: AbortSignal; out?: string },
): Promise<void> {
  const app = await cli.app();
  await follow(cli, settings, (host) => resumeBatch(app, batch, changes, host));
}
