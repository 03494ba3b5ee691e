/** `waiting` is for a person: a question is open, or the run is paused. */
export const runStatuses = ['running', 'waiting', 'succeeded', 'failed', 'cancelled', 'interrupted'] as const;
export type RunStatus = (typeof runStatuses)[number];

export const isLive = (status: RunStatus): boolean => status === 'running' || status === 'waiting';
