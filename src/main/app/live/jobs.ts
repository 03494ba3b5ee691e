// The runs and batches that this process is working on. Each holds a lock, by which other processes know that it lives.
import type { RunControl } from '../../engine/run/index.ts';
import type { Library } from '../../library/library.ts';
import { becomeOwner } from '../../library/runs/owner.ts';
import type { RunEvent } from '../../log/events.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Question, QuestionDesk } from './questions.ts';
import type { Recognitions } from './recognitions.ts';
import type { RunSummary } from './run-summary.ts';

interface LiveJob {
  /** Resolves when the job is stored and what it started has ended. */
  cancel(): Promise<unknown>;
}

export interface LiveRun {
  control: RunControl;
  desk: QuestionDesk;
  /** The deltas of each reply that is streaming, by effect. They are never stored. */
  streaming: Map<number, RunEvent[]>;
}

/** What is worth a notification. */
export type RunNews =
  | { type: 'started' | 'ended'; run: RunSummary; batchId?: string; isTrial?: boolean }
  | { type: 'question'; run: RunSummary; question: Question };

export interface LiveJobs {
  runs: Map<string, LiveJob & LiveRun>;
  batches: Map<string, LiveJob>;
  recognitions: Recognitions;
  newsListeners: Set<(news: RunNews) => void>;
  isClosing: boolean;
}

interface JobSteps<Handle, Result> {
  id: string;
  /** The list that holds the job while it lives, and what that list offers besides `cancel`. */
  list: Map<string, LiveJob & Handle>;
  handle: Handle;
  signal?: AbortSignal;
  /** Writes the job's row with its owner, in one transaction. */
  claim(owner: string): void;
  work(signal: AbortSignal, owner: string): Promise<Result>;
  /** After the lock is released. */
  cleanUp?(): Promise<void>;
  /** After the job has left its list. It has no result if the work threw. */
  onEnded(result: Result | undefined): void;
}

export function startJob<Handle, Result>(
  { library, live }: { library: Library; live: LiveJobs },
  steps: JobSteps<Handle, Result>,
): Promise<Result> {
  const { id, list, handle, signal } = steps;
  if (live.isClosing) throw new RepriseError('run-app-closing');
  const stopper = new AbortController();
  const owner = becomeOwner(library.home);
  try {
    library.write(() => steps.claim(owner.id));
  } catch (error) {
    owner.release();
    throw error;
  }

  async function workToEnd(): Promise<Result> {
    let result: Result | undefined;
    try {
      return (result = await steps.work(
        AbortSignal.any([stopper.signal, ...(signal ? [signal] : [])]),
        owner.id,
      ));
    } finally {
      owner.release();
      await Promise.resolve(steps.cleanUp?.()).finally(() => {
        // It may have been resumed during the clean-up.
        if (list.get(id) === job) list.delete(id);
        steps.onEnded(result);
      });
    }
  }

  // Deferred, so that the job is listed before its first step can ask a question.
  const ended = Promise.resolve().then(workToEnd);
  const settled = ended.catch(() => {});
  const job = {
    ...handle,
    cancel() {
      stopper.abort();
      return settled;
    },
  };
  list.set(id, job);
  return ended;
}

/** Cancelled, they keep all that they had done and can be resumed. Batches go first, so that they start no more runs. */
export async function cancelAllJobs(live: LiveJobs): Promise<void> {
  live.isClosing = true;
  const ended = [...live.batches.values(), ...live.runs.values()].map((job) => job.cancel());
  live.recognitions.cancel();
  await Promise.all(ended);
}
