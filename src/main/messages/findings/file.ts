import type { FindingWording } from '../finding-wording.ts';

export const fileFindings = {} as const satisfies Record<string, FindingWording>;
