import type { Wording } from '../wording.ts';

export const documentNotes = {} as const satisfies Record<string, Wording>;
