import type { Wording } from '../wording.ts';

export const outsideNotes = {} as const satisfies Record<string, Wording>;
