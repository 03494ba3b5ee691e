// What a request asks to run: which chain, and on top of which earlier run.
import { chainSchema, type Chain } from '../../chain/chain.ts';
import type { Fault } from '../../chain/faults.ts';
import { parseJson } from '../../chain/json-text.ts';
import { parseChain, validateChain } from '../../engine/registry.ts';
import type { RunSetup } from '../../library/runs/setup.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { chainToday, findChain, getChain, type SavedChain } from '../chains/index.ts';
import { loadRun, type StoredRun } from '../history/load.ts';
import { whyNotResumable } from '../history/resumable.ts';
import type { NewRunRequest, RerunRequest, RunRequest } from './request.ts';

interface ChainToRun {
  chain: Chain;
  /** Of a saved chain that an earlier release took for valid. `chain` then has no steps, and nothing can force it. */
  faults?: Fault[];
  text: string;
  name: string;
  /** Undefined if the chain is no longer in the library. */
  chainId: string | undefined;
  /** Null for an unsaved edit. */
  versionId: string | null;
  task: string;
  /** Whether files are read from their paths, as opposed to taken from the earlier run. */
  readsFiles: boolean;
}

/** `earlier` is the run that is repeated or resumed, and `lineage` is what the run stores of its being a rerun. */
export type RunSubject = ChainToRun &
  (
    | { kind: 'new' | 'unsaved'; earlier?: undefined; lineage?: undefined }
    | { kind: 'rerun' | 'resume'; earlier: StoredRun; lineage: RunSetup['rerun'] }
  );

const stepsListed = 30;

function ofSavedChain({ document, text, name, id, versionId, task }: SavedChain): ChainToRun {
  const { chain = { ...chainSchema.parse({}), document, steps: [], tools: [] }, faults } =
    validateChain(document);
  return { chain, faults, text, name, chainId: id, versionId, task, readsFiles: true };
}

function withDraft(subject: ChainToRun, draft: string | undefined): ChainToRun {
  if (draft === undefined) return subject;
  return { ...subject, chain: parseChain(parseJson(draft)), faults: [], text: draft, versionId: null };
}

function ofEarlierRun(app: App, earlier: StoredRun, latest = false): ChainToRun {
  const { summary, setup } = earlier;
  const today = chainToday(app, summary.chainId);
  if (setup.chainText === null) {
    // Such a run knows at most the start of its task, so even today's chain could not repeat it.
    const params = { run: summary.id, chain: today?.name ?? '' };
    throw new RepriseError(today ? 'run-has-no-inputs' : 'run-has-no-chain', params);
  }
  if (latest && today) return { ...ofSavedChain(today), task: setup.inputs.input };
  if (latest) throw new RepriseError('run-chain-gone', { chain: summary.chainName });
  return {
    chain: today?.text === setup.chainText ? today.chain : parseChain(earlier.chainDocument),
    text: setup.chainText,
    name: today?.name ?? summary.chainName,
    chainId: today?.id,
    versionId: summary.chainVersion,
    task: setup.inputs.input,
    readsFiles: false,
  };
}

export function refuseUnknownStep(step: number, numbers: readonly number[]): void {
  if (numbers.includes(step)) return;
  const steps = numbers.slice(0, stepsListed).join(', ') + (numbers.length > stepsListed ? ', …' : '');
  throw new RepriseError('run-step-unknown', { step, steps });
}

async function ofNewRun(app: App, { chain, version, draft }: NewRunRequest): Promise<RunSubject> {
  const found = await findChain(app, chain);
  const saved = version === undefined ? found : getChain(app, found.id, version);
  return { kind: 'new', ...withDraft(ofSavedChain(saved), draft) };
}

function ofRerun(app: App, { rerun, latest, draft, fromStep, only }: RerunRequest): RunSubject {
  const earlier = loadRun(app, rerun);
  const subject = withDraft(ofEarlierRun(app, earlier, latest), draft);
  if (fromStep !== undefined)
    refuseUnknownStep(
      fromStep,
      subject.chain.steps.map((step) => step.number),
    );
  return { kind: 'rerun', ...subject, earlier, lineage: { of: earlier.summary.id, fromStep, only } };
}

function ofUnsavedChain(text: string): RunSubject {
  const chain = parseChain(parseJson(text));
  return {
    kind: 'unsaved',
    chain,
    text,
    name: '',
    chainId: undefined,
    versionId: null,
    task: '',
    readsFiles: true,
  };
}

export async function findSubject(app: App, request: RunRequest): Promise<RunSubject> {
  if ('unsaved' in request) return ofUnsavedChain(request.unsaved);
  if ('chain' in request) return ofNewRun(app, request);
  if ('rerun' in request) return ofRerun(app, request);
  const run = loadRun(app, request.resume);
  const obstacle = whyNotResumable(run);
  if (obstacle) throw obstacle;
  return { kind: 'resume', ...ofEarlierRun(app, run), earlier: run, lineage: run.setup.rerun };
}
