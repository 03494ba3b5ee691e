import type { Wording } from '../wording.ts';

export const runErrors = {} as const satisfies Record<string, Wording>;
