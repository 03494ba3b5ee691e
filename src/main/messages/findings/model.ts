import type { FindingWording } from '../finding-wording.ts';

export const modelFindings = {} as const satisfies Record<string, FindingWording>;
