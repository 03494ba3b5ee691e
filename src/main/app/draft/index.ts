// Drafting: the model proposes a chain, hears what is wrong with it, and tries again. Nothing is saved here.
import { setCareMetadata } from '../../chain/care.ts';
import { blankChain } from '../../chain/editing/blanks.ts';
import { listFaults, placedFault } from '../../chain/faults.ts';
import { stringifyJson } from '../../chain/json-text.ts';
import type { JsonObject } from '../../chain/json.ts';
import { validateChain } from '../../engine/registry.ts';
import { distinctTags } from '../../library/chains/tags.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Finding, FindingCode } from '../../messages/findings/index.ts';
import { groupOf, message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { App } from '../app.ts';
import type { GivenFile } from '../files/index.ts';
import { requireModel } from '../models/resolve.ts';
import { preflight, type PreflightReport, type RunChoices } from '../preflight/index.ts';
import type { ProgressWatch } from '../streams.ts';
import { askForProposal } from './ask.ts';
import { availableTools, readFiles } from './materials.ts';
import type { DraftBrief, Rejection } from './prompt.ts';
import type { Proposal } from './proposal.ts';
import { chainSteps, proposalFaults } from './steps.ts';

export interface DraftRequest extends Pick<RunChoices, 'baseUrl' | 'model' | 'endpoint' | 'toolFiles'> {
  description: string;
  files?: GivenFile[];
}

export interface DraftProgress {
  attempt: number;
  mostAttempts: number;
  stage: 'asking' | 'checking';
  /** How much the model has written in this attempt. */
  characters: number;
  /** What this attempt is to put right. */
  faults: Message[];
}

export interface ChainDraft {
  /** The chain, as a file would hold it. */
  text: string;
  model: string;
  attempts: number;
  preflight: PreflightReport;
}

const mostAttempts = 3;
const mostFaults = 8;

/** These name a step, yet depend on the files and the model, which no design can change. */
const beyondDesign: readonly FindingCode[] = ['prompt-too-large', 'prompt-may-not-fit'];

const isDesignFault = ({ severity, step, code }: Finding): boolean =>
  severity !== 'note' && step !== undefined && groupOf(code) !== 'approval' && !beyondDesign.includes(code);

function documentOf(
  proposal: Proposal,
  { description, files, tools }: DraftBrief,
  origin: JsonObject,
): JsonObject {
  const chain = setCareMetadata(blankChain(), {
    task_description: description,
    context_files: files.map(({ entry }) => entry),
    generated_by: 'reprise',
    mage_metadata: origin,
    display_name: proposal.name.trim(),
    description: proposal.description.trim(),
    tags: distinctTags(proposal.tags),
  });
  return { ...chain, steps: chainSteps(proposal, tools) };
}

/** There is a report if the chain could run, even though it has faults. */
async function examine(
  app: App,
  document: JsonObject,
  { description, ...options }: DraftRequest,
  signal: AbortSignal | undefined,
): Promise<{ faults: Message[]; report?: PreflightReport }> {
  const invalid = validateChain(document).faults;
  if (invalid.length > 0) return { faults: invalid.map(placedFault) };
  const request = { ...options, unsaved: stringifyJson(document), input: description };
  const report = await preflight(app, request, { canAsk: true, signal });
  const found = report.findings.filter(isDesignFault);
  return {
    faults: found.map(({ step = 0, code, params }) =>
      message('fault-at', { place: message('place-step', { step }), problem: { code, params } }),
    ),
    report: found.some(({ severity }) => severity === 'blocker') ? undefined : report,
  };
}

async function draftFrom(
  app: App,
  request: DraftRequest,
  { signal, onProgress }: ProgressWatch<DraftProgress>,
): Promise<ChainDraft> {
  const model = requireModel(app, request);
  if (!model.model) throw new RepriseError('draft-model-not-chosen', { baseUrl: model.baseUrl });
  const files = await readFiles(app, request.files ?? [], signal);
  const brief = {
    description: request.description,
    files,
    tools: await availableTools(app, request.toolFiles, files),
  };
  let rejection: Rejection | undefined;
  let usable: ChainDraft | undefined;

  for (let attempt = 1; attempt <= mostAttempts; attempt++) {
    const at = { attempt, mostAttempts, faults: rejection?.faults ?? [] };
    const onReply = (characters: number): void => onProgress?.({ ...at, stage: 'asking', characters });
    onReply(0);
    const proposal = await askForProposal(app, { model, brief, rejection, signal, onReply });
    if ('fault' in proposal) {
      rejection = { faults: [proposal.fault] };
      continue;
    }
    onProgress?.({ ...at, stage: 'checking', characters: 0 });
    const origin = { model: model.model, attempts: attempt };
    const document = documentOf(proposal, brief, origin);
    const own = proposalFaults(proposal);
    const { faults, report } = await examine(app, document, request, signal);
    if (report && own.length === 0) {
      usable = { text: `${stringifyJson(document, 2)}\n`, ...origin, preflight: report };
      if (faults.length === 0) break;
    }
    rejection = { proposal, faults: [...own, ...faults].slice(0, mostFaults) };
  }

  signal?.throwIfAborted();
  if (usable) return usable;
  const faults = listFaults(rejection?.faults ?? []);
  throw new RepriseError('draft-failed', { model: model.model, attempts: mostAttempts, faults });
}

/** If no proposal is free of faults, the draft is the last that has only warnings, and its report shows them. */
export async function draftChain(
  app: App,
  request: DraftRequest,
  watch: ProgressWatch<DraftProgress> = {},
): Promise<ChainDraft> {
  const description = request.description.trim();
  if (!description) throw new RepriseError('draft-description-empty');
  try {
    return await draftFrom(app, { ...request, description }, watch);
  } catch (error) {
    throw watch.signal?.aborted ? new RepriseError('draft-cancelled') : error;
  }
}
