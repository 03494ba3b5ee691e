import { allSteps, type ChainTool } from '../../chain/chain.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { readSchema } from '../json-schema/index.ts';
import { needsOf } from '../registry.ts';
import type { CheckedLevel, CheckSurroundings } from './level.ts';
import { horizonOf, type StepPosition } from './outline.ts';

export function otherToolsAt(place: StepPosition, level: CheckedLevel): CheckSurroundings['otherTools'] {
  return level.discoveryWave < horizonOf(place) ? 'possible' : level.otherTools;
}

export const toolStanding = (
  name: string,
  place: StepPosition,
  level: CheckedLevel,
): 'known' | CheckSurroundings['otherTools'] => (level.findTool(name) ? 'known' : otherToolsAt(place, level));

export function checkTools(place: StepPosition, level: CheckedLevel): Finding[] {
  return (place.needs.tools ?? []).flatMap(({ name: tool, fallback }) => {
    const standing = toolStanding(tool, place, level);
    if (standing === 'known') return [];
    if (level.chain.chain_tools.some(({ name }) => name === tool)) return finding('tool-is-chain', { tool });
    if (standing === 'possible') return finding('tool-unconfirmed', { tool });
    if (fallback) return finding('fallback-tool-unknown', { tool });
    return finding(standing === 'withheld' ? 'tool-withheld' : 'tool-unknown', { tool });
  });
}

export async function checkChainTool({ name: tool, chain, ...terms }: ChainTool): Promise<Finding[]> {
  const steps = [...allSteps(chain)];
  const own = steps.flatMap(([, owner]) => owner.tools.map(({ name }) => name));
  const discovers = steps.some(([step, owner]) => needsOf(step, owner).modules?.length);
  const called = new Set(
    steps.flatMap(([step, owner]) => needsOf(step, owner).tools ?? []).map(({ name }) => name),
  );
  const undeclared = discovers ? [] : [...called.difference(new Set([...own, ...terms.allowed_tools]))];
  const schemas = await Promise.all([terms.input_schema, terms.output_schema].map(readSchema));
  return [
    ...undeclared.map((name) => finding('chain-tool-undeclared', { tool, name })),
    ...schemas.flatMap(({ fault }) => (fault ? finding('chain-tool-schema-invalid', { tool, fault }) : [])),
  ];
}
