// What a request asks to run: which chain, and on top of which earlier run.
import type { Chain } from '../../chain/chain.ts';
import { parseJson } from '../../chain/json-text.ts';
import { parseChain } from '../../engine/registry.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { findChain, getChain, type SavedChain } from '../chains/index.ts';
import { loadRun, type StoredRun } from '../history/load.ts';
import { whyNotResumable } from '../history/resumable.ts';
import type { NewRunRequest, RerunRequest, RunRequest } from './request.ts';

export interface RunSubject {
  chain: Chain;
  text: string;
  name: string;
  /** Undefined if the chain is no longer in the library. */
  chainId: string | undefined;
  /** Null for an unsaved edit. */
  versionId: string | null;
  task: string;
  /** The run that is being repeated or resumed. */
  earlier?: StoredRun;
  /** Whether files are read from their paths, as opposed to taken from the earlier run. */
  readsFiles: boolean;
}

const stepsListed = 30;

function ofSavedChain({ chain, text, name, id, versionId, task }: SavedChain): RunSubject {
  return { chain, text, name, chainId: id, versionId, task, readsFiles: true };
}

function withDraft(subject: RunSubject, draft: string | undefined): RunSubject {
  if (draft === undefined) return subject;
  return { ...subject, chain: parseChain(parseJson(draft)), text: draft, versionId: null };
}

/** The chain that a run used, as it is today. Undefined if it has been deleted. */
export function chainToday(app: App, chainId: string | null): SavedChain | undefined {
  try {
    return chainId === null ? undefined : getChain(app, chainId);
  } catch (error) {
    if (error instanceof RepriseError && error.code.startsWith('chain-')) return undefined;
    throw error;
  }
}

function ofEarlierRun(app: App, earlier: StoredRun, latest = false): RunSubject {
  const { summary, setup } = earlier;
  const today = chainToday(app, summary.chainId);
  if (setup.chainText === null) {
    // Such a run knows at most the start of its task, so even today's chain could not repeat it.
    const params = { run: summary.id, chain: today?.name ?? '' };
    throw new RepriseError(today ? 'run-has-no-inputs' : 'run-has-no-chain', params);
  }
  if (latest && today) return { ...ofSavedChain(today), task: setup.inputs.input, earlier };
  if (latest) throw new RepriseError('run-chain-gone', { chain: summary.chainName });
  return {
    chain: today?.text === setup.chainText ? today.chain : parseChain(earlier.chainDocument),
    text: setup.chainText,
    name: today?.name ?? summary.chainName,
    chainId: today?.id,
    versionId: summary.chainVersion,
    task: setup.inputs.input,
    earlier,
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
  return withDraft(ofSavedChain(version === undefined ? found : getChain(app, found.id, version)), draft);
}

function ofRerun(app: App, { rerun, latest, draft, fromStep }: RerunRequest): RunSubject {
  const subject = withDraft(ofEarlierRun(app, loadRun(app, rerun), latest), draft);
  if (fromStep !== undefined)
    refuseUnknownStep(
      fromStep,
      subject.chain.steps.map((step) => step.number),
    );
  return subject;
}

function ofUnsavedChain(text: string): RunSubject {
  const chain = parseChain(parseJson(text));
  return { chain, text, name: '', chainId: undefined, versionId: null, task: '', readsFiles: true };
}

export async function findSubject(app: App, request: RunRequest): Promise<RunSubject> {
  if ('unsaved' in request) return ofUnsavedChain(request.unsaved);
  if ('chain' in request) return ofNewRun(app, request);
  if ('rerun' in request) return ofRerun(app, request);
  const run = loadRun(app, request.resume);
  const obstacle = whyNotResumable(run);
  if (obstacle) throw obstacle;
  return ofEarlierRun(app, run);
}
