import { formatDollars, type Estimate } from '../../app/models/index.ts';
import type { PreflightReport } from '../../app/preflight/index.ts';
import { own } from '../../chain/json.ts';
import { typedForm } from '../../chain/named-inputs.ts';
import { byteSize, count, oneLine, table } from '../text.ts';
import { findingLine, grouped, section } from './format.ts';

function range({ least, most }: Estimate['calls'], show = grouped): string {
  return show(least) === show(most) ? show(least) : `${show(least)} to ${show(most)}`;
}

function verdict({ ok, chain, findings }: PreflightReport): string {
  const counts = (['blocker', 'warning'] as const).flatMap((severity) => {
    const found = findings.filter((finding) => finding.severity === severity).length;
    return found > 0 ? count(found, severity) : [];
  });
  const name = `“${oneLine(chain.name)}” (${count(chain.steps, 'step')})`;
  return `${name} ${ok ? 'is ready to run' : 'cannot run yet'}${counts.length > 0 ? `: ${counts.join(', ')}` : ''}.`;
}

function fileTable({ files }: PreflightReport): string {
  if (files.length === 0) return '';
  const rows = files.map((file) => [
    file.name,
    file.state,
    file.size_bytes === null ? '' : byteSize(file.size_bytes),
    file.tokens === null ? '' : grouped(file.tokens),
    file.uses_stored_copy ? 'the stored copy' : (file.path ?? ''),
  ]);
  return table(['NAME', 'STATE', 'SIZE', 'TOKENS', 'FROM'], rows);
}

function namedInputTable({ named_inputs, runtime_input }: PreflightReport): string {
  const rows = named_inputs.map(({ name, kind, required }) => [
    name,
    required ? `${kind}, required` : kind,
    oneLine(typedForm(own(runtime_input, name)), 80),
  ]);
  return rows.length > 0 ? table(['NAME', 'KIND', 'VALUE'], rows) : '';
}

function modelLines({
  estimate,
  model,
  reasoning_effort: effort,
  reply_limit: limit,
}: PreflightReport): string[] {
  if (estimate.calls.most === 0) return ['This chain calls no model.'];
  const { calls, tokens, cost, largestPrompt, assumptions } = estimate;
  const window = largestPrompt?.window
    ? `of a window of ${grouped(largestPrompt.window)}`
    : '(the window is unknown)';
  return [
    model ? `${model.name || 'No model chosen'} at ${model.base_url}` : 'None is set up.',
    `Calls: ${range(calls)}. Tokens: ${range(tokens)}. Cost: ${cost ? range(cost, formatDollars) : 'unknown'}.`,
    `Longest reply: ${grouped(limit)} tokens, where a step sets none.${effort ? ` Reasoning effort: ${effort}.` : ''}`,
    ...(estimate.parts > 0 ? [`The files are read in ${count(estimate.parts, 'part')}.`] : []),
    ...(largestPrompt
      ? [`Largest prompt: step ${largestPrompt.step}, ${range(largestPrompt.tokens)} tokens ${window}.`]
      : []),
    ...assumptions.map(({ message }) => message),
  ];
}

export function offerLines({ reading }: PreflightReport): string {
  if (reading.way !== 'whole' || reading.offers.length === 0) return '';
  const rows = reading.offers.map(({ way, parts, pages, calls, cost }) => [
    pages ? `--pages ${pages.file}=LIST` : `--reading ${way}`,
    {
      whole: `about ${count(pages?.count ?? 0, 'page')} of your choice`,
      parts: `all of it, in ${count(parts, 'part')}`,
      passages: 'only the passages that match; may miss some',
    }[way],
    range(calls),
    cost ? range(cost, formatDollars) : 'unknown',
  ]);
  return table(['ADD', 'TO READ', 'CALLS', 'COST'], rows);
}

export const unenforcedLine = (limits: string[] | undefined): string[] =>
  limits ? [`not enforced: ${limits.join(', ')}`] : [];

function touchLines({ touches }: PreflightReport): string {
  const lines = touches.flatMap(({ kind, subject, label, details, unenforced, approval }) => {
    const state = approval && (approval.state === 'approved' ? 'approved' : 'needs approval');
    const remarks = [label, state].filter(Boolean).join(', ');
    return [
      `${kind}: ${subject}${remarks && ` (${remarks})`}`,
      ...[...details, ...unenforcedLine(unenforced)].map((detail) => `  ${detail}`),
    ];
  });
  return lines.join('\n');
}

export function preflightText(report: PreflightReport): string {
  return [
    verdict(report),
    report.findings.map(findingLine).join('\n'),
    section('Ways to read', offerLines(report)),
    section('Task', oneLine(report.task, 300)),
    section('Named inputs', namedInputTable(report)),
    section('Files', fileTable(report)),
    section('Model', modelLines(report).join('\n')),
    section('It will use', touchLines(report)),
  ]
    .filter(Boolean)
    .join('\n\n');
}
