import type { Wording } from '../wording.ts';

export const outsideErrors = {} as const satisfies Record<string, Wording>;
