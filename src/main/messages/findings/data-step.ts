import type { FindingWording } from '../finding-wording.ts';

export const dataStepFindings = {} as const satisfies Record<string, FindingWording>;
