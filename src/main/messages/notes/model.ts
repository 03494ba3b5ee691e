import type { Wording } from '../wording.ts';

export const modelNotes = {} as const satisfies Record<string, Wording>;
