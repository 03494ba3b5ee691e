// What a report says, in one language and in no markup. Every text here may come from a user or a model.
import { stringifyJson } from '../../../chain/json-text.ts';
import { taskText } from '../../../engine/run-inputs.ts';
import { topScope, type Scope } from '../../../log/events.ts';
import { labelOf } from '../../../log/ids.ts';
import { inRowOrder } from '../../../log/rows.ts';
import type { Execution, RunView } from '../../../log/run-view.ts';
import { describe } from '../../../messages/index.ts';
import type { Language } from '../../../messages/wording.ts';
import type { LoadedRun } from '../../history/load.ts';
import { failureOf } from '../../history/record.ts';
import { labels, type Labels } from './labels.ts';
import { partialReading } from './partial-reading.ts';

/** Models write Markdown. Data is shown as it is. */
export interface Passage {
  text: string;
  isData: boolean;
}

export interface StepReport {
  /** `3`, or `3.1` in a nested chain, or `3 (label).1` in one of several. */
  number: string;
  title: string;
  status: Execution['status'];
  statusText: string;
  details: string[];
  result?: Passage;
  error?: string;
  remarks: string[];
  nested: StepReport[];
}

export interface RunReport {
  words: Labels;
  title: string;
  facts: [label: string, value: string][];
  note: string;
  task: string;
  files: { name: string; size: string }[];
  problem?: string;
  answer?: Passage;
  remarks: string[];
  steps: StepReport[];
  footer: string;
}

function inUnit(value: number, unit: string, language: Language, digits = 0): string {
  return value.toLocaleString(language, { style: 'unit', unit, maximumFractionDigits: digits });
}

function durationText(milliseconds: number, language: Language): string {
  if (milliseconds < 1000) return inUnit(milliseconds, 'millisecond', language);
  if (milliseconds < 60_000) return inUnit(milliseconds / 1000, 'second', language, 1);
  return inUnit(milliseconds / 60_000, 'minute', language, 1);
}

const sizeText = (bytes: number, language: Language): string =>
  bytes < 1e6
    ? inUnit(Math.max(0.1, bytes / 1000), 'kilobyte', language, 1)
    : inUnit(bytes / 1e6, 'megabyte', language, 1);

function passage(text: string): Passage | undefined {
  return text.trim()
    ? { text, isData: /^\s*(\{\s*"|\[\s*["{[])/.test(text) && /[\]}]\s*$/.test(text) }
    : undefined;
}

const isGiven = (text: string | false | null | undefined): text is string => Boolean(text);

function stepDetails(execution: Execution, language: Language): string[] {
  const words = labels[language];
  const { pass, startedAt, endedAt, spend, source, skip, metrics = {} } = execution;
  const tokens = spend.usage && (spend.usage.prompt + spend.usage.completion).toLocaleString(language);
  return [
    pass > 1 && `${words.pass} ${pass}`,
    !skip && endedAt !== undefined && durationText(endedAt - startedAt, language),
    tokens && `${words.tokens.toLowerCase()}: ${tokens}`,
    ...Object.entries(metrics).map(([name, score]) => `${name}: ${score.toLocaleString(language)}`),
    source && words[source],
    execution.rolledBack && words.rolledBack,
  ].filter(isGiven);
}

function stepsOf(view: RunView, scope: Scope, prefix: string, language: Language): StepReport[] {
  const words = labels[language];
  const executions =
    view.chains.get(scope)?.executions.filter(({ stale, id }) => !stale && id.length > scope.length) ?? [];
  return inRowOrder(executions).map((execution) => {
    const { step, title, status, outcome, failure, skip, notes } = execution;
    const { result: written = '', data = null } = outcome ?? failure ?? {};
    const result = outcome?.summary ? describe(outcome.summary, language) : written;
    return {
      number: `${prefix}${step}`,
      title,
      status,
      statusText: words[status === 'running' ? 'unfinished' : status],
      details: stepDetails(execution, language),
      result: passage(result || (data === null ? '' : stringifyJson(data, 2))),
      error: failure && describe(failure, language),
      remarks: [skip && words[skip.reason], ...notes.map((noted) => describe(noted, language))].filter(
        isGiven,
      ),
      nested: execution.nested.flatMap((inner) => {
        const label = labelOf(inner);
        return stepsOf(view, inner, `${prefix}${step}${label ? ` (${label})` : ''}.`, language);
      }),
    };
  });
}

function factsOf({ summary }: LoadedRun, language: Language): RunReport['facts'] {
  const words = labels[language];
  const { status, startedAt, duration, model, tokens, cost } = summary;
  const when = { dateStyle: 'medium', timeStyle: 'long' } as const;
  const dollars = { style: 'currency', currency: 'USD', maximumFractionDigits: 4 } as const;
  const facts: [string, string | false | null][] = [
    [words.status, words[status]],
    [words.started, new Date(startedAt).toLocaleString(language, when)],
    [words.duration, duration !== null && durationText(duration, language)],
    [words.model, model],
    [words.tokens, tokens !== null && tokens.toLocaleString(language)],
    [words.cost, cost !== null && cost.toLocaleString(language, dollars)],
  ];
  return facts.flatMap(([label, value]) => (value ? [[label, value]] : []));
}

export function reportOf(run: LoadedRun, language: Language): RunReport {
  const { summary, setup, view } = run;
  const words = labels[language];
  const failure = summary.status === 'failed' ? failureOf(run) : null;
  return {
    words: summary.status === 'succeeded' || !run.answer ? words : { ...words, answer: words.lastResult },
    title: summary.chainName || words.run,
    facts: factsOf(run, language),
    note: summary.note,
    task: taskText(setup.inputs),
    files: setup.files.map(({ name, sizeBytes }) => ({ name, size: sizeText(sizeBytes, language) })),
    problem: failure ? describe(failure, language) : undefined,
    answer: passage(run.answer),
    remarks: [...partialReading(view, language), ...view.notes.map((noted) => describe(noted, language))],
    steps: stepsOf(view, topScope, '', language),
    footer: `${words.footer} ${summary.id}`,
  };
}
