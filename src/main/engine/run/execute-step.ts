// Everything that wraps a step of any type: replay, cache, time limit, metrics and recording.
import { nestedChains, type Step } from '../../chain/chain.ts';
import { jsonEqual } from '../../chain/json.ts';
import type { ExecutionHead } from '../../log/events.ts';
import { isSecret, redacted } from '../../log/memory.ts';
import type { Outcome } from '../../log/outcome.ts';
import type { Execution, RunView } from '../../log/run-view.ts';
import { reasonOf, RepriseError } from '../../messages/errors/index.ts';
import { message, worded } from '../../messages/index.ts';
import { note } from '../../messages/notes/index.ts';
import { StepFailure, timedOut } from '../errors.ts';
import { ownRequests } from '../estimate/requests.ts';
import { scoreResult } from '../metrics.ts';
import { roleOf, traitsOf } from '../registry.ts';
import type { StepContext } from '../step-context.ts';
import { after } from '../timing.ts';
import { cacheKey, findCached, storeCached } from './cache.ts';
import { createStepContext, type StepView } from './context.ts';
import { emittedBy, executionOf, nextHead, skipStep, type EndedStep, type ChainLevel } from './level.ts';
import { StepLifetime } from './step-lifetime.ts';

export interface StepTurn extends StepView {
  wave: number;
  /** The chain is stopping, so the step is skipped unless it had ended before a resume. */
  stopping?: boolean;
}

export async function executeStep(level: ChainLevel, step: Step, turn: StepTurn): Promise<EndedStep> {
  const head = nextHead(level, step, turn.wave);
  const key = cacheKey(level, step, turn.state);
  const ended =
    replay(level, step, head) ??
    (turn.stopping || level.signal.aborted
      ? skipStep(level, step, head, { reason: 'stopped' })
      : await start(level, step, head, turn, key));
  if (key !== undefined) storeCached(level, key, ended);
  // A step that is replayed emits nothing itself.
  level.run.waits.hear(level, emittedBy(ended));
  return ended;
}

/** A resumed run goes through its waves again, and takes the steps that had ended from its log. */
function replay(level: ChainLevel, step: Step, head: ExecutionHead): EndedStep | undefined {
  const execution = level.run.journal.view.executions.get(head.id);
  if (!execution || execution.stale) return undefined;
  const { status, outcome } = execution;
  const stands = status === 'failed' ? !level.failFast : outcome && !outcome.changes?.some(isSecret);
  return stands ? { step, execution, outcome } : undefined;
}

async function start(
  level: ChainLevel,
  step: Step,
  head: ExecutionHead,
  seen: StepView,
  key: string | undefined,
): Promise<EndedStep> {
  const { journal } = level.run;
  const lifetime = new StepLifetime(level.signal);
  const context = createStepContext(level, step, head.id, lifetime, seen);
  journal.emit({ type: 'step-started', head });
  const execution = executionOf(level, head.id);

  const cached = key === undefined ? undefined : findCached(level, step, key);
  if (cached) {
    await lifetime.close();
    journal.emit({
      type: 'step-succeeded',
      execution: head.id,
      outcome: cached.outcome,
      metrics: cached.metrics,
      source: 'cache',
    });
    return { step, execution, outcome: cached.outcome };
  }
  try {
    const outcome = { ...(await runWithinLimit(level, step, context, lifetime)), role: roleOf(step) };
    const metrics =
      step.metrics.length > 0 && outcome.result
        ? await lifetime.race(scoreResult(step, outcome.result, context))
        : undefined;
    await lifetime.close();
    const source = wasReused(level, execution, outcome) ? 'reused' : undefined;
    journal.emit({
      type: 'step-succeeded',
      execution: head.id,
      outcome: withoutSecrets(outcome),
      metrics,
      source,
    });
    return { step, execution, outcome };
  } catch (error) {
    await lifetime.close();
    if (level.signal.aborted) return skipStep(level, step, head, { reason: 'stopped' });
    const failure = { ...worded(reasonOf(error)), ...(error instanceof StepFailure && error.kept) };
    // An early end must not hand out what a step gave in a pass before the one that failed.
    const withdraws = (head.pass > 1 && level.chain.steps.some((one) => traitsOf(one)?.ends)) || undefined;
    journal.emit({
      type: 'step-failed',
      execution: head.id,
      failure: { ...failure, withdraws, role: roleOf(step) },
    });
    return { step, execution };
  }
}

function runWithinLimit(
  level: ChainLevel,
  step: Step,
  context: StepContext,
  lifetime: StepLifetime,
): Promise<Outcome> {
  const type = level.run.findType(step.step_type);
  if (!type) throw new RepriseError('step-type-not-runnable', { type: step.step_type });
  const running = lifetime.race(Promise.resolve(type.run(step, context)));

  const limit = step.timeout ?? level.chain.timeout;
  if (limit === null) return running;
  // A pause holds up nested steps and parts, so it must not count against the step that waits for them.
  const mayReadParts =
    level.run.inputs.reading === 'parts' &&
    ownRequests(step, level.chain).some((request) => request.showsTask ?? request.references?.length);
  const clock = mayReadParts || nestedChains(step).length > 0 ? level.run.control.clock : lifetime.clock;
  return running.finally(after(limit, () => lifetime.abort(timedOut(message('the-step'), limit)), clock));
}

function withoutSecrets(outcome: Outcome): Outcome {
  if (!outcome.changes?.some(isSecret)) return outcome;
  return {
    ...outcome,
    changes: outcome.changes.map((change) => (isSecret(change) ? { ...change, value: redacted } : change)),
  };
}

function madeNoCall(view: RunView, execution: Execution): boolean {
  const nested = execution.nested.flatMap((scope) => view.chains.get(scope)?.executions ?? []);
  return (
    execution.effects.every((effect) => effect.reused) && nested.every((inner) => madeNoCall(view, inner))
  );
}

function wasReused({ run }: ChainLevel, execution: Execution, outcome: Outcome): boolean {
  const before = run.reuse?.sourceOf(execution.id)?.outcome;
  if (!before || !madeNoCall(run.journal.view, execution)) return false;
  if (before.result === outcome.result && jsonEqual(before.changes, outcome.changes)) return true;
  run.journal.note(note('rerun-result-changed'), execution.id);
  return false;
}
