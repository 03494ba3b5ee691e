// What a handoff and a supervisor share: both run a nested chain to its end and hand back its result.
import { z } from 'zod';
import type { Chain, Step } from '../../chain/chain.ts';
import { boolean, code, dictionary, optional, reference, seconds } from '../../chain/fields.ts';
import type { Json, JsonObject } from '../../chain/json.ts';
import { memoryAddress } from '../../chain/reference.ts';
import { lastOutput } from '../../log/answer.ts';
import type { MemoryChange } from '../../log/outcome.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { message, unworded } from '../../messages/index.ts';
import { StepFailure } from '../errors.ts';
import type { NestedRun, StepContext } from '../step-context.ts';
import type { CheckContext, Needs } from '../step-type.ts';
import { outputChanges, outputWrites, type OutputKey } from './output-key.ts';

export const delegationFields = {
  input_mapping: dictionary(reference).default({}),
  output_memory_key: code.default(''),
  propagate_failure: boolean.default(true),
  inherit_tools: boolean.default(true),
  timeout: optional(seconds),
};

type Delegation = z.output<z.ZodObject<typeof delegationFields>> & OutputKey;

interface Assignment {
  chain: Chain;
  agent?: string;
  /** Put in the nested chain's `input` memory, before the mapping. */
  seeds?: Record<string, Json>;
  /** Leads the step's `result_data`. */
  data?: JsonObject;
}

interface Delegated {
  run: NestedRun;
  result: string;
  data: JsonObject;
  changes: MemoryChange[];
}

const nestedAddress = (key: string): { namespace: string; key: string } => memoryAddress(key, 'input');

/** Whether the run broke off, rather than ending in the failure of a step. */
const wasAborted = ({ stop }: NestedRun): boolean =>
  stop !== undefined && stop.reason !== 'fail-fast' && stop.reason !== 'replan';

export async function delegate(
  config: Delegation,
  { chain, agent, seeds = {}, data: leading }: Assignment,
  context: StepContext,
): Promise<Delegated> {
  const mapped = Object.entries(config.input_mapping).map(
    ([key, source]) => [key, context.resolve(source)] as const,
  );
  const run = await context.runChain(chain, {
    writes: [...Object.entries(seeds), ...mapped].map(([key, value]) => ({
      action: 'write',
      ...nestedAddress(key),
      value,
    })),
    inheritTools: config.inherit_tools,
    timeout: config.timeout,
    agent,
  });

  const lastWord = (run.success && lastOutput(run.history)) || (run.history.at(-1) ?? '');
  const result = run.earlyAnswer ?? lastWord;
  const data = {
    ...leading,
    sub_result: run.result,
    sub_chain_success: run.success,
    steps_executed: run.rowCount,
  };
  const aborted = wasAborted(run);
  if (aborted || (!run.success && config.propagate_failure)) {
    const who = agent === undefined ? message('the-nested-chain') : message('the-agent', { name: agent });
    const cause =
      (aborted ? undefined : run.firstError) ??
      (run.stop ? unworded(run.stop) : message('no-step-succeeded'));
    throw new StepFailure(message('delegate-failed', { who, cause }), { result, data });
  }
  return { run, result, data, changes: run.success ? outputChanges(config, result) : [] };
}

export function delegationNeeds(config: Delegation, seeds: readonly string[] = []): Needs {
  return {
    references: Object.entries(config.input_mapping).map(([key, source]) => ({
      key: `step_config.input_mapping.${key}`,
      source,
    })),
    writes: outputWrites(config),
    nestedWrites: [...seeds, ...Object.keys(config.input_mapping)].map(nestedAddress),
    withholdsTools: !config.inherit_tools,
  };
}

/** The history holds only a status line, so a result that nothing reads is paid for and lost. */
export function checkResultIsUsed(step: Step, config: OutputKey, context: CheckContext): Finding[] {
  const reference = `$steps.${step.number}.result`;
  const stored = outputWrites(config).map(({ namespace, key }) => `$memory.${namespace}.${key}`);
  const isUsed =
    context.givesAnswer || [`$steps.${step.number}`, ...stored].some((source) => context.isRead(source));
  return isUsed ? [] : [finding('nested-result-unused', { reference })];
}
