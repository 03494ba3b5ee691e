// A result that CARL or CARE wrote, retold as a run's log, so that every screen and report can read it.
import { objectOrEmpty } from '../../../chain/care.ts';
import { roleWith } from '../../../chain/step-traits.ts';
import { historyEntry } from '../../../engine/history-entry.ts';
import { findStepType } from '../../../engine/registry.ts';
import { defaultTemperature } from '../../../engine/run-inputs.ts';
import {
  topScope,
  type Ending,
  type EventBody,
  type ExecutionHead,
  type RunEvent,
  type SkipReason,
  type Stop,
} from '../../../log/events.ts';
import { lastOutput } from '../../../log/answer.ts';
import type { Outcome } from '../../../log/outcome.ts';
import type { RunStatus } from '../../../log/run-status.ts';
import { message, verbatim, worded } from '../../../messages/index.ts';
import { note } from '../../../messages/notes/index.ts';
import { resultSchema, type ImportedResult, type ImportedStepRow } from './result-rows.ts';

export interface RunFrame {
  status: RunStatus;
  startedAt: number;
  finishedAt: number;
  /** Why it failed, if no step says. */
  error?: string;
}

interface Pass {
  row: ImportedStepRow;
  head: ExecutionHead;
  /** Known for the step that wrote the last entry, which decides the answer. */
  entry?: string;
}

const summaryTextLength = 1000;
const entryHeading = /^(?:Step|Шаг) (-?\d+)\. ?(.*)/;

const succeeded = ({ row }: Pass): boolean => row.success && !row.skipped;

/** CARL adds a skipped row for a step that has run, and a failed one when RE-PLAN gives up. Neither is a pass. */
function realRows({ step_results: rows, metadata }: ImportedResult): ImportedStepRow[] {
  const ran = new Set<number | null>();
  return rows.filter((row) => {
    const isExtra = row.step_number !== null && ran.has(row.step_number);
    ran.add(row.step_number);
    return !(isExtra && (row.skipped || (metadata.replan.failed && !row.success)));
  });
}

function passesOf(result: ImportedResult): Pass[] {
  const earlier = Object.values(result.context_metadata.loop_iteration_history).flatMap((loop) =>
    loop.flatMap(({ results }) => results),
  );
  let wave = -1;
  const placed = [...earlier, ...realRows(result)].map((row, position) => {
    wave = row.profiling.batch_index ?? Math.max(0, row.skipped ? wave : wave + 1);
    return { row, position, wave };
  });
  const counts = new Map<number, number>();
  return placed
    .sort((left, right) => left.wave - right.wave)
    .map(({ row, ...place }) => {
      const step = row.step_number ?? place.position + 1;
      const pass = (counts.get(step) ?? 0) + 1;
      counts.set(step, pass);
      const named = {
        id: `${step}#${pass}`,
        scope: topScope,
        title: row.step_title,
        stepType: row.step_type,
      };
      return { row, head: { ...named, ...place, step, pass } };
    });
}

/** A script may keep the history alone. */
function withRowsFromHistory(result: ImportedResult): ImportedResult {
  const rows = result.history.map((entry) => {
    const [, number, title] = entryHeading.exec(entry) ?? [];
    return { step_number: Number(number), step_title: title, success: true, result: lastOutput([entry]) };
  });
  return { ...result, step_results: resultSchema.parse({ step_results: rows }).step_results };
}

function lastEntryOf({ history, step_results: rows }: ImportedResult): string | undefined {
  return history.at(-1) ?? rows.findLast((row) => row.updated_history.length > 0)?.updated_history.at(-1);
}

/** Gives the last history entry to the step that wrote it, and makes that step the last to be committed. */
function placeLastEntry(passes: Pass[], entry: string): void {
  const number = Number(entryHeading.exec(entry)?.[1]);
  const committed = passes
    .filter(succeeded)
    .sort((a, b) => a.head.wave - b.head.wave || a.head.step - b.head.step);
  const writer = committed.findLast(({ head }) => head.step === number) ?? committed.at(-1);
  if (!writer) return;
  writer.entry = entry;
  if (writer !== committed.at(-1)) writer.head.wave = (committed.at(-1)?.head.wave ?? 0) + 1;
}

/** CARL may cut a result in its row or in its history entry, so the fuller of the two is taken. */
function resultOf({ row, entry = '' }: Pass): string {
  const told = lastOutput([entry]);
  return told !== entry.trim() && told.length >= row.result.length ? told : row.result;
}

function outcomeOf(pass: Pass): Outcome {
  const { row, head } = pass;
  const type = findStepType(row.step_type);
  const { next_step: next } = objectOrEmpty(row.result_data);
  return {
    result: resultOf(pass),
    data: row.result_data,
    entry: pass.entry ?? historyEntry({ number: head.step, title: '' }, 'en', { body: row.result }),
    role: roleWith(type?.traits, type?.settingsBehind?.({ entry: pass.entry ?? '', data: row.result_data })),
    ...(type?.traits.chooses && { choice: typeof next === 'number' ? next : null }),
  };
}

/** A row keeps no prompt, but its model and tokens belong to a request. */
function requestEvents({ row, head }: Pass): EventBody[] {
  const { prompt, completion } = row.token_usage;
  if (!prompt && !completion && !row.model) return [];
  const effect = head.position;
  const settings = { model: row.model, temperature: defaultTemperature, max_tokens: null };
  const usage =
    prompt || completion
      ? { prompt: prompt ?? 0, completion: completion ?? 0, cached: 0, reasoning: 0, cost: null }
      : null;
  return [
    {
      type: 'effect-started',
      execution: head.id,
      effect,
      call: { kind: 'model', purpose: 'answer', settings },
    },
    { type: 'effect-finished', effect, end: { reply: { text: row.result, finishReason: null, usage } } },
  ];
}

function endEvent(pass: Pass): EventBody {
  const { row, head } = pass;
  if (!row.success) {
    const failure = {
      message: row.error_message || 'The step failed.',
      result: row.result,
      data: row.result_data,
    };
    return { type: 'step-failed', execution: head.id, failure };
  }
  const scores = Object.entries(row.metrics).filter((entry): entry is [string, number] => entry[1] !== null);
  const source = row.profiling.cache_hit ? 'cache' : undefined;
  return {
    type: 'step-succeeded',
    execution: head.id,
    outcome: outcomeOf(pass),
    metrics: Object.fromEntries(scores),
    source,
  };
}

/** Rows keep durations only, so each wave is taken to start when the one before it ended. */
function stepEvents(
  passes: readonly Pass[],
  { startedAt, finishedAt }: RunFrame,
  ending?: Ending,
): RunEvent[] {
  const events: RunEvent[] = [];
  let [wave, waveStart, waveEnd] = [-1, startedAt, startedAt];
  let cause: SkipReason = { reason: 'branch', by: 0 };
  for (const pass of passes) {
    const { row, head } = pass;
    if (head.wave !== wave) [wave, waveStart] = [head.wave, waveEnd];
    if (row.skipped) {
      const skip: SkipReason = row.success ? cause : { reason: 'stopped' };
      events.push({ type: 'step-skipped', head, skip, at: waveEnd });
      continue;
    }
    if (findStepType(row.step_type)?.traits.chooses) cause = { reason: 'branch', by: head.step };
    if (head.id === ending?.execution) cause = { reason: 'ended', by: head.step };
    const endedAt = Math.min(finishedAt, waveStart + (row.execution_time ?? 0) * 1000);
    waveEnd = Math.max(waveEnd, endedAt);
    const bodies: EventBody[] = [{ type: 'step-started', head }, ...requestEvents(pass), endEvent(pass)];
    for (const body of bodies)
      events.push({ ...body, at: body.type.endsWith('-started') ? waveStart : endedAt });
  }
  return events.sort((left, right) => left.at - right.at);
}

function noteEvents(result: ImportedResult, passes: readonly Pass[]): EventBody[] {
  const lastPass = new Map(passes.map(({ head }) => [head.step, head.id]));
  const isSummary = !result._full && result.history.length === 0;
  const mayBeCut = ({ row }: Pass): boolean =>
    isSummary &&
    row.result.length <= summaryTextLength * 2 &&
    Array.from(row.result).length === summaryTextLength;
  const cut = passes
    .filter(mayBeCut)
    .map(({ head }) => ({ execution: head.id, note: note('imported-text-may-be-cut') }));
  const replans = result.replan_events
    .filter(({ final_action: action }) => action && action !== 'continue')
    .map(({ step_number: step, final_action: action, feedback_passed: feedback, note: remark }) => ({
      execution: lastPass.get(step),
      note: note('imported-replan', { action, reasons: [...feedback, remark].join(' ').trim() }),
    }));
  return [...cut, ...replans].map((noted) => ({ type: 'note', ...noted }));
}

function stopOf(
  { metadata, step_results: rows }: ImportedResult,
  { status, error }: RunFrame,
): Stop | undefined {
  if (status === 'cancelled') return { reason: 'cancelled', ...worded(message('stop-cancelled')) };
  if (status !== 'failed') return undefined;
  if (metadata.replan.failed) return { reason: 'replan', message: metadata.replan.failure_reason };
  const hasFailedStep = rows.some((row) => !row.success && !row.skipped);
  return hasFailedStep
    ? undefined
    : { reason: 'error', ...worded(error ? verbatim(error) : message('stop-unexplained')) };
}

function endingOf({ metadata: { terminated } }: ImportedResult, passes: readonly Pass[]): Ending | undefined {
  const head = passes.findLast((pass) => pass.head.step === terminated?.step_number)?.head;
  return terminated && head && { execution: head.id, step: head.step, reason: terminated.reason };
}

export function eventsOfResult(result: ImportedResult, frame: RunFrame): RunEvent[] {
  const { status, startedAt, finishedAt } = frame;
  const passes = passesOf(result.step_results.length > 0 ? result : withRowsFromHistory(result));
  const lastEntry = lastEntryOf(result);
  if (lastEntry !== undefined) placeLastEntry(passes, lastEntry);
  const ending = endingOf(result, passes);
  const closing: EventBody[] =
    status === 'running' || status === 'waiting' || status === 'interrupted'
      ? []
      : [
          { type: 'chain-finished', scope: topScope, stop: stopOf(result, frame), ending },
          { type: 'run-finished', status },
        ];
  return [
    { type: 'run-started', at: startedAt },
    { type: 'chain-started', scope: topScope, metadata: {}, failFast: false, at: startedAt },
    ...stepEvents(passes, frame, ending),
    ...[...noteEvents(result, passes), ...closing].map((body) => ({ ...body, at: finishedAt })),
  ];
}
