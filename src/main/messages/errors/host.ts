import type { Wording } from '../wording.ts';

export const hostErrors = {} as const satisfies Record<string, Wording>;
