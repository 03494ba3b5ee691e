import { finding, type Finding } from '../../messages/findings/index.ts';
import type { Level, Surroundings } from './level.ts';
import { horizonOf, type Place } from './outline.ts';

export function otherToolsAt(place: Place, level: Level): Surroundings['otherTools'] {
  return level.discoveryWave < horizonOf(place) ? 'possible' : level.otherTools;
}

export const toolStanding = (
  name: string,
  place: Place,
  level: Level,
): 'known' | Surroundings['otherTools'] => (level.findTool(name) ? 'known' : otherToolsAt(place, level));

export function checkTools(place: Place, level: Level): Finding[] {
  return (place.needs.tools ?? []).flatMap(({ name: tool, fallback }) => {
    const standing = toolStanding(tool, place, level);
    if (standing === 'known') return [];
    if (level.chain.chain_tools.some(({ name }) => name === tool)) return finding('tool-is-chain', { tool });
    if (standing === 'possible') return finding('tool-unconfirmed', { tool });
    if (fallback) return finding('fallback-tool-unknown', { tool });
    return finding(standing === 'withheld' ? 'tool-withheld' : 'tool-unknown', { tool });
  });
}
