import { finding, type Finding } from '../../messages/findings/index.ts';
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
