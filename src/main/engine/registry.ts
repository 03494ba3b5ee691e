import { allSteps, nestedChains, type Chain, type Step } from '../chain/chain.ts';
import { listFaults, placedFault } from '../chain/faults.ts';
import { keysWithRole } from '../chain/fields.ts';
import type { Json } from '../chain/json.ts';
import { readChain, type ChainReading } from '../chain/read-chain.ts';
import { parseReference } from '../chain/reference.ts';
import { roleWith, type StepRole, type StepTraits } from '../chain/step-traits.ts';
import { RepriseError } from '../messages/errors/index.ts';
import { namesOf, type ShownFile } from './run-inputs.ts';
import type { Needs, StepType } from './step-type.ts';
import { stepTypes } from './steps/index.ts';

const byName = new Map<string, StepType>(Object.entries(stepTypes));

/** The keys that have this role in any type. */
export const stepKeysWithRole = (role: 'prose' | 'tool-name'): string[] => [
  ...new Set(byName.values().flatMap(({ schema }) => keysWithRole(schema, role))),
];

/** Undefined for a type that Reprise keeps and shows, but cannot run. */
export function findStepType(name: string): StepType | undefined {
  return byName.get(name);
}

/** The chain, or every fault in it. */
export function validateChain(document: Json): ChainReading {
  return readChain(document, (name, formatVersion) => {
    const type = byName.get(name);
    if (!type) return undefined;
    const schema = type.schemaFor?.(formatVersion) ?? type.schema;
    return { schema, nests: type.traits.nests, faultsAmong: type.faultsAmong?.bind(type) };
  });
}

export function parseChain(document: Json): Chain {
  const { chain, faults } = validateChain(document);
  if (!chain) throw new RepriseError('chain-invalid', { faults: listFaults(faults.map(placedFault)) });
  return chain;
}

export const traitsOf = ({ step_type }: Step): StepTraits | undefined => byName.get(step_type)?.traits;

export const roleOf = (step: Step): StepRole | undefined => roleWith(traitsOf(step), step.json.step_config);

const knownNeeds = new WeakMap<Step, Needs>();

export function needsOf(step: Step, chain: Chain): Needs {
  const needs = knownNeeds.get(step) ?? byName.get(step.step_type)?.needs(step, chain) ?? {};
  knownNeeds.set(step, needs);
  return needs;
}

/** Whether the step, or one nested in it, calls that tool. */
export function callsTool(step: Step, chain: Chain, name: string): boolean {
  const { tools = [], withholdsTools } = needsOf(step, chain);
  return (
    tools.some((tool) => tool.name === name) ||
    (!withholdsTools &&
      nestedChains(step).some((nested) => nested.steps.some((inner) => callsTool(inner, nested, name))))
  );
}

/** The references of a step's own type, and those of its loop and its cache. */
export function referencesOf(step: Step, chain: Chain): NonNullable<Needs['references']> {
  const condition = step.loop_back_to === null ? '' : step.loop_config.condition_key;
  return [
    ...(needsOf(step, chain).references ?? []),
    ...(condition ? [{ key: 'loop_config.condition_key', source: condition }] : []),
    ...(step.cache?.key ? [{ key: 'cache.key', source: step.cache.key }] : []),
  ];
}

/** The files that no step, at any depth, names as `$memory.input.<name>`. */
export function filesShownToModels(chain: Chain, files: readonly ShownFile[]): ShownFile[] {
  if (files.length === 0) return [];
  const named = new Set<string>();
  for (const [step, owner] of allSteps(chain, { withTools: false })) {
    for (const { source } of referencesOf(step, owner)) {
      const reference = parseReference(source);
      if (reference.kind === 'memory' && reference.namespace === 'input')
        named.add(reference.key.normalize());
    }
  }
  return files.filter((file) => !namesOf(file).some((name) => named.has(name.normalize())));
}
