import type { Chain } from '../../chain/chain.ts';
import type { Json } from '../../chain/json.ts';
import { parseReference } from '../../chain/reference.ts';
import type { ChatMessage } from '../../log/chat.ts';
import type { ExecutionId } from '../../log/events.ts';
import type { MemoryReader } from '../../log/memory.ts';
import { carlResult } from '../../log/result.ts';
import { firstError, hasSucceeded } from '../../log/rows.ts';
import type { RunState } from '../../log/run-state.ts';
import type { Spend } from '../../log/run-view.ts';
import { TimedOut } from '../errors.ts';
import { resolveReference } from '../references.ts';
import type { Effects, NestedRun, NestedRunOptions, StepContext } from '../step-context.ts';
import { after } from '../timing.ts';
import { createEffects } from './effects.ts';
import { executionOf, type Level, type LevelStart } from './level.ts';
import { createRecall } from './recall.ts';
import { Task } from './task.ts';

/** What a step is shown. The state is a function because an eager run builds it only for steps that look. */
export interface Sight {
  state: () => RunState;
  feedback?: readonly string[];
}

export function resolveIn(level: Level, state: RunState, source: string): Json | undefined {
  const sources = { state, events: level.events, input: level.run.inputValue };
  return resolveReference(parseReference(source, level.chain.format_version), sources);
}

/** A class, because one is made for every step and most of it is never used. Create it before the step's start is logged. */
export class Context implements StepContext {
  readonly execution: ExecutionId;
  readonly chain: Chain;
  readonly inputs: StepContext['inputs'];
  readonly shownFiles: StepContext['shownFiles'];
  readonly ports: StepContext['ports'];
  readonly conversation: readonly ChatMessage[];
  readonly feedback: readonly string[];
  readonly askModel: Effects['askModel'];
  readonly findTool: Effects['findTool'];
  readonly callTool: Effects['callTool'];
  readonly perform: Effects['perform'];
  readonly note: Effects['note'];
  readonly #level: Level;
  readonly #task: Task;
  readonly #state: () => RunState;
  readonly #retry: LevelStart['retry'];

  constructor(level: Level, execution: ExecutionId, task: Task, sight: Sight) {
    const { run } = level;
    this.execution = execution;
    this.chain = level.chain;
    this.inputs = run.inputs;
    this.shownFiles = run.shownFiles;
    this.ports = run.ports;
    this.conversation = level.conversation;
    this.feedback = sight.feedback ?? [];
    const effects = createEffects(level, execution, task, createRecall(run, execution));
    this.askModel = effects.askModel;
    this.findTool = effects.findTool;
    this.callTool = effects.callTool;
    this.perform = effects.perform;
    this.note = effects.note;
    this.#level = level;
    this.#task = task;
    this.#state = sight.state;
    const earlier = run.journal.view.executions.get(execution);
    if (earlier?.stale) this.#retry = 'stale';
    else if (earlier?.status === 'failed') this.#retry = 'failed';
  }

  get signal(): AbortSignal {
    return this.#task.signal;
  }

  get memory(): MemoryReader {
    return this.#state().memory;
  }

  readonly history = (): readonly string[] => this.#state().history();

  readonly spend = (): Spend => executionOf(this.#level, this.execution).spend;

  readonly resolveSource = (source: string): Json | undefined =>
    resolveIn(this.#level, this.#state(), source);

  readonly resolve = (reference: string): Json => this.resolveSource(reference) ?? null;

  readonly runChain = (chain: Chain, options: NestedRunOptions): Promise<NestedRun> =>
    this.#task.track(this.#runNested(chain, options));

  async #runNested(
    chain: Chain,
    { writes, inheritTools, timeout, agent }: NestedRunOptions,
  ): Promise<NestedRun> {
    const { run, tools } = this.#level;
    const scope = this.execution;
    const nested = new Task(this.signal);
    const { signal } = nested;
    const callOff = after(
      timeout ?? Infinity,
      () => nested.abort(new TimedOut('The nested chain', timeout ?? undefined)),
      run.control.clock,
    );
    const state = await run
      .runLevel({
        chain,
        scope,
        agent,
        signal,
        memory: [...this.memory.asChanges(), ...writes],
        tools: {
          registered: inheritTools && tools.registered,
          discovered: new Map(inheritTools ? tools.discovered : []),
        },
        events: new Map(),
        retry: this.#retry,
      })
      .finally(callOff);
    await nested.close();
    signal.throwIfAborted();

    const ran = run.journal.view.chains.get(scope);
    const result = carlResult(run.journal.view, scope);
    return {
      success: ran !== undefined && hasSucceeded(ran),
      stop: ran?.stop,
      firstError: ran && firstError(ran),
      history: state.history(),
      memory: state.memory,
      rowCount: Array.isArray(result.step_results) ? result.step_results.length : 0,
      result,
    };
  }
}
