import { message, worded } from '../messages/index.ts';
import { noteAddedSteps } from './added-steps.ts';
import type { Usage } from './chat.ts';
import type { EffectEnd, ExecutionHead, RunEvent } from './events.ts';
import { holderOf } from './ids.ts';
import { neverRan } from './rows.ts';
import {
  emptyView,
  nothingSpent,
  type Effect,
  type Execution,
  type RunView,
  type Spend,
} from './run-view.ts';

type EventOf<Type extends RunEvent['type']> = Extract<RunEvent, { type: Type }>;

export function viewOf(events: Iterable<RunEvent>): RunView {
  const view = emptyView();
  for (const event of events) applyEvent(view, event);
  return view;
}

/** Changes the view in place: copying it for each event would make a long run quadratic. */
export function applyEvent(view: RunView, event: RunEvent): void {
  // Library format 3 took the system's clock as it was, even if it had been set back.
  const at = Math.max(event.at, view.lastEventAt);
  if (view.status === 'running' && event.type !== 'run-started' && view.startedAt)
    view.activeTime += at - view.lastEventAt;
  view.startedAt ||= at;
  view.lastEventAt = at;

  switch (event.type) {
    case 'run-started':
      return resume(view);
    case 'run-paused':
      view.status = 'paused';
      return;
    case 'run-continued':
      view.status = 'running';
      return;
    case 'run-finished':
      view.status = event.status;
      return;
    case 'chain-started':
      return startChain(view, { ...event, at });
    case 'chain-finished':
      return update(view.chains.get(event.scope), { endedAt: at, stop: event.stop, ending: event.ending });
    case 'event-received':
      return void view.received.push(event.event);
    case 'step-started':
      return update(executionFor(view, event.head, at), {
        status: 'running',
        startedAt: at,
        ...notEnded,
        ...notJudged,
      });
    case 'step-succeeded': {
      const { outcome, metrics, source } = event;
      return update(view.executions.get(event.execution), {
        status: 'succeeded',
        endedAt: at,
        outcome,
        metrics,
        source,
      });
    }
    case 'step-failed':
      return update(view.executions.get(event.execution), {
        status: 'failed',
        endedAt: at,
        failure: event.failure,
      });
    case 'step-skipped':
      return update(executionFor(view, event.head, at), {
        status: 'skipped',
        ...notEnded,
        ...notJudged,
        endedAt: at,
        skip: event.skip,
      });
    case 'effect-started':
      return startEffect(view, { ...event, at });
    case 'effect-finished':
      return finishEffect(view, view.effects.get(event.effect), event.end, at);
    case 'delta':
      return addDelta(view.effects.get(event.effect), event);
    case 'steps-added':
      return noteAddedSteps(view.executions.get(event.execution), event.numbers);
    case 'loop-restarted':
      return update(view.executions.get(event.tail), {
        restart: { head: event.head, iteration: event.iteration, removed: event.removed },
      });
    case 'replan-decided':
      for (const id of event.undone) update(view.executions.get(id), { rolledBack: true });
      return update(view.executions.get(event.execution), {
        decision: event.decision,
        remarks: event.remarks,
      });
    case 'note':
      (view.executions.get(event.execution ?? '') ?? view).notes.push(event.note);
  }
}

const notEnded = {
  endedAt: undefined,
  outcome: undefined,
  failure: undefined,
  skip: undefined,
  source: undefined,
  added: undefined,
};
const notJudged = { restart: undefined, decision: undefined, rolledBack: undefined, stale: undefined };

function update<Target extends object>(target: Target | undefined, changes: Partial<Target>): void {
  if (target) Object.assign(target, changes);
}

/** A resumed run goes on in the same log, so calls that a crash left open end here. */
function resume(view: RunView): void {
  view.status = 'running';
  for (const effect of view.openEffects) {
    finishEffect(
      view,
      effect,
      { error: { kind: 'aborted', ...worded(message('stop-interrupted')) } },
      effect.startedAt,
    );
  }
}

function startChain(view: RunView, event: EventOf<'chain-started'>): void {
  const { scope, agent, metadata, failFast, historyLimits, afresh, at } = event;
  if (!view.chains.has(scope)) view.executions.get(holderOf(scope))?.nested.push(scope);
  const { startedAt = at, executions = [], spend = nothingSpent } = view.chains.get(scope) ?? {};
  for (const execution of executions) {
    if (neverRan(execution)) view.executions.delete(execution.id);
    else if (afresh) execution.stale = true;
  }
  const kept = executions.filter(({ id }) => view.executions.has(id));
  view.chains.set(scope, {
    scope,
    agent,
    metadata,
    failFast,
    historyLimits,
    startedAt,
    executions: kept,
    spend,
  });
}

function executionFor(view: RunView, head: ExecutionHead, at: number): Execution {
  const known = view.executions.get(head.id);
  if (known) return Object.assign(known, head);
  const execution: Execution = {
    ...head,
    status: 'running',
    startedAt: at,
    effects: [],
    nested: [],
    notes: [],
    spend: nothingSpent,
  };
  view.executions.set(head.id, execution);
  view.chains.get(head.scope)?.executions.push(execution);
  return execution;
}

function startEffect(
  view: RunView,
  { effect: id, execution, call, prompt, reused, at }: EventOf<'effect-started'>,
): void {
  const effect: Effect = { id, execution, call, prompt, reused: reused ?? false, startedAt: at };
  view.effects.set(id, effect);
  view.openEffects.add(effect);
  const owner = view.executions.get(execution);
  if (owner?.endedAt !== undefined) effect.isJudging = true;
  owner?.effects.push(effect);
}

function addDelta(effect: Effect | undefined, { delta }: EventOf<'delta'>): void {
  if (!effect || effect.end) return;
  const { text = '', reasoning = '' } = effect.streamed ?? {};
  effect.streamed = { text: text + (delta.text ?? ''), reasoning: reasoning + (delta.reasoning ?? '') };
}

function finishEffect(view: RunView, effect: Effect | undefined, end: EffectEnd, at: number): void {
  if (!effect) return;
  update(effect, { end, endedAt: at, streamed: undefined });
  view.openEffects.delete(effect);
  if ((effect.call.kind !== 'model' && !end.spent) || effect.reused) return;

  view.spend = withRequest(view.spend, end);
  let payer = view.executions.get(effect.execution);
  for (; payer; payer = view.executions.get(holderOf(payer.scope))) {
    // A RE-PLAN checker's request is filed under the step that it judges, which has ended and does not pay for it.
    if (payer.status === 'running') payer.spend = withRequest(payer.spend, end);
    const chain = view.chains.get(payer.scope);
    if (chain) chain.spend = withRequest(chain.spend, end);
  }
}

function withRequest(spend: Spend, { reply, spent, error }: EffectEnd): Spend {
  const usage = reply?.usage ?? spent?.usage;
  return {
    requests: spend.requests + 1,
    usage: usage ? addUsage(spend.usage, usage) : spend.usage,
    unmetered: spend.unmetered + (usage || (error && !reply?.text) ? 0 : 1),
  };
}

function addUsage(sum: Usage | null, usage: Usage): Usage {
  if (!sum) return usage;
  return {
    prompt: sum.prompt + usage.prompt,
    completion: sum.completion + usage.completion,
    cached: sum.cached + usage.cached,
    reasoning: sum.reasoning + usage.reasoning,
    cost: sum.cost === null || usage.cost === null ? null : sum.cost + usage.cost,
  };
}
