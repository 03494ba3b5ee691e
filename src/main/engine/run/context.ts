import type { Step } from '../../chain/chain.ts';
import type { Json } from '../../chain/json.ts';
import { parseReference } from '../../chain/reference.ts';
import type { ExecutionId } from '../../log/events.ts';
import type { RunState } from '../../log/run-state.ts';
import { subjectOf } from '../estimate/requests.ts';
import { visibleTo } from '../reading/files.ts';
import { findReference, resolveReference } from '../references.ts';
import type { StepContext } from '../step-context.ts';
import { createEffects } from './effects.ts';
import { executionOf, type ChainLevel } from './level.ts';
import { createNestedRunner } from './nested.ts';
import { createRecall } from './recall.ts';
import type { StepLifetime } from './step-lifetime.ts';

/** The run as one step sees it. */
export interface StepView {
  state: RunState;
  feedback?: readonly string[];
}

export function resolveIn(
  level: ChainLevel,
  state: RunState,
  source: string,
  read = resolveReference,
): Json | undefined {
  const sources = {
    state,
    events: level.events,
    input: level.run.inputValue,
    named: level.run.inputs.runtimeInput,
  };
  return read(parseReference(source, level.chain.format_version), sources);
}

/** Create it before the step's start is logged, while the log still says how its last try ended. */
export function createStepContext(
  level: ChainLevel,
  step: Step,
  execution: ExecutionId,
  lifetime: StepLifetime,
  { state, feedback = [] }: StepView,
): StepContext {
  const { run } = level;
  const shownFiles = visibleTo(step, level.shownFiles);
  const tools = { ...level.tools, files: visibleTo(step, level.tools.files) };
  const subject = (): string => subjectOf(step, level.chain, run.inputs.language);
  const runNested = createNestedRunner({ run, tools, shownFiles }, execution, state.memory, lifetime.signal);
  const effects = createEffects(level, execution, lifetime, createRecall(run, execution), { subject, tools });
  return {
    execution,
    chain: level.chain,
    inputs: run.inputs,
    files: run.files,
    shownFiles,
    readableFiles: tools.files,
    ports: run.ports,
    conversation: level.conversation,
    feedback,
    signal: lifetime.signal,
    memory: state.memory,
    history: () => state.history(),
    spend: () => executionOf(level, execution).spend,
    resolve: (reference) => resolveIn(level, state, reference) ?? null,
    resolveSource: (source) => resolveIn(level, state, source),
    find: (reference) => resolveIn(level, state, reference, findReference),
    waitFor: (conditions) =>
      effects.perform({ kind: 'wait', name: step.title, request: { conditions } }, (signal) =>
        run.waits.until(conditions, level, executionOf(level, execution), signal),
      ),
    runChain: (chain, options) => lifetime.track(runNested(chain, options)),
    ...effects,
  };
}
