import type { RunEvent } from '../../log/events.ts';
import { isInterim } from '../../log/reading.ts';
import { applyEvent } from '../../log/reducer.ts';
import { emptyView, type Execution, type RunView } from '../../log/run-view.ts';
import { openWaitOf } from '../../log/waits.ts';
import { describe, type Voice } from '../../messages/index.ts';
import type { Cli } from '../cli.ts';
import { count, oneLine } from '../text.ts';
import { coloured, duration, grouped, stepLabel, stepPath, waitText } from './format.ts';
import { isLiveTerminal, openStatusArea, type StatusArea } from './status-area.ts';

export interface ProgressDisplay extends StatusArea {
  onEvent(event: RunEvent): void;
}

/** Past this many, only slow steps and failed ones get a line that stays. */
const quickStepsListed = 60;
const slowStepMs = 500;
const runningStepsShown = 8;
const streamedTail = 60;

function activity(execution: Execution): string {
  const wait = openWaitOf(execution);
  if (wait) return waitText(wait);
  const open = execution.effects.findLast((effect) => !effect.end);
  if (!open) return '';
  if (open.call.kind !== 'model') return `${open.call.kind} ${open.call.name}`;
  if (isInterim(open)) return open.call.purpose;
  const { text = '', reasoning = '' } = open.streamed ?? {};
  if (text) return text.slice(-streamedTail).toWellFormed();
  return reasoning ? 'thinking' : 'waiting for the model';
}

function statusLines(view: RunView, running: ReadonlySet<Execution>, ended: number): string[] {
  const now = Date.now();
  const steps = running.values().take(runningStepsShown);
  const { usage } = view.spend;
  const totals = [
    `${count(ended, 'step')} done`,
    duration(now - (view.startedAt || now)),
    usage && `${grouped(usage.prompt + usage.completion)} tokens`,
    'Ctrl-C cancels',
  ];
  return [
    ...steps.map((step) => `… ${stepLabel(step)} · ${duration(now - step.startedAt)} · ${activity(step)}`),
    totals.filter(Boolean).join(' · '),
  ];
}

function endLine(step: Execution, voice: Voice): string {
  if (step.failure)
    return `${coloured('red', '✗')} ${stepLabel(step)}: ${oneLine(describe(step.failure, voice), 120)}`;
  if (step.skip) return coloured('dim', `- ${stepLabel(step)} skipped`);
  const how = {
    cache: 'from the cache',
    reused: 'reused',
    fresh: duration((step.endedAt ?? 0) - step.startedAt),
  };
  return `${coloured('green', '✓')} ${stepLabel(step)} ${coloured('dim', how[step.source ?? 'fresh'])}`;
}

/** The step whose status the event changes. */
function stepOf(event: RunEvent): string | undefined {
  if (event.type === 'step-started' || event.type === 'step-skipped') return event.head.id;
  return event.type === 'step-succeeded' || event.type === 'step-failed' ? event.execution : undefined;
}

/** Says a run's warnings as they arise and, on a terminal, shows its steps as they go. */
export function showProgress(cli: Cli, voice: Voice): ProgressDisplay {
  const view = emptyView();
  const running = new Set<Execution>();
  let ended = 0;
  const area = openStatusArea(() => (view.startedAt ? statusLines(view, running, ended) : []));
  const isLive = isLiveTerminal();

  function follow(event: RunEvent): void {
    applyEvent(view, event);
    const step = view.executions.get(stepOf(event) ?? '');
    if (!step) return;
    if (step.status === 'running') return void running.add(step);
    running.delete(step);
    const isNotable = step.status === 'failed' || event.at - step.startedAt >= slowStepMs;
    if (++ended <= quickStepsListed || isNotable)
      area.above(() => process.stderr.write(`${endLine(step, voice)}\n`));
  }

  return {
    ...area,
    onEvent(event) {
      if (isLive) follow(event);
      // A call that is repeated was announced before the run was resumed.
      if (event.type !== 'note' || event.note.code === 'call-repeated') return;
      const place = event.execution ? `, step ${stepPath(event.execution)}` : '';
      area.above(() => cli.say(`warning${place}: ${describe(event.note, 'en')} [${event.note.code}]`));
    },
  };
}
