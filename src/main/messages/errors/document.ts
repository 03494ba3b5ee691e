import type { Wording } from '../wording.ts';

export const documentErrors = {} as const satisfies Record<string, Wording>;
