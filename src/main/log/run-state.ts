import type { Json, JsonObject } from '../chain/json.ts';
import { own } from '../chain/json.ts';
import type { ExecutionHead, HistoryLimits } from './events.ts';
import type { Memory } from './memory.ts';
import type { Failure, Outcome } from './outcome.ts';

interface SucceededStep {
  head: ExecutionHead;
  outcome: Outcome;
}

/** One that was skipped has neither an outcome nor a failure. */
export interface DoneStep {
  head: ExecutionHead;
  outcome?: Outcome;
  failure?: Failure;
}

const resultLabel = /(?:Result|Результат): /;

/** An entry is cut again whenever another is added, so one that quotes an entry loses that header too. */
function compress(entry: string, times: number): string {
  let rest = entry;
  for (let cuts = 0, label; cuts < times && (label = resultLabel.exec(rest)); cuts++) {
    let end = rest.length;
    while (rest[end - 1] === '\n') end--;
    rest = rest.slice(label.index + label[0].length, end);
  }
  return rest;
}

function stepResult({ head, outcome }: SucceededStep): JsonObject {
  return {
    step_number: head.step,
    title: head.title,
    step_type: head.stepType,
    result: outcome.result,
    result_data: outcome.data,
    ...(outcome.toolName !== undefined && { tool_name: outcome.toolName }),
  };
}

/** What committed steps have left behind: history, memory and metadata. The engine and the record build it alike. */
export class RunState {
  readonly memory: Memory;
  /** In the order of the history. */
  readonly successes: SucceededStep[] = [];
  readonly #entries: string[] = [];
  /** By step number as text, which is how a reference names it. */
  readonly #latest = new Map<string, SucceededStep>();
  readonly #loops: Record<string, JsonObject[]> = {};
  readonly #chainMetadata: JsonObject;
  readonly #limits: HistoryLimits | undefined;

  constructor(memory: Memory, chain: { metadata: JsonObject; historyLimits?: HistoryLimits }) {
    this.memory = memory;
    this.#chainMetadata = chain.metadata;
    this.#limits = chain.historyLimits;
  }

  /** Commits steps wave by wave: memory in list order, history by number. The order given does not matter. */
  commit(steps: readonly DoneStep[]): void {
    const orderedBy = (key: 'position' | 'step'): readonly DoneStep[] =>
      steps.toSorted((a, b) => a.head.wave - b.head.wave || a.head[key] - b.head[key]);
    for (const { outcome, failure } of orderedBy('position')) {
      for (const change of (outcome ?? failure)?.changes ?? []) this.memory.apply(change);
    }
    for (const { head, outcome, failure } of orderedBy('step')) {
      if (failure?.withdraws) this.#latest.delete(String(head.step));
      if (!outcome) continue;
      const success = { head, outcome };
      this.successes.push(success);
      this.#entries.push(outcome.entry);
      this.#latest.set(String(head.step), success);
    }
  }

  /** Puts a later form of a committed outcome in its place, for references to read. */
  revise(success: SucceededStep): void {
    this.#latest.set(String(success.head.step), success);
  }

  addLoopPass(head: number, tail: number, pass: { iteration: number; results: JsonObject[] }): void {
    const key = `${head}-${tail}`;
    this.#loops[key] = [...(this.#loops[key] ?? []), pass];
  }

  history(): readonly string[] {
    if (!this.#limits) return this.#entries;
    const kept = this.#entries.slice(-this.#limits.maxEntries);
    if (this.#limits.strategy === 'oldest') return kept;
    return kept.map((entry, index) => compress(entry, kept.length - 1 - index));
  }

  /** One entry of `step_results`, without building them all. */
  stepResult(number: string): JsonObject | undefined {
    const success = this.#latest.get(number);
    return success && stepResult(success);
  }

  metadata(key: string): Json | undefined {
    if (key === 'step_results')
      return Object.fromEntries([...this.#latest].map(([number, success]) => [number, stepResult(success)]));
    if (key === 'loop_iteration_history')
      return Object.keys(this.#loops).length > 0 ? { ...this.#loops } : undefined;
    const outcome = key.startsWith('step_')
      ? this.#latest.get(key.slice('step_'.length))?.outcome
      : undefined;
    return outcome ? (outcome.data ?? outcome.result) : own(this.#chainMetadata, key);
  }

  allMetadata(): JsonObject {
    const stepKeys = [...this.#latest.keys()].map((number) => `step_${number}`);
    const all = { ...this.#chainMetadata };
    for (const key of ['step_results', ...stepKeys, 'loop_iteration_history']) {
      const value = this.metadata(key);
      if (value !== undefined) all[key] = value;
    }
    return all;
  }
}
