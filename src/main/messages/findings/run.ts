import type { FindingWording } from '../finding-wording.ts';

export const runFindings = {} as const satisfies Record<string, FindingWording>;
