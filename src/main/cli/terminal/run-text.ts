// Past runs, for people.
import { basename } from 'node:path';
import type { BatchSummary } from '../../app/batches/results.ts';
import type { ListedRun } from '../../app/history/list.ts';
import type { Comparison, InputDifference, StepSide } from '../../app/history/compare.ts';
import type { LoadedRun } from '../../app/runs/index.ts';
import { refuseUnknownStep } from '../../app/preflight/subject.ts';
import { errorOf } from '../../app/history/record.ts';
import { stringifyJson } from '../../chain/json-text.ts';
import { typedForm } from '../../chain/named-inputs.ts';
import { topScope } from '../../log/events.ts';
import { topStepOf } from '../../log/ids.ts';
import { promptOf } from '../../log/prompts.ts';
import type { Effect, Execution, RunView } from '../../log/run-view.ts';
import { openWaitOf } from '../../log/waits.ts';
import { describe, type Voice } from '../../messages/index.ts';
import type { Worded } from '../../messages/wording.ts';
import { wordDiff } from '../../text/word-diff.ts';
import { byteSize, dateTime, oneLine, table } from '../text.ts';
import { duration, findingLine, section, stepLabel, waitText } from './format.ts';
import { totalsOf } from './run-in-terminal.ts';

const paragraphs = (...parts: string[]): string => parts.filter(Boolean).join('\n\n');

/** `batches` are those that some of the runs stand for. */
export function runTable(runs: readonly ListedRun[], batches: readonly BatchSummary[]): string {
  function lineOf(run: ListedRun): string[] {
    const batch = batches.find(({ id }) => id === run.foldedBatch);
    const [id, status, task, answer] = batch
      ? [
          batch.id,
          batch.status,
          `${batch.kind} ${basename(batch.source)}`,
          `${batch.counts.succeeded} of ${batch.counts.all} done`,
        ]
      : [
          `${run.id}${run.pinned ? ' *' : ''}`,
          run.status,
          `${run.filesPreview} ${run.taskPreview}`,
          run.answerPreview,
        ];
    return [
      id,
      dateTime(run.startedAt),
      status,
      oneLine(run.chainName, 30),
      oneLine(task.trim(), 30),
      oneLine(answer, 40),
    ];
  }
  return table(['ID', 'STARTED', 'STATUS', 'CHAIN', 'TASK', 'ANSWER'], runs.map(lineOf));
}

const reasonIn = (voice: Voice, failure: Worded | undefined): string =>
  failure ? describe(failure, voice) : '';

function stepRow(step: Execution, voice: Voice): string[] {
  const state = step.rolledBack ? 'rolled back' : (step.source ?? step.status);
  const time = step.endedAt === undefined || step.skip ? '' : duration(step.endedAt - step.startedAt);
  const wait = openWaitOf(step);
  return [
    stepLabel(step),
    step.stepType,
    state,
    time,
    wait ? waitText(wait) : oneLine(step.outcome?.result ?? reasonIn(voice, step.failure), 50),
  ];
}

function warningsOf({ setup, view }: LoadedRun): string[] {
  const ofSteps = [...view.executions.values()].flatMap((step) =>
    step.notes.map((note) => `${stepLabel(step)}: ${describe(note, 'en')}`),
  );
  return [
    ...(setup.findings ?? []).map(findingLine),
    ...view.notes.map((note) => describe(note, 'en')),
    ...ofSteps,
  ];
}

export function runText(run: LoadedRun, voice: Voice): string {
  const { summary, setup, view } = run;
  const steps = view.chains.get(topScope)?.executions ?? [];
  const named = Object.entries(setup.inputs.runtimeInput ?? {});
  const facts = [
    summary.status,
    dateTime(summary.startedAt),
    totalsOf(summary),
    view.spend.requests && summary.model,
  ];
  return paragraphs(
    `Run ${summary.id} of “${oneLine(summary.chainName)}”\n${facts.filter(Boolean).join(' · ')}`,
    section('Note', summary.note),
    section('Task', setup.inputs.input),
    section('Named inputs', named.map(([name, value]) => `${name}: ${typedForm(value)}`).join('\n')),
    section('Files', setup.files.map((file) => `${file.name} (${byteSize(file.sizeBytes)})`).join('\n')),
    section(
      'Steps',
      steps.length > 0
        ? table(
            ['STEP', 'TYPE', 'STATUS', 'TIME', 'RESULT'],
            steps.map((step) => stepRow(step, voice)),
          )
        : '',
    ),
    section('Warnings', warningsOf(run).join('\n')),
    section('Error', errorOf(run, voice) ?? ''),
    section(summary.status === 'succeeded' ? 'Answer' : 'Last output', run.answer),
    ...run.followUps.map(({ question, answer }) => section('Question', `${question}\n\n${answer}`)),
  );
}

function effectText(view: RunView, { id, call, end }: Effect, voice: Voice): string {
  const error = section('Error', reasonIn(voice, end?.error));
  if (call.kind !== 'model') {
    const value = end?.value === undefined ? '' : stringifyJson(end.value, 2);
    return paragraphs(
      section(`Call to ${call.name}${call.label ? ` (${call.label})` : ''}`, stringifyJson(call.request, 2)),
      section('Value', value),
      error,
    );
  }
  const messages = promptOf(view, id).map(({ role, content }) => {
    const text = content
      .map((piece) => (typeof piece === 'string' ? piece : `[image: ${piece.name}]`))
      .join('');
    return section(`To ${call.settings.model} (${call.purpose}), as ${role}`, text);
  });
  const { reasoning, text = '' } = end?.reply ?? {};
  return paragraphs(...messages, section('Reasoning', reasoning?.text ?? ''), section('Reply', text), error);
}

/** Every pass of one step, and of the chains nested in it, with each prompt, reply and call. */
export function stepText({ view }: LoadedRun, number: number, voice: Voice): string {
  const all = [...view.executions.values()];
  refuseUnknownStep(number, [...new Set(all.map(({ id }) => topStepOf(id)))]);
  const passes = all.filter(({ id }) => topStepOf(id) === number);
  return paragraphs(
    ...passes.flatMap((pass) => [
      `== ${stepLabel(pass)}: ${pass.status}`,
      ...pass.effects.map((effect) => effectText(view, effect, voice)),
      section('Result', (pass.outcome ?? pass.failure)?.result ?? ''),
      section('Failure', reasonIn(voice, pass.failure)),
    ]),
  );
}

const contextKept = 40;
const longestDiff = 2000;

/** Marked as `git diff --word-diff` does, with long unchanged stretches left out. */
function markedDiff(before: string, after: string): string {
  const marked = wordDiff(before, after).map(({ text, change }) => {
    if (change) return change === 'added' ? `{+${text}+}` : `[-${text}-]`;
    return text.length > 3 * contextKept
      ? `${text.slice(0, contextKept)} … ${text.slice(-contextKept)}`
      : text;
  });
  return oneLine(marked.join(''), longestDiff);
}

function inputLine({ kind, name, before, after }: InputDifference): string {
  const label = kind === name ? kind : `${kind} ${name}`;
  if (before === null || after === null)
    return `${label}: only in the ${before === null ? 'second' : 'first'} run`;
  return `${label}: ${before === after ? 'other bytes, the same text' : markedDiff(before, after)}`;
}

const sideText = (side: StepSide | null): string => side?.error ?? side?.result ?? '';

export function comparisonText({ inputs, steps, first_divergence, cause }: Comparison): string {
  const changed = steps
    .filter((step) => step.changed)
    .map(({ number, title, before, after }) => {
      const statuses = [before, after].map((side) => side?.status ?? 'did not run');
      const turn = statuses[0] === statuses[1] ? '' : ` (${statuses.join(' → ')})`;
      return `${number}. ${oneLine(title)}${turn}: ${markedDiff(sideText(before), sideText(after))}`;
    });
  return paragraphs(
    section('What differed beforehand', inputs.map(inputLine).join('\n')) || 'Both runs were given the same.',
    cause === 'unfinished' ? `One of them did not get to the end of step ${first_divergence}.` : '',
    section(`They diverge at step ${first_divergence}`, changed.join('\n')) ||
      'Every step gave the same result.',
  );
}
