// Preflight and a run prepare in the same way, so a run uses the very bytes, tools and settings that were checked.
import { defaultReplyLimit } from '../../chain/model-settings.ts';
import { placedFault } from '../../chain/faults.ts';
import { namedInputsOf } from '../../chain/named-inputs.ts';
import { checkChain } from '../../engine/checks/index.ts';
import type { ModelPort } from '../../engine/ports/model.ts';
import { failsFast, namesOf, type Measures } from '../../engine/run-inputs.ts';
import type { LocalSetup, RunSetup } from '../../library/runs/setup.ts';
import type { ChainEvent } from '../../log/outcome.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import type { App } from '../app.ts';
import { checkModel, resolveModel, type PastModel, type ResolvedModel } from '../models/index.ts';
import { openOutside, type OutsidePorts, type OutsideRequest } from '../ports/outside.ts';
import { callsThatMayRepeat } from '../history/resumable.ts';
import { checkFiles, type CheckedFiles } from './files.ts';
import { checkNamedValues } from './named-inputs.ts';
import { checkOutside } from './outside/check.ts';
import { checkReadingChoices, readingFor } from './reading.ts';
import { reportFile, reportFindings, type PreflightReport } from './report.ts';
import type { RunRequest } from './request.ts';
import { budgetFor, consentFor, inputsFor } from './settings.ts';
import { findSubject, type RunSubject } from './subject.ts';

/** What the caller's situation adds to a request. */
export interface RunCaller {
  /** Whether a `human_input` step can reach a person. */
  canAsk?: boolean;
  /** The run waits for events for as long as it takes, since the app that holds it can be sent them. */
  awaitsEvents?: boolean;
  signal?: AbortSignal;
  /** Whether a preflight recognises scans, or only counts their pages. A run always recognises them. */
  recognise?: boolean;
  /** The model to use if neither the request, the environment nor an earlier run names one. */
  lastModel?: PastModel;
  /** Tools that a program gives as functions. */
  functions?: OutsideRequest['functions'];
  /** A program's own model, in place of any server. */
  model?: ModelPort;
  /** The context window of every model of the run, in place of what is known of them. */
  window?: number;
  /** Whether the chain's last way of reading is the default, and this one is kept as the next. */
  remembersReading?: boolean;
  /** The check is of an edit, and no run follows it. */
  isEditing?: boolean;
}

interface PreparedRun {
  subject: RunSubject;
  setup: Readonly<RunSetup & { local: LocalSetup }>;
  files: CheckedFiles;
  /** Those that come with a resume. */
  lateEvents: ChainEvent[];
  model: ResolvedModel | undefined;
  /** Whoever gets the plan closes this. */
  outside: OutsidePorts;
}

export interface RunPlan extends PreparedRun {
  report: PreflightReport;
}

function modelFor(
  app: App,
  { chainId, earlier }: RunSubject,
  request: RunRequest,
  lastModel: RunCaller['lastModel'],
): ResolvedModel | undefined {
  const { baseUrl, model, endpoint } = request;
  const own = earlier?.setup.local?.endpoint;
  const fallback = own && {
    baseUrl: own.baseUrl,
    endpoint: own.name,
    endpointId: own.id,
    model: earlier.setup.inputs.model.model,
  };
  return resolveModel(app, { baseUrl, model, endpoint, chainId, fallback: fallback ?? lastModel });
}

function toolStandIns({ access, tools }: OutsidePorts): { from: string; to: string }[] {
  const named = new Set(access.steps.flatMap(({ needs }) => needs.tools?.map(({ name }) => name) ?? []));
  return [...named]
    .map((from) => ({ from, to: tools.find(from)?.name ?? from }))
    .filter(({ from, to }) => from !== to);
}

async function prepare(
  app: App,
  request: RunRequest,
  { signal, recognise, functions, lastModel, model: ownModel, remembersReading }: RunCaller,
  newRunId?: string,
): Promise<PreparedRun> {
  const subject = await findSubject(app, request);
  const { chain, chainId, earlier } = subject;
  const model = ownModel ? undefined : modelFor(app, subject, request, lastModel);
  const files = await checkFiles(app, subject, request, {
    signal,
    recognise: recognise || newRunId !== undefined,
  });
  const usable = files.files.flatMap((file) => file.usable ?? []);
  const consent = consentFor(subject, request);
  const outside = await openOutside(app, {
    chain,
    chainId,
    runId: newRunId && subject.kind === 'resume' ? subject.earlier.summary.id : newRunId,
    toolFiles: consent.toolFiles,
    trust: consent.trust,
    files: usable.map(({ stored, bytes }) => ({ ...stored, bytes })),
    functions,
    signal,
  });
  const stored = usable.map((file) => file.stored);
  const setup = {
    chainText: subject.text,
    inputs: inputsFor(subject, request, {
      files: usable.map((file) => file.attached),
      model: model?.model ?? request.model ?? earlier?.setup.inputs.model.model ?? '',
      reasoningEffort: model?.reasoningEffort,
      reading: readingFor(app, subject, request, { files: stored, remembers: remembersReading }),
    }),
    files: stored,
    budget: budgetFor(subject, request),
    rerun: subject.lineage,
    local: {
      ...consent,
      endpoint: model && { baseUrl: model.baseUrl, name: model.endpoint, id: model.endpointId },
      standIns: { models: model?.mapping ?? [], tools: toolStandIns(outside) },
    },
  };
  const given = subject.kind === 'resume' ? request.events : undefined;
  const lateEvents = Object.entries(given ?? {}).map(([name, payload]) => ({ name, payload }));
  return { subject, setup, files, lateEvents, model, outside };
}

/** The environment outranks a run's own model, which is easy to overlook. */
function unaskedModelChange(request: RunRequest, { subject, setup }: PreparedRun): Finding[] {
  const { earlier } = subject;
  const [before, now] = [earlier?.setup.inputs.model.model, setup.inputs.model.model];
  if (!before || before === now || request.model || request.endpoint || !earlier?.view.spend.requests)
    return [];
  return [finding('run-model-differs', { before, now })];
}

function lostReuse({ kind, earlier, lineage }: RunSubject): Finding[] {
  return kind === 'rerun' && lineage?.fromStep !== undefined && earlier.setup.record
    ? [finding('run-nothing-to-reuse')]
    : [];
}

async function examine(
  app: App,
  request: RunRequest,
  preparation: PreparedRun,
  { canAsk = false, awaitsEvents = false, model: ownModel, window, isEditing }: RunCaller,
): Promise<{ report: PreflightReport; measures: Measures | undefined }> {
  const { subject, setup, files, model, outside } = preparation;
  const { chain, chainId } = subject;
  const { inputs, budget, local } = setup;
  const beyond = await checkOutside(app, outside, { input: inputs.input, files: setup.files, canAsk });
  const { instructionsOf } = beyond;
  const way = inputs.reading ?? 'whole';
  const resumed =
    subject.kind === 'resume' && way !== 'whole' ? subject.earlier.setup.inputs.measures : undefined;
  const cost = await checkModel(app, {
    chain,
    inputs,
    resolved: model,
    budget,
    chainId,
    instructionsOf,
    window,
    resumed,
    isEditing,
  });
  const received =
    subject.kind === 'resume' ? [...subject.earlier.view.received, ...preparation.lateEvents] : [];
  const logic = await checkChain(chain, {
    inputs,
    findTool: (name) => outside.tools.find(name),
    person: { answers: local.answers.length, reachable: canAsk },
    outsideEvents: { received: received.map(({ name }) => name), awaited: awaitsEvents },
    unreadFiles: files.files.filter((file) => !file.usable).flatMap((file) => namesOf(file.inspected)),
    toolsIncomplete: beyond.toolsIncomplete,
    absent: beyond.absent,
  });
  const isMoot = ({ code }: Finding): boolean =>
    ownModel ? code === 'model-not-set-up' : code === 'window-unknown' && !model?.model;
  const ofModel = cost.findings.filter((found) => !isMoot(found));
  const all = [
    ...(subject.faults ?? []).map((fault) => finding('chain-has-fault', { fault: placedFault(fault) })),
    ...(await checkNamedValues(chain.document, inputs.runtimeInput)),
    ...files.findings,
    ...checkReadingChoices(inputs),
    ...beyond.findings,
    ...ofModel,
    ...logic.findings,
    ...lostReuse(subject),
  ];
  // The warnings of a run that is being resumed were given when it started.
  const relevant =
    subject.kind === 'resume'
      ? [...all.filter(({ severity }) => severity === 'blocker'), ...callsThatMayRepeat(subject.earlier.view)]
      : all;
  const findings = reportFindings(app, [...relevant, ...unaskedModelChange(request, preparation)], {
    chainId,
    files: setup.files,
  });
  const report: PreflightReport = {
    ok: findings.every(({ severity }) => severity !== 'blocker'),
    findings,
    files: files.files.map((file) => reportFile(file, cost.fileTokens)),
    estimate: cost.estimate,
    reading: {
      way,
      passage_tokens: inputs.passageTokens ?? null,
      pages: inputs.pages ?? {},
      offers: cost.offers,
    },
    touches: beyond.touches,
    ...logic.requirements,
    chain: { id: chainId ?? null, name: subject.name, version: subject.versionId, steps: chain.steps.length },
    task: inputs.input,
    named_inputs: namedInputsOf(chain.document),
    runtime_input: inputs.runtimeInput ?? {},
    language: inputs.language,
    system_prompt: inputs.systemPrompt,
    fail_fast: failsFast(chain, inputs),
    model: model ? { name: model.model, base_url: model.baseUrl, endpoint: model.endpoint ?? null } : null,
    reasoning_effort: inputs.reasoningEffort ?? null,
    reply_limit: inputs.model.max_tokens ?? model?.replyLimit ?? defaultReplyLimit,
    budget: { max_tokens: budget.maxTokens ?? null, max_cost: budget.maxCost ?? null },
  };
  return { report, measures: cost.measures };
}

/** What the run keeps of its report. One that is resumed keeps what it was started with. */
function findingsToKeep({ kind, earlier }: RunSubject, { findings }: PreflightReport): Finding[] | undefined {
  if (kind === 'resume') return earlier.setup.findings;
  return findings
    .filter(({ severity }) => severity !== 'note')
    .map(({ key: _key, seen: _seen, approval: _approval, ...found }) => found);
}

/** Give `newRunId` if the plan is to be run. */
export async function planRun(
  app: App,
  request: RunRequest,
  caller: RunCaller,
  newRunId?: string,
): Promise<RunPlan> {
  const preparation = await prepare(app, request, caller, newRunId);
  try {
    const { report, measures } = await examine(app, request, preparation, caller);
    const findings = findingsToKeep(preparation.subject, report);
    const inputs = { ...preparation.setup.inputs, measures };
    return { ...preparation, setup: { ...preparation.setup, inputs, findings }, report };
  } catch (error) {
    await preparation.outside.close();
    throw error;
  }
}
