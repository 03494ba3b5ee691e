import type { Wording } from '../wording.ts';

export const modelErrors = {} as const satisfies Record<string, Wording>;
