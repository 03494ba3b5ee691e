import pLimit from 'p-limit';
import type { Chain } from '../../chain/chain.ts';
import type { JsonObject } from '../../chain/json.ts';
import { topScope, type EndStatus, type RunEvent } from '../../log/events.ts';
import { hasSucceeded } from '../../log/rows.ts';
import type { RunState } from '../../log/run-state.ts';
import type { ChainView, RunView } from '../../log/run-view.ts';
import { causeOf, RepriseError } from '../../messages/errors/index.ts';
import { message, worded } from '../../messages/index.ts';
import { note } from '../../messages/notes/index.ts';
import { whyWaves } from '../eager.ts';
import { repeatsTask } from '../estimate/requests.ts';
import type { Ports } from '../ports/index.ts';
import { partsInFlight } from '../ports/model.ts';
import { createPartCutter } from '../reading/index.ts';
import { inputValue } from '../references.ts';
import { filesShownToModels, findStepType } from '../registry.ts';
import { failsFast, startingMemory, withChosenPages, type RunInputs } from '../run-inputs.ts';
import { createRunControl, type RunControl } from './control.ts';
import { runEagerly } from './eagerly.ts';
import { createJournal } from './journal.ts';
import type { ChainLevel, ChainLevelStart, RunInProgress } from './level.ts';
import { PrefixGate } from './prefix-gate.ts';
import { planReuse, type ReuseRequest } from './reuse.ts';
import { allTools, withOwnChains } from './tools-of-level.ts';
import { Waits, type WaitOptions } from './waits.ts';
import { runInWaves } from './waves.ts';

export { createRunControl, type RunControl };

export interface EngineRequest extends WaitOptions {
  chain: Chain;
  inputs: RunInputs;
  ports: Ports;
  control?: RunControl;
  /** To resume a run: its events so far. */
  earlier?: readonly RunEvent[];
  reuse?: ReuseRequest;
  /** By default the types that Reprise has. */
  findType?: RunInProgress['findType'];
}

/** Runs a chain to its end. A failed or cancelled run is a result too: this rejects only if the log cannot be written. */
export async function runChain({
  chain,
  inputs,
  ports,
  control = createRunControl(),
  earlier = [],
  reuse,
  findType = findStepType,
  awaitsEvents,
  onWaiting,
}: EngineRequest): Promise<RunView> {
  const logFailures: unknown[] = [];
  const log: Ports['log'] = {
    commit: () => ports.log.commit(),
    append(event) {
      ports.log.append(event);
      waits.noticeChange();
    },
  };
  const journal = createJournal(log, earlier, (error) => {
    if (logFailures.push(error) === 1)
      control.stop({ reason: 'error', ...worded(message('stop-not-saved', causeOf(error))) });
  });
  const waits = new Waits(journal, control, { awaitsEvents, onWaiting });
  let parsedInput: ReturnType<typeof inputValue> | undefined;
  const run: RunInProgress = {
    inputs,
    inputValue: () => (parsedInput ??= inputValue(inputs.input)),
    files: withChosenPages(inputs),
    partsOf: createPartCutter(inputs, chain),
    inTurn: ports.model.inTurn ?? pLimit(partsInFlight),
    gate: new PrefixGate(),
    repeatsTask: repeatsTask(chain),
    ports,
    control,
    journal,
    waits,
    findType,
    reuse: reuse && planReuse(reuse, chain),
    runLevel: (start) => runLevel(run, start),
  };

  journal.emit({ type: 'run-started' });
  control.onPauseChange = (paused) => journal.emit({ type: paused ? 'run-paused' : 'run-continued' });
  if (control.paused) control.onPauseChange(true);
  control.onEvent((event) => waits.receive(event));
  await run.runLevel({
    chain,
    scope: topScope,
    signal: control.signal,
    memory: startingMemory(inputs).asChanges(),
    shownFiles: filesShownToModels(chain, run.files),
    tools: allTools(run.files),
    events: new Map(Object.entries(inputs.events ?? {})),
  });
  control.onPauseChange = () => {};
  control.onEvent(() => {
    throw new RepriseError('run-has-ended');
  });
  journal.emit({ type: 'run-finished', status: endStatus(journal.view.chains.get(topScope)) });
  journal.commit();
  await journal.delayed;
  if (logFailures.length > 0) throw logFailures[0];
  return journal.view;
}

function endStatus(top: ChainView | undefined): EndStatus {
  if (top?.stop?.reason === 'cancelled') return 'cancelled';
  return top && hasSucceeded(top) ? 'succeeded' : 'failed';
}

function metadataOf({ steps, metadata, trace_name, session_id, replan_policy }: Chain): JsonObject {
  return {
    chain_steps: steps.length,
    chain_metadata: { ...metadata, ...(trace_name && { trace_name }), ...(session_id && { session_id }) },
    replan_policy_enabled: replan_policy?.enabled ?? false,
  };
}

function runsEagerly({ run, chain, scope }: ChainLevel): boolean {
  if (!run.inputs.eager || scope !== topScope || run.reuse?.only) return false;
  const obstacle = whyWaves(chain);
  if (obstacle) run.journal.note(note('eager-in-waves', { cause: obstacle.cause }));
  return !obstacle;
}

function withTask(outer: RunInProgress, task: string): RunInProgress {
  const value = inputValue(task);
  const run: RunInProgress = {
    ...outer,
    inputs: { ...outer.inputs, input: task, runtimeInput: undefined },
    inputValue: () => value,
    runLevel: (start) => runLevel(run, start),
  };
  return run;
}

async function runLevel(outer: RunInProgress, start: ChainLevelStart): Promise<RunState> {
  const { chain, scope, agent, retry, task } = start;
  const run = task === undefined ? outer : withTask(outer, task);
  const facts = {
    metadata: metadataOf(chain),
    failFast: failsFast(chain, run.inputs),
    historyLimits: run.inputs.historyLimits,
  };
  const level: ChainLevel = {
    ...start,
    ...facts,
    run,
    tools: withOwnChains(start.tools, chain),
    heard: new Map(),
    conversation: [],
    cache: new Map(),
    passes: new Map(),
  };
  // A chain that kept going has built on its failures, so it cannot be taken up again at the step that failed.
  const afresh = retry === 'stale' || (retry === 'failed' && !level.failFast) ? true : undefined;

  run.journal.emit({ type: 'chain-started', scope, agent, ...facts, afresh });
  const { state, ...end } = await (runsEagerly(level) ? runEagerly(level) : runInWaves(level));
  run.journal.emit({ type: 'chain-finished', scope, ...end });
  return state;
}
