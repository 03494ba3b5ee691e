// Runs the engine for a run whose row exists, and keeps that row true.
import type { LogPort } from '../../engine/ports/index.ts';
import type { ModelPort } from '../../engine/ports/model.ts';
import type { EngineRequest } from '../../engine/run/index.ts';
import { createRecorder } from '../../library/runs/recorder.ts';
import { runWithId, summariseRun, updateRun, type RunRow } from '../../library/runs/rows.ts';
import { withoutLimit, writeAside } from '../../library/write-lock.ts';
import type { RunEvent } from '../../log/events.ts';
import { emptyView, type RunView } from '../../log/run-view.ts';
import type { App } from '../app.ts';
import { openBudget, openModel, type Budget } from '../models/index.ts';
import type { RunPlan, RunCaller } from '../preflight/plan.ts';
import type { PreflightReport } from '../preflight/report.ts';
import type { LiveRun } from '../live/jobs.ts';
import { markWaiting, runsLeftWaiting } from '../live/left-waiting.ts';
import { runEngine } from '../ports/run-engine.ts';
import { loadedRun, loadRun, type LoadedRun } from '../history/load.ts';
import { firstToAnswer, withPreparedAnswers, type PersonPort } from '../live/questions.ts';

/** How a run meets whoever started it. */
export interface RunHost extends Omit<RunCaller, 'canAsk'> {
  /** Who answers questions: besides the window, the API and `runs answer`. With null, nobody does. */
  person?: PersonPort | null;
  /** Sees the report before anything runs, and may call the run off. A blocker does that too, unless forced. */
  confirm?(report: PreflightReport, run: { isTrial: boolean }): boolean | Promise<boolean>;
  /** Called in the same write that creates the run, or claims it for a resume. */
  onStored?(id: string): void;
  /** Goes with the run's news. */
  batchId?: string;
  onEvent?(event: RunEvent): void;
  /** In place of the run's own, for runs that share one. */
  budget?: Budget;
  /** Stands between the run and its model, for runs that share a pace. */
  aroundModel?(model: ModelPort): ModelPort;
}

interface RunLaunch {
  row: RunRow;
  plan: RunPlan;
  host: RunHost;
  live: LiveRun;
  signal: AbortSignal;
}

function trackStreaming(streaming: LiveRun['streaming'], event: RunEvent): void {
  if (event.type === 'effect-finished') streaming.delete(event.effect);
  if (event.type !== 'delta') return;
  const deltas = streaming.get(event.effect) ?? [];
  deltas.push(event);
  streaming.set(event.effect, deltas);
}

function reuseFor(app: App, { kind, earlier, lineage }: RunPlan['subject']): EngineRequest['reuse'] {
  const { of, fromStep, only } = lineage ?? {};
  if (of === undefined || fromStep === undefined) return undefined;
  const isThere = runWithId(app.library, of)?.deletedAt === null;
  const source = kind === 'resume' ? isThere && loadRun(app, of) : earlier;
  // A source that is gone, or that was imported as a mere result, has no calls to give, so every step runs.
  return { view: source && !source.setup.record ? source.view : emptyView(), fromStep, only };
}

/** The price of a program's own model is unknown, so only a budget in tokens can be kept. */
function withBudget(model: ModelPort, budget: Budget): ModelPort {
  const admit = budget.admitter(() => null);
  return admit ? { complete: (request, options) => model.complete(request, options), admit } : model;
}

async function runRecorded(app: App, { row, plan, host, live, signal }: RunLaunch): Promise<RunView> {
  const { setup, outside, subject } = plan;
  const resumed = subject.kind === 'resume' ? subject.earlier : undefined;

  let questions = 0;
  let onlyWaits = false;
  function showWaiting(): void {
    const show = (): void => {
      const status = questions > 0 || onlyWaits || live.control.paused ? 'waiting' : 'running';
      updateRun(app.library, row.key, { status });
      if (host.awaitsEvents) markWaiting(app.library, row.id, onlyWaits);
      app.changes.publish('runs');
    };
    // A library that cannot be written stops the run through its log.
    writeAside(app.library, show);
  }
  function onWaiting(waiting: boolean): void {
    onlyWaits = waiting;
    // The mark outlives the cancel with which the app closes.
    if (!app.live.isClosing) showWaiting();
  }
  for (const event of plan.lateEvents) live.control.send(event);

  const channel =
    host.person === undefined ? live.desk : host.person && firstToAnswer(host.person, live.desk);
  const person: PersonPort | null = channel && {
    async ask(question, withdrawal) {
      questions++;
      try {
        showWaiting();
        return await channel.ask(question, withdrawal);
      } finally {
        questions--;
        if (!live.control.signal.aborted) showWaiting();
      }
    },
  };

  const recorder = createRecorder(app.library, row.key);
  const log: LogPort = {
    commit: () => recorder.commit(),
    append(event) {
      recorder.append(event);
      trackStreaming(live.streaming, event);
      if (event.type === 'run-paused' || event.type === 'run-continued') showWaiting();
      host.onEvent?.(event);
    },
  };
  const budget = host.budget ?? openBudget(setup.budget, resumed ? [resumed.view] : []);
  try {
    const model = host.model ? withBudget(host.model, budget) : openModel(app, plan.model, { budget });
    return await runEngine(
      {
        chain: subject.chain,
        inputs: setup.inputs,
        control: live.control,
        earlier: resumed?.events,
        reuse: reuseFor(app, subject),
        awaitsEvents: host.awaitsEvents,
        onWaiting,
      },
      {
        model: host.aroundModel?.(model) ?? model,
        person: withPreparedAnswers(setup.local.answers, person),
        outside,
        log,
        signal,
      },
    );
  } finally {
    recorder.close();
  }
}

/** Rejects only if the run could not be stored. It then shows as interrupted, with all that was stored before. */
export async function executeRun(app: App, launch: RunLaunch): Promise<LoadedRun> {
  const { setup } = launch.plan;
  const view = await runRecorded(app, launch);
  const goesOnLater =
    view.status === 'cancelled' && app.live.isClosing && runsLeftWaiting(app.library).includes(launch.row.id);
  const status =
    goesOnLater || view.status === 'running' || view.status === 'paused' ? 'interrupted' : view.status;
  const row = await app.library.whenFree(
    () => summariseRun(app.library, launch.row.key, { setup, view }, { status, owner: null }),
    withoutLimit,
  );
  return loadedRun(app, row, setup, view);
}
