import type { FindingWording } from '../finding-wording.ts';

export const modelStepFindings = {} as const satisfies Record<string, FindingWording>;
