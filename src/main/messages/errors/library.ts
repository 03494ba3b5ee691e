import type { Wording } from '../wording.ts';

export const libraryErrors = {} as const satisfies Record<string, Wording>;
