import type { Wording } from '../wording.ts';

export const stepNotes = {} as const satisfies Record<string, Wording>;
