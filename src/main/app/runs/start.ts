import { createRunControl } from '../../engine/run/index.ts';
import { newId } from '../../library/ids.ts';
import { writeSetup } from '../../library/runs/contents.ts';
import { dropOldTrials, insertRun, runWithId, updateRun, type RunRow } from '../../library/runs/rows.ts';
import type { RunSetup } from '../../library/runs/setup.ts';
import { withoutLimit } from '../../library/write-lock.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { keepFiles, storeAhead } from '../files/index.ts';
import { borrowWorkspaces } from '../ports/workspaces.ts';
import { planRun, type RunPlan } from '../preflight/plan.ts';
import { rememberReading } from '../preflight/reading.ts';
import { rememberWarnings, type PreflightReport } from '../preflight/report.ts';
import type { RunRequest } from '../preflight/request.ts';
import { asksForSecret } from '../preflight/settings.ts';
import { executeRun, type RunHost } from './execute.ts';
import { announce, obey } from './live.ts';
import type { LoadedRun, StoredRun } from '../history/load.ts';
import { summaryOf } from '../live/run-summary.ts';
import { startJob, type LiveRun } from '../live/jobs.ts';
import { markWaiting } from '../live/left-waiting.ts';
import { takeOrders } from '../live/orders.ts';
import { createQuestionDesk } from '../live/questions.ts';

export type RunStart =
  | { started: false; report: PreflightReport }
  | { started: true; report: PreflightReport; id: string; ended: Promise<LoadedRun> };

const trialLifeMs = 24 * 60 * 60 * 1000;

function storedSetup({ setup, subject }: RunPlan): RunSetup {
  const { local } = setup;
  const mayHoldSecret = local.answers.length > 0 && asksForSecret(subject.chain);
  return mayHoldSecret ? { ...setup, local: { ...local, answers: [] } } : setup;
}

function createRow(app: App, id: string, plan: RunPlan, owner: string, batchId?: string): RunRow {
  const { subject, files, report, setup } = plan;
  const { chainId, earlier } = subject;
  const now = Date.now();
  const usable = files.files.flatMap((file) => file.usable ?? []);
  const row = insertRun(
    app.library,
    {
      id,
      chainId: chainId ?? earlier?.summary.chainId,
      chainVersion: subject.versionId,
      chainName: subject.name,
      status: 'running',
      owner,
      batchId,
      startedAt: now,
      updatedAt: now,
      trial: setup.rerun?.only ?? false,
    },
    storedSetup(plan),
    new Map(usable.map(({ stored, bytes }) => [stored.sha256, bytes])),
  );
  if (setup.rerun?.fromStep !== undefined) borrowWorkspaces(app, id, setup.rerun.of);
  const inspected = files.files.map((file) => file.inspected);
  if (chainId !== undefined && subject.readsFiles) keepFiles(app, chainId, inspected);
  if (!row.trial) rememberWarnings(app, report);
  else if (chainId !== undefined) dropOldTrials(app.library, chainId, now - trialLifeMs);
  return row;
}

/** Of two processes that resume a run at once, one gets it. */
function claimRow(app: App, { row }: StoredRun, plan: RunPlan, owner: string): RunRow {
  const current = runWithId(app.library, row.id);
  if (current?.owner !== null || current.updatedAt !== row.updatedAt)
    throw new RepriseError('run-still-going', { run: row.id });
  writeSetup(app.library, row.key, storedSetup(plan));
  markWaiting(app.library, row.id, false);
  const model = plan.setup.inputs.model.model || null;
  return updateRun(app.library, row.key, { status: 'running', owner, duration: null, model });
}

function launch(app: App, newRunId: string, plan: RunPlan, host: RunHost): RunStart {
  host.signal?.throwIfAborted();
  const { kind, earlier } = plan.subject;
  const { batchId, signal } = host;
  const id = kind === 'resume' ? earlier.row.id : newRunId;
  let row!: RunRow;
  const live: LiveRun = {
    control: createRunControl(),
    desk: createQuestionDesk((question) =>
      announce(app, { type: 'question', run: { ...summaryOf(row), status: 'waiting' }, question }),
    ),
    streaming: new Map(),
  };
  const ended = startJob<LiveRun, LoadedRun>(app, {
    id,
    list: app.live.runs,
    handle: live,
    signal,
    claim(owner) {
      row =
        kind === 'resume' ? claimRow(app, earlier, plan, owner) : createRow(app, id, plan, owner, batchId);
      if (host.remembersReading && !row.trial) rememberReading(app, plan.subject, plan.setup);
      host.onStored?.(id);
    },
    work(stop, owner) {
      const stopListening = takeOrders(owner, (order) => obey(app, id, order));
      return executeRun(app, { row, plan, host, live, signal: stop }).finally(stopListening);
    },
    cleanUp: () => plan.outside.close(),
    onEnded(result) {
      const run = result?.summary ?? { ...summaryOf(row), status: 'interrupted' };
      announce(app, { type: 'ended', batchId, isTrial: row.trial, run });
    },
  });
  announce(app, { type: 'started', batchId, run: summaryOf(row) });
  return { started: true, report: plan.report, id, ended };
}

async function launchWhenFree(app: App, id: string, plan: RunPlan, host: RunHost): Promise<RunStart> {
  const { signal, batchId } = host;
  const usable = plan.files.files.flatMap((file) => file.usable ?? []);
  await storeAhead(
    app,
    usable.map(({ stored, bytes }) => ({ sha256: stored.sha256, bytes })),
    { signal },
  );
  // Nobody is there to start a batch's item again.
  const patience = batchId === undefined ? { signal } : { ...withoutLimit, signal };
  return app.library.whenFree(() => launch(app, id, plan, host), patience);
}

/** Checks a request and, unless something stops it, starts a run, a rerun or a resume. It goes on in the background. */
export async function startRun(app: App, request: RunRequest, host: RunHost = {}): Promise<RunStart> {
  const id = newId();
  const plan = await planRun(app, request, { ...host, canAsk: host.person !== null }, id);
  const { report, setup, subject } = plan;
  const isTrial = subject.kind === 'rerun' && subject.lineage?.only === true;
  let start: RunStart = { started: false, report };
  try {
    if ((report.ok || setup.local.force) && ((await host.confirm?.(report, { isTrial })) ?? true))
      start = await launchWhenFree(app, id, plan, host);
    return start;
  } finally {
    if (!start.started) await plan.outside.close();
  }
}

export function blockedBy({ findings }: PreflightReport): RepriseError {
  const blockers = findings
    .filter(({ severity }) => severity === 'blocker')
    .map(({ step, message }) => `- ${step === undefined ? '' : `Step ${step}: `}${message}`);
  return new RepriseError('run-blocked', { blockers: blockers.join('\n') });
}
