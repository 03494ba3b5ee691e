import { topScope, type Scope } from './events.ts';
import { stateOf } from './result.ts';
import type { RunView } from './run-view.ts';

const entryLayouts = [
  { start: 'Step ', label: '\nResult: ' },
  { start: 'Шаг ', label: '\nРезультат: ' },
];

/** The last history entry without its header, which is what CARL hands up from a nested chain. */
export function lastOutput(history: readonly string[]): string {
  const entry = history.at(-1) ?? '';
  const label = entryLayouts.find(
    (layout) => entry.startsWith(layout.start) && entry.includes(layout.label),
  )?.label;
  return (label ? entry.slice(entry.indexOf(label) + label.length) : entry).trim();
}

/** The result of the step that ended the chain early, if one did. It outranks the history. */
export const earlyAnswer = ({ chains, executions }: RunView, scope: Scope): string | undefined =>
  executions.get(chains.get(scope)?.ending?.execution ?? '')?.outcome?.result;

/** What Reprise shows as a run's answer: the last result that is more than a status line. */
export function finalAnswer(view: RunView, scope: Scope = topScope): string {
  const { successes } = stateOf(view, scope);
  const answering = successes.findLast(({ outcome }) => outcome.role !== 'bookkeeping') ?? successes.at(-1);
  return earlyAnswer(view, scope) ?? answering?.outcome.result.trim() ?? '';
}
