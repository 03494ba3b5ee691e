import type { Step } from '../../chain/chain.ts';
import { stringifyJson } from '../../chain/json-text.ts';
import type { RunState } from '../../log/run-state.ts';
import { resolveIn } from './context.ts';
import type { CacheEntry, EndedStep, ChainLevel } from './level.ts';

/** Undefined if the step is not cached. */
export function cacheKey(level: ChainLevel, step: Step, state: RunState): string | undefined {
  if (!step.cache) return undefined;
  try {
    return step.cache.key
      ? `${step.number} ${stringifyJson(resolveIn(level, state, step.cache.key) ?? null)}`
      : `${step.number}`;
  } catch {
    return `${step.number}`;
  }
}

export function findCached(level: ChainLevel, step: Step, key: string): CacheEntry | undefined {
  const entry = level.cache.get(key);
  return entry && Date.now() - entry.storedAt < (step.cache?.ttl ?? Infinity) * 1000 ? entry : undefined;
}

export function storeCached(level: ChainLevel, key: string, { execution, outcome }: EndedStep): void {
  if (!outcome || execution.source === 'cache') return;
  // A hit repeats the step's words and its choice, and none of its changes.
  const { result, data, entry, toolName, choice, role } = outcome;
  level.cache.set(key, {
    outcome: { result, data, entry, toolName, choice, role },
    metrics: execution.metrics,
    storedAt: execution.endedAt ?? Date.now(),
  });
}
