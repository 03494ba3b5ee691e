import type { Wording } from '../wording.ts';

export const draftErrors = {} as const satisfies Record<string, Wording>;
