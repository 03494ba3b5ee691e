import type { FindingWording } from '../finding-wording.ts';

export const referenceFindings = {} as const satisfies Record<string, FindingWording>;
