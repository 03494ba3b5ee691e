// All that preflight can say of a chain without reading a file, starting a program or asking a model.
import type { Chain } from '../../chain/chain.ts';
import { namedInputsOf } from '../../chain/named-inputs.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { whyWaves } from '../eager.ts';
import { infoOfChainTool, type ToolInfo } from '../ports/tools.ts';
import { inputValue } from '../references.ts';
import { callsTool, findStepType } from '../registry.ts';
import { startingMemory, type RunInputs } from '../run-inputs.ts';
import type { CheckContext } from '../step-type.ts';
import { ancestryOf } from './ancestry.ts';
import { checkChoices } from './branches.ts';
import { checkCommonFields, checkVisibleFiles } from './common-fields.ts';
import { addressKey, type CheckedLevel, type PlacedFinding, type CheckSurroundings } from './level.ts';
import { canSee, writersOf } from './memory.ts';
import { answeringPlaces, outlineOf, type StepPosition } from './outline.ts';
import { readersOf } from './readers.ts';
import { checkReferences, shapeBehind, stepBehind } from './references.ts';
import { requirementsOf, type RequirementPresence, type Requirements } from './requirements.ts';
import { checkChainTool, checkTools, otherToolsAt } from './tools.ts';
import { checkStepKeys } from './unread-keys.ts';
import { checkRunOptions, checkWholeChain } from './whole-chain.ts';

export type { Requirements };

export interface ChainFacts extends RequirementPresence {
  inputs: RunInputs;
  /** The tool that a call of that name would reach, which may be one that the name is mapped to. */
  findTool: (name: string) => ToolInfo | undefined;
  person: CheckContext['person'];
  /** The events that a resumed run has been sent, and whether the run will wait to be sent others. */
  outsideEvents?: { received: readonly string[]; awaited: boolean };
  /** Files that belong to the run but could not be read. Their own findings say so, and none here repeats it. */
  unreadFiles?: readonly string[];
  /** A file of tools was not loaded, so a tool that is not found may yet exist. */
  toolsIncomplete?: boolean;
}

/** What lasts through the walk over all the levels. `answers` goes down with each question on the way. */
interface Walk {
  inputs: RunInputs;
  reachable: boolean;
  answers: number;
}

function topSurroundings(chain: Chain, facts: ChainFacts): CheckSurroundings {
  const { inputs, findTool, unreadFiles = [] } = facts;
  const { received = [], awaited = false } = facts.outsideEvents ?? {};
  const unread = unreadFiles.map((key) => ({ namespace: 'input', key }));
  const known = new Set([...startingMemory(inputs).asChanges(), ...unread].map(addressKey));
  return {
    input: inputValue(inputs.input),
    named: { values: inputs.runtimeInput, declared: namedInputsOf(chain.document) },
    events: new Set([...Object.keys(inputs.events ?? {}), ...received]),
    canReceive: (name) => awaited || received.includes(name),
    eager: Boolean(inputs.eager) && !whyWaves(chain),
    hasInMemory: (address) => known.has(addressKey(address)),
    findTool,
    otherTools: facts.toolsIncomplete ? 'possible' : 'none',
  };
}

function nestedSurroundings(place: StepPosition, level: CheckedLevel): CheckSurroundings {
  const { nestedWrites = [], withholdsTools } = place.needs;
  const given = new Set(nestedWrites.map(addressKey));
  return {
    input: level.input,
    named: level.named,
    events: new Set(),
    canReceive: level.canReceive,
    eager: false,
    hasInMemory: (address) => given.has(addressKey(address)) || canSee(address, place, level),
    findTool: withholdsTools ? () => undefined : level.findTool,
    otherTools: withholdsTools ? 'withheld' : otherToolsAt(place, level),
  };
}

function levelOf(chain: Chain, surroundings: CheckSurroundings): CheckedLevel {
  const outline = outlineOf(chain, surroundings.events);
  const usesTool = ({ needs, step }: StepPosition): boolean =>
    Boolean(needs.tools?.length) || step.metrics.some(({ type }) => type === 'tool');
  const hasToolChecker = chain.replan_policy?.checkers.some(({ type }) => type === 'registered');
  const highest = chain.steps.reduce((most, { number }) => Math.max(most, number), -Infinity);
  const mostAdded = outline.places.reduce((all, { needs }) => all + (needs.addsSteps ?? 0), 0);
  return {
    ...surroundings,
    findTool: (name) => {
      const own = chain.tools.find((tool) => tool.name === name);
      return own ? infoOfChainTool(own) : surroundings.findTool(name);
    },
    chain,
    outline,
    addedNumbers: [highest, highest + mostAdded],
    isAncestor: ancestryOf(outline),
    writers: writersOf(chain, outline),
    discoveryWave: outline.places.find(({ needs }) => needs.modules?.length)?.wave ?? Infinity,
    toolWave: hasToolChecker ? 0 : (outline.places.find(usesTool)?.wave ?? Infinity),
    awaited: new Set(outline.places.flatMap(({ needs }) => needs.awaits ?? [])),
  };
}

/** Moves a finding of a nested chain up to the step that runs it. */
function nestedUnder(found: Finding, { step }: StepPosition, agent: string | undefined): Finding {
  const way = [step.number, agent, found.path ?? found.step].filter((part) => part !== undefined);
  return { ...found, step: step.number, ...(way.length > 1 && { path: way.join(' › ') }) };
}

async function checkNested(place: StepPosition, level: CheckedLevel, walk: Walk): Promise<Finding[]> {
  const findings: Finding[][] = [];
  const answersBefore = walk.answers;
  for (const { name: agent, chain } of place.step.nested) {
    // Only one agent runs, so each starts with the same answers left.
    const own = { ...walk, answers: answersBefore };
    const found = await checkLevel(levelOf(chain, nestedSurroundings(place, level)), own);
    findings.push(found.map((each) => nestedUnder(each, place, agent)));
    walk.answers = Math.min(walk.answers, own.answers);
  }
  return findings.flat();
}

/** Each is checked once, under the first step that calls it. One that no step calls cannot run. */
async function checkToolChains(level: CheckedLevel, walk: Walk): Promise<Finding[]> {
  const findings: Finding[][] = [];
  for (const tool of level.chain.tools) {
    const caller = level.outline.places.find(({ step }) => callsTool(step, level.chain, tool.name));
    if (!caller) continue;
    const inner = levelOf(tool.chain, {
      ...nestedSurroundings(caller, level),
      input: undefined,
      named: { values: undefined, declared: [] },
      hasInMemory: () => false,
    });
    const found = [...(await checkChainTool(tool)), ...(await checkLevel(inner, walk))];
    findings.push(found.map((each) => nestedUnder(each, caller, tool.name)));
  }
  return findings.flat();
}

async function checkStep(
  place: StepPosition,
  level: CheckedLevel,
  context: CheckContext,
): Promise<Finding[]> {
  const { step } = place;
  const type = findStepType(step.step_type);
  const own = (await type?.check?.(step, context)) ?? [];
  return [
    ...(type ? [] : [finding('step-type-unsupported', { type: step.step_type })]),
    ...own,
    ...checkStepKeys(step, level.chain, own),
    ...checkTools(place, level),
    ...checkReferences(place, level),
    ...checkChoices(place, level),
    ...checkCommonFields(place, level),
    ...checkVisibleFiles(step, context.inputs),
  ];
}

/** Those of the chain as a whole come first, then each step's in the order in which the steps run. */
async function checkLevel(
  level: CheckedLevel,
  walk: Walk,
  more: Iterable<PlacedFinding> = [],
): Promise<Finding[]> {
  const { chain, outline, findTool } = level;
  const answering = answeringPlaces(outline);
  const isRead = readersOf(chain);
  const general = Map.groupBy([...more, ...checkWholeChain(level, answering)], ([, place]) => place);
  const generalAt = (place?: StepPosition): Finding[] => general.get(place)?.map(([found]) => found) ?? [];

  const findings = [generalAt()];
  for (const place of outline.places) {
    const own = await checkStep(place, level, {
      chain,
      inputs: walk.inputs,
      person: { answers: walk.answers, reachable: walk.reachable },
      givesAnswer: answering.has(place),
      findTool,
      isRead,
      canBeEmitted: (name) =>
        level.events.has(name) ||
        level.canReceive(name) ||
        level.toolWave <= (place.delayed ? outline.places.length : place.wave),
      stepBehind: (source) => stepBehind(source, place, level),
      shapeBehind: (source) => shapeBehind(source, level),
    });
    if (place.needs.question) walk.answers = Math.max(0, walk.answers - 1);
    findings.push([...own, ...generalAt(place)].map((found) => ({ ...found, step: place.step.number })));
    findings.push(await checkNested(place, level, walk));
  }
  findings.push(await checkToolChains(level, walk));
  return findings.flat();
}

export async function checkChain(
  chain: Chain,
  facts: ChainFacts,
): Promise<{ findings: Finding[]; requirements: Requirements }> {
  const { inputs, person, unreadFiles = [] } = facts;
  const level = levelOf(chain, topSurroundings(chain, facts));
  const ofRun = checkRunOptions(level, inputs, inputs.files.length + unreadFiles.length > 0);
  return {
    findings: await checkLevel(level, { inputs, ...person }, ofRun),
    requirements: requirementsOf(chain, facts),
  };
}
