import { topScope, type Scope } from './events.ts';
import { stateOf } from './result.ts';
import type { RunView } from './run-view.ts';

const entryLayouts = [
  { start: 'Step ', label: '\nResult: ' },
  { start: 'Шаг ', label: '\nРезультат: ' },
];

/** CARL's notion of an answer: the last history entry without its header. */
export function lastOutput(history: readonly string[]): string {
  const entry = history.at(-1) ?? '';
  const label = entryLayouts.find(
    (layout) => entry.startsWith(layout.start) && entry.includes(layout.label),
  )?.label;
  return (label ? entry.slice(entry.indexOf(label) + label.length) : entry).trim();
}

/** What Reprise shows as a run's answer: the last output, unless that is only a status line. */
export function finalAnswer(view: RunView, scope: Scope = topScope): string {
  const state = stateOf(view, scope);
  const last = state.successes.at(-1);
  const answering =
    last?.outcome.role && state.successes.findLast(({ outcome }) => outcome.role !== 'bookkeeping');
  return answering ? answering.outcome.result.trim() : lastOutput(state.history());
}
