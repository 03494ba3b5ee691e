// A batch as the command prints it.
import type { BatchPreview } from '../../app/batches/plan.ts';
import { errorOfItem, type Batch, type BatchItem, type BatchSummary } from '../../app/batches/results.ts';
import type { ItemEnd } from '../../app/batches/work.ts';
import { errorOf } from '../../app/history/record.ts';
import { describe, type Voice } from '../../messages/index.ts';
import { columnsOf, valuesOf, valueText } from '../../text/fields.ts';
import { count, dateTime, oneLine, table } from '../text.ts';
import { totalsOf } from './run-in-terminal.ts';

const mostFieldsShown = 5;

export function summaryJson(batch: BatchSummary): object {
  const { id, chainId, chainName, source, createdAt, status, counts, tokens, cost, version, models, pause } =
    batch;
  return {
    id,
    chain_id: chainId,
    chain_name: chainName,
    source,
    started_at: new Date(createdAt).toISOString(),
    status,
    counts,
    tokens,
    cost,
    version,
    model: models.join(', ') || null,
    paused_because: pause && describe(pause, 'terminal'),
  };
}

const itemJson = (item: BatchItem): object => ({
  label: item.label,
  status: item.status,
  run_id: item.run?.id ?? null,
  answer: item.answer,
  error: errorOfItem(item),
  fields: item.fields && Object.fromEntries(item.fields),
  warnings: item.warnings.map((warning) => describe(warning, 'terminal')),
  corrections: Object.fromEntries(item.corrected),
  corrections_to_review: Object.fromEntries(item.toReview),
  gone: item.gone,
});

export const batchJson = (batch: Batch): object => ({
  ...summaryJson(batch),
  items: batch.items.map(itemJson),
});

export function batchList(batches: readonly BatchSummary[]): string {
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

/** With fields, the first few have columns, and errors and warnings follow the table. */
export function batchText({ items, promised }: Batch, voice: Voice): string {
  const fields = columnsOf(
    promised,
    items.map((item) => item.fields ?? []),
  ).slice(0, mostFieldsShown);
  const rows = items.map((item) => {
    const values = valuesOf(item);
    const cells = fields.map(({ name }) => oneLine(valueText(values.get(name)), 30));
    const brief = oneLine(item.answer ?? errorOfItem(item, voice) ?? '', 80);
    const status = item.gone ? `${item.status}, file gone` : item.status;
    return [oneLine(item.label, 40), status, item.run?.id ?? '', ...(fields.length > 0 ? cells : [brief])];
  });
  const remarks = items.flatMap((item) => {
    const warnings = item.warnings
      .filter(({ file }) => file !== undefined)
      .map((said) => describe(said, voice));
    const error = fields.length > 0 && errorOfItem(item, voice);
    return [...(error ? [error] : []), ...warnings].map(
      (text) => `${oneLine(item.label, 40)}: ${oneLine(text, 300)}`,
    );
  });
  const headings =
    fields.length > 0
      ? fields.map(({ name }) => oneLine(name, 30).toUpperCase() as Uppercase<string>)
      : ['ANSWER' as const];
  return [table(['ITEM', 'STATUS', 'RUN', ...headings], rows), remarks.join('\n')]
    .filter(Boolean)
    .join('\n\n');
}

export function endLine(end: ItemEnd, voice: Voice): string {
  const label = oneLine(end.label, 50);
  if ('refusal' in end) return `${label}: refused. ${end.refusal.message}`;
  const { summary } = end.run;
  const cause = summary.status === 'failed' ? ` ${errorOf(end.run, voice)}` : '';
  return `${label}: ${summary.status} (${totalsOf(summary)}).${cause}`;
}

export function planLines(
  { count: items, table: tasks, warnings, report }: BatchPreview,
  isSwapped: boolean,
): string[] {
  const heading = tasks?.header[tasks.column];
  const from = [heading !== undefined && `“${heading}”`, tasks?.sheet && `the sheet “${tasks.sheet}”`].filter(
    Boolean,
  );
  const saved = report.files.filter(({ origin }) => origin === 'saved').map(({ name }) => name);
  return [
    ...warnings.map((warning) => `warning: ${describe(warning, 'en')}`),
    `${count(items, tasks ? 'task' : 'file')}${from.length > 0 ? `, from ${from.join(' of ')}` : ''}.`,
    ...(!tasks && saved.length > 0
      ? [
          `Every run also gets the chain's own ${saved.join(', ')}.${isSwapped ? '' : ' To replace one, use --as NAME.'}`,
        ]
      : []),
  ];
}

export const scansLine = ({ files, pages }: { files: number; pages: number }): string =>
  `${count(files, 'file')} ${files === 1 ? 'is a scan' : 'are scans'}, with ${count(pages, 'page')} to recognise first.`;
