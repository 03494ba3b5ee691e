import type { Wording } from '../wording.ts';

export const exchangeErrors = {} as const satisfies Record<string, Wording>;
