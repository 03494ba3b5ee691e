import { createRunControl } from '../../engine/run/index.ts';
import { newId } from '../../library/ids.ts';
import { writeSetup } from '../../library/runs/contents.ts';
import { becomeOwner, type Owner } from '../../library/runs/owner.ts';
import { dropOldTrials, insertRun, runWithId, updateRun, type RunRow } from '../../library/runs/rows.ts';
import type { RunSetup } from '../../library/runs/setup.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { keepFiles } from '../files/index.ts';
import { borrowWorkspaces } from '../ports/workspaces.ts';
import { planRun, type RunPlan } from '../preflight/plan.ts';
import { rememberWarnings, type PreflightReport } from '../preflight/report.ts';
import type { RunRequest } from '../preflight/request.ts';
import { asksForSecret } from '../preflight/settings.ts';
import { executeRun, type RunLaunch, type RunHost } from './execute.ts';
import { announce, registryOf } from './live.ts';
import { summaryOf, type LoadedRun, type StoredRun } from '../history/load.ts';
import { createQuestionDesk } from './questions.ts';

export type RunStart =
  | { started: false; report: PreflightReport }
  | { started: true; report: PreflightReport; id: string; ended: Promise<LoadedRun> };

const trialLifeMs = 24 * 60 * 60 * 1000;

function storedSetup({ setup, subject }: RunPlan): RunSetup {
  const { local } = setup;
  const mayHoldSecret = local.answers.length > 0 && asksForSecret(subject.chain);
  return mayHoldSecret ? { ...setup, local: { ...local, answers: [] } } : setup;
}

function createRow(app: App, id: string, plan: RunPlan, owner: Owner): RunRow {
  const { subject, files, report, setup } = plan;
  const { chainId, earlier } = subject;
  const now = Date.now();
  const usable = files.files.flatMap((file) => file.usable ?? []);
  setup.findings = report.findings
    .filter(({ severity }) => severity !== 'note')
    .map(({ severity, code, params, message, step, path, file }) => ({
      severity,
      code,
      params,
      message,
      step,
      path,
      file,
    }));
  const row = insertRun(
    app.library,
    {
      id,
      chainId: chainId ?? earlier?.summary.chainId,
      chainVersion: subject.versionId,
      chainName: subject.name,
      status: 'running',
      owner: owner.id,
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
function claimRow(app: App, { row, setup }: StoredRun, plan: RunPlan, owner: Owner): RunRow {
  const current = runWithId(app.library, row.id);
  if (current?.owner !== null || current.updatedAt !== row.updatedAt)
    throw new RepriseError('run-still-going', { run: row.id });
  plan.setup.findings = setup.findings;
  writeSetup(app.library, row.key, storedSetup(plan));
  return updateRun(app.library, row.key, { status: 'running', owner: owner.id, duration: null });
}

function launch(app: App, owner: Owner, facts: Omit<RunLaunch, 'live'>): Promise<LoadedRun> {
  const { row, plan, host } = facts;
  const { runs } = registryOf(app);
  const run = summaryOf(row);
  const { batchId } = host;
  const live: RunLaunch['live'] = {
    control: createRunControl(),
    desk: createQuestionDesk((question) =>
      announce(app, { type: 'question', run: { ...run, status: 'waiting' }, question }),
    ),
    streaming: new Map(),
  };
  const cancel = (): void => live.control.cancel();
  host.signal?.addEventListener('abort', cancel);

  async function runToEnd(): Promise<LoadedRun> {
    let ended: LoadedRun | undefined;
    try {
      return (ended = await executeRun(app, { ...facts, live }));
    } finally {
      host.signal?.removeEventListener('abort', cancel);
      owner.release();
      await plan.outside.close().finally(() => {
        // The run may have been resumed while its tools were closing.
        if (runs.get(row.id)?.control === live.control) runs.delete(row.id);
        announce(app, {
          type: 'ended',
          batchId,
          isTrial: row.trial,
          run: ended?.summary ?? { ...run, status: 'interrupted' },
        });
      });
    }
  }

  // Deferred, so that the run is registered before its first step can ask a question.
  const ended = Promise.resolve().then(runToEnd);
  runs.set(row.id, { ...live, settled: ended.catch(() => {}) });
  announce(app, { type: 'started', batchId, run });
  return ended;
}

function begin(app: App, id: string, facts: Omit<RunLaunch, 'live' | 'row'>): RunStart {
  const { plan, host, isResumed } = facts;
  if (registryOf(app).isClosing) throw new RepriseError('run-app-closing');
  host.signal?.throwIfAborted();
  const resumed = isResumed ? plan.subject.earlier : undefined;
  const owner = becomeOwner(app.home);
  try {
    const row = app.library.write(() => {
      const stored = resumed ? claimRow(app, resumed, plan, owner) : createRow(app, id, plan, owner);
      host.onStored?.(stored.id);
      return stored;
    });
    return { started: true, report: plan.report, id: row.id, ended: launch(app, owner, { ...facts, row }) };
  } catch (error) {
    owner.release();
    throw error;
  }
}

/** Checks a request and, unless something stops it, starts a run, a rerun or a resume. It goes on in the background. */
export async function startRun(app: App, request: RunRequest, host: RunHost = {}): Promise<RunStart> {
  const id = newId();
  const plan = await planRun(app, request, { ...host, canAsk: host.person !== null }, id);
  const { report, setup } = plan;
  let start: RunStart = { started: false, report };
  try {
    if ((report.ok || setup.local.force) && ((await host.confirm?.(report)) ?? true))
      start = begin(app, id, { plan, host, isResumed: 'resume' in request });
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
