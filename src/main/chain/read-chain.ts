import type { z } from 'zod';
import { message } from '../messages/index.ts';
import type { Message } from '../messages/wording.ts';
import {
  chainSchema,
  commonStepSchema,
  defaultStepType,
  maxNesting,
  maxSteps,
  type Chain,
  type Step,
} from './chain.ts';
import { parseOrReport, topSite, type Fault, type FaultSite } from './faults.ts';
import { integer } from './fields.ts';
import { findCycle, type GraphNode } from './graph.ts';
import { isJsonObject, type Json, type JsonObject } from './json.ts';
import { chainsInside, nestingKinds, type NestingKey } from './nesting.ts';
import { withProperSpellings } from './spellings.ts';

/** How to read a step type's own keys. The engine supplies it, so that this folder knows no step type. */
export type OwnSchemas = (stepType: string, formatVersion: number) => OwnRules | undefined;

interface OwnRules {
  schema: z.ZodType;
  nests?: NestingKey;
  faultsAmong?: (step: Step, chain: Chain) => Omit<Fault, 'site'>[];
}

export type ChainReading = { chain: Chain; faults: [] } | { chain: undefined; faults: Fault[] };

interface Reader {
  ownSchemas: OwnSchemas;
  faults: Fault[];
  depth: number;
}

const wholeNumber = integer();
const asInteger = (value: unknown): number | undefined => wholeNumber.safeParse(value).data;

/** Reads on past a fault, so that the user learns of all of them at once. */
export function readChain(document: Json, ownSchemas: OwnSchemas): ChainReading {
  const faults: Fault[] = [];
  const chain = readLevel(document, topSite, { ownSchemas, faults, depth: 0 });
  return chain && faults.length === 0 ? { chain, faults: [] } : { chain: undefined, faults };
}

function report({ faults }: Reader, site: FaultSite, key: string, problem: Message): undefined {
  faults.push({ site, key, problem });
}

function readLevel(document: Json, site: FaultSite, reader: Reader): Chain | undefined {
  if (!isJsonObject(document)) return report(reader, site, '', message('fault-not-chain'));
  if (reader.depth > maxNesting)
    return report(reader, site, '', message('fault-too-deep', { limit: maxNesting }));

  const faultsBefore = reader.faults.length;
  const head = parseOrReport(chainSchema, document, site, reader.faults);
  const listed = document.steps;
  if (!Array.isArray(listed) || listed.length === 0)
    return report(reader, site, 'steps', message('fault-no-steps'));
  if (listed.length > maxSteps)
    return report(
      reader,
      site,
      'steps',
      message('fault-too-many-steps', { count: listed.length, limit: maxSteps }),
    );

  const groupSettings = readGroups(head?.step_groups ?? [], site, reader);
  const nodes: GraphNode[] = [];
  const steps: Step[] = [];
  for (const [position, written] of listed.entries()) {
    if (!isJsonObject(written)) {
      report(reader, site, `steps.${position}`, message('fault-not-object'));
      continue;
    }
    const spelled = withProperSpellings(written, position);
    const number = asInteger(spelled.json.number);
    const json = withGroupSettings(
      spelled.json,
      number === undefined ? undefined : groupSettings.get(number),
    );
    const stepSite = [...site, number === undefined ? { key: `steps.${position}` } : { step: number }];
    const step = readStep({ ...spelled, json, position }, head?.format_version ?? 0, stepSite, reader);
    if (step) steps.push(step);
    if (number !== undefined) nodes.push(step ?? { number, dependencies: legibleNumbers(json.dependencies) });
  }

  checkGraph(nodes, [...groupSettings.keys()], site, reader);
  const chain = head && { ...head, document, steps, tools: readChainTools(head.chain_tools, site, reader) };
  if (chain && reader.faults.length === faultsBefore) checkAmongSteps(chain, site, reader);
  return chain;
}

function readChainTools(listed: Chain['chain_tools'], site: FaultSite, outer: Reader): Chain['tools'] {
  const reader = { ...outer, depth: outer.depth + 1 };
  return listed.flatMap((terms, index) => {
    const within = [...site, { key: `chain_tools.${index}.chain_snapshot` }];
    const chain = terms.chain_snapshot && readLevel(terms.chain_snapshot, within, reader);
    return chain ? { ...terms, chain } : [];
  });
}

function checkAmongSteps(chain: Chain, site: FaultSite, reader: Reader): void {
  const { steps, format_version: format } = chain;
  for (const step of steps) {
    const faults = reader.ownSchemas(step.step_type, format)?.faultsAmong?.(step, chain) ?? [];
    for (const { key, problem } of faults) report(reader, [...site, { step: step.number }], key, problem);
  }
}

function legibleNumbers(list: Json | undefined): number[] {
  return Array.isArray(list) ? list.map(asInteger).filter((number) => number !== undefined) : [];
}

function readGroups(groups: Chain['step_groups'], site: FaultSite, reader: Reader): Map<number, JsonObject> {
  const settings = new Map<number, JsonObject>();
  for (const group of groups) {
    for (const number of new Set(group.steps)) {
      if (settings.has(number))
        report(reader, site, 'step_groups', message('fault-two-groups', { step: number }));
      settings.set(number, group.llm_config);
    }
  }
  return settings;
}

function withGroupSettings(step: JsonObject, group: JsonObject | undefined): JsonObject {
  const written = step.llm_config ?? {};
  if (!group || !isJsonObject(written)) return step;
  const set = Object.entries(written).filter(([, value]) => value !== null);
  return { ...step, llm_config: { ...group, ...Object.fromEntries(set) } };
}

function readStep(
  source: Pick<Step, 'json' | 'looseSpellings' | 'position'>,
  format: number,
  site: FaultSite,
  reader: Reader,
): Step | undefined {
  const { json } = source;
  const common = parseOrReport(commonStepSchema, json, site, reader.faults);
  const type = typeof json.step_type === 'string' ? json.step_type : defaultStepType;
  const { schema, nests } = reader.ownSchemas(type, format) ?? {};
  const own = schema && parseOrReport(schema, json, site, reader.faults);
  const nested = nests ? readNestedChains(json, nests, site, reader) : [];
  const inner = nests && readInnerStep(json, nests, format, site, reader);
  return common && Object.assign(common, source, { own, nested, inner });
}

function readNestedChains(step: JsonObject, key: NestingKey, site: FaultSite, outer: Reader): Step['nested'] {
  const reader = { ...outer, depth: outer.depth + 1 };
  if (nestingKinds[key] === 'named-chains' && !isJsonObject(step[key] ?? {}))
    report(reader, site, key, message('fault-not-agents'));
  return chainsInside(step, [key]).flatMap(({ name, value }) => {
    const chain = readLevel(value, [...site, name === undefined ? { key } : { agent: name }], reader);
    return chain ? { name, chain } : [];
  });
}

function readInnerStep(
  step: JsonObject,
  key: NestingKey,
  format: number,
  site: FaultSite,
  reader: Reader,
): Step | undefined {
  const written = step[key] ?? null;
  if (nestingKinds[key] !== 'step' || written === null) return undefined;
  const spelled = isJsonObject(written) ? withProperSpellings(written, 0) : undefined;
  if (!spelled || (spelled.json.step_type ?? defaultStepType) !== defaultStepType)
    return report(reader, site, key, message('fault-not-llm'));
  return readStep({ ...spelled, position: 0 }, format, [...site, { key }], reader);
}

function checkGraph(
  nodes: readonly GraphNode[],
  grouped: readonly number[],
  site: FaultSite,
  reader: Reader,
): void {
  const numbers = new Set<number>();
  for (const { number } of nodes) {
    if (numbers.has(number))
      report(reader, [...site, { step: number }], 'number', message('fault-number-taken'));
    numbers.add(number);
  }
  const isUnknown = (number: number): boolean => !numbers.has(number);
  for (const { number, dependencies } of nodes) {
    for (const unknown of dependencies.filter(isUnknown)) {
      report(
        reader,
        [...site, { step: number }],
        'dependencies',
        message('fault-no-such-step', { step: unknown }),
      );
    }
  }
  for (const unknown of grouped.filter(isUnknown))
    report(reader, site, 'step_groups', message('fault-no-such-step', { step: unknown }));

  const cycle = findCycle(nodes);
  const [first] = cycle;
  if (first !== undefined)
    report(
      reader,
      [...site, { step: first }],
      'dependencies',
      message('fault-cycle', { steps: [...cycle, first].join(' → ') }),
    );
}
