// The state that the scheduler's parts share: of the whole run, and of each chain in it.
import type { Chain, Step } from '../../chain/chain.ts';
import type { Json, JsonObject } from '../../chain/json.ts';
import type { ChatMessage } from '../../log/chat.ts';
import type { ExecutionHead, ExecutionId, HistoryLimits, Scope, SkipReason, Stop } from '../../log/events.ts';
import { executionId } from '../../log/ids.ts';
import { Memory } from '../../log/memory.ts';
import type { ChainEvent, MemoryChange, Outcome } from '../../log/outcome.ts';
import { RunState, type DoneStep } from '../../log/run-state.ts';
import type { Execution } from '../../log/run-view.ts';
import { reasonOf } from '../../messages/errors/index.ts';
import { message, worded } from '../../messages/index.ts';
import { timedOut } from '../errors.ts';
import type { Ports } from '../ports/index.ts';
import type { PartCutter } from '../reading/index.ts';
import type { RunInputs, ShownFile } from '../run-inputs.ts';
import type { StepType } from '../step-type.ts';
import { RunStopped, type RunControl } from './control.ts';
import type { Journal } from './journal.ts';
import type { PrefixGate } from './prefix-gate.ts';
import type { Reuse } from './reuse.ts';
import type { ChainTools } from './tools-of-level.ts';
import type { ChainEvents, Waits } from './waits.ts';

export interface RunInProgress {
  inputs: RunInputs;
  inputValue: () => Json;
  files: readonly ShownFile[];
  partsOf: PartCutter;
  inTurn: NonNullable<Ports['model']['inTurn']>;
  gate: PrefixGate;
  /** Whether more than one request is sure to show the task. Some servers charge extra for caching it. */
  repeatsTask: boolean;
  ports: Ports;
  control: RunControl;
  journal: Journal;
  waits: Waits;
  findType: (name: string) => Pick<StepType, 'run'> | undefined;
  reuse: Reuse | undefined;
  /** Handed down, because a step that runs a chain cannot import the scheduler that runs the step. */
  runLevel(start: ChainLevelStart): Promise<RunState>;
}

export interface ChainLevelStart {
  chain: Chain;
  scope: Scope;
  agent?: string;
  signal: AbortSignal;
  /** Stands in for the run's task and named inputs, here and below. */
  task?: string;
  memory: readonly MemoryChange[];
  shownFiles: readonly ShownFile[];
  tools: ChainTools;
  events: Map<string, Json>;
  /** Set when a resumed run tries the parent step again: why its last try does not stand. */
  retry?: 'failed' | 'stale';
}

export interface CacheEntry {
  outcome: Outcome;
  metrics: Execution['metrics'];
  storedAt: number;
}

/** One running chain. Nothing here is restored by a rollback. */
export interface ChainLevel extends ChainLevelStart, ChainEvents {
  run: RunInProgress;
  failFast: boolean;
  metadata: JsonObject;
  historyLimits: HistoryLimits | undefined;
  conversation: readonly ChatMessage[];
  cache: Map<string, CacheEntry>;
  passes: Map<number, number>;
}

/** A step that is done. Unlike the execution's own, this `outcome` is not redacted. */
export interface EndedStep {
  step: Step;
  execution: Execution;
  outcome?: Outcome;
}

export function toCommit(ended: readonly EndedStep[]): DoneStep[] {
  return ended.map(({ execution, outcome }) => ({ head: execution, outcome, failure: execution.failure }));
}

export const emittedBy = ({ execution, outcome }: EndedStep): ChainEvent[] => [
  ...execution.effects.flatMap(({ end }) => end?.emitted ?? []),
  ...(outcome?.events ?? []),
];

export const startingState = (level: ChainLevel): RunState => new RunState(new Memory(level.memory), level);

export const workerLimit = ({ max_workers }: Chain): number =>
  max_workers === 'auto' ? Infinity : max_workers;

export function nextHead({ scope, passes }: ChainLevel, step: Step, wave: number): ExecutionHead {
  const pass = (passes.get(step.number) ?? 0) + 1;
  passes.set(step.number, pass);
  return {
    id: executionId(scope, step.number, pass),
    scope,
    step: step.number,
    title: step.title,
    stepType: step.step_type,
    position: step.position,
    pass,
    wave,
  };
}

export function executionOf({ run }: ChainLevel, id: ExecutionId): Execution {
  const execution = run.journal.view.executions.get(id);
  if (!execution) throw new Error(`The log has no execution ${id}.`);
  return execution;
}

/** A resumed run that stops again leaves alone what had ended before. */
export function skipStep(level: ChainLevel, step: Step, head: ExecutionHead, skip: SkipReason): EndedStep {
  const known = level.run.journal.view.executions.get(head.id);
  const hadEnded = known && !known.stale && known.status !== 'running' && known.skip?.reason !== 'stopped';
  if (!hadEnded) level.run.journal.emit({ type: 'step-skipped', head, skip });
  return { step, execution: executionOf(level, head.id) };
}

/** Why the level's signal has aborted, if it has. */
export function abortStop({ signal }: ChainLevel): Stop | undefined {
  if (!signal.aborted) return undefined;
  return signal.reason instanceof RunStopped
    ? signal.reason.stop
    : { reason: 'timeout', ...worded(reasonOf(signal.reason)) };
}

export function failFastStop(level: ChainLevel, { execution }: EndedStep): Stop | undefined {
  if (!level.failFast || execution.status !== 'failed') return undefined;
  return {
    reason: 'fail-fast',
    step: execution.step,
    ...worded(message('stop-fail-fast', { step: execution.step })),
  };
}

/** Starts the chain's clock. The function returned says why nothing more may start, if so. */
export function watchLimits(level: ChainLevel): () => Stop | undefined {
  const { clock } = level.run.control;
  const { timeout } = level.chain;
  const due = clock() + (timeout ?? Infinity) * 1000;
  return () =>
    abortStop(level) ??
    (clock() > due
      ? { reason: 'timeout', ...worded(timedOut(message('the-chain'), timeout ?? undefined).reason) }
      : undefined);
}
