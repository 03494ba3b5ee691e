import type { Wording } from '../wording.ts';

export const exchangeNotes = {} as const satisfies Record<string, Wording>;
