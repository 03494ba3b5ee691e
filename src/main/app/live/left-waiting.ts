// The runs that the app takes up again when it starts: those that were only waiting when it closed or was killed.
import { z } from 'zod';
import type { Library } from '../../library/library.ts';
import { defineSetting, readSetting, updateSetting } from '../../library/settings.ts';

const waitingRuns = defineSetting('waiting-runs', z.array(z.string()), []);

export const runsLeftWaiting = (library: Library): string[] => readSetting(library, waitingRuns);

export function markWaiting(library: Library, id: string, isWaiting: boolean): void {
  if (runsLeftWaiting(library).includes(id) === isWaiting) return;
  updateSetting(library, waitingRuns, (ids) => (isWaiting ? [...ids, id] : ids.filter((one) => one !== id)));
}
