import type { FindingWording } from '../finding-wording.ts';

export const outsideFindings = {} as const satisfies Record<string, FindingWording>;
