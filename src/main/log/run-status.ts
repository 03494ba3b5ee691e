/** `waiting` means that a question is open, the run is paused, or only waits are running. */
export const runStatuses = ['running', 'waiting', 'succeeded', 'failed', 'cancelled', 'interrupted'] as const;
export type RunStatus = (typeof runStatuses)[number];

export const isLive = (status: RunStatus): boolean => status === 'running' || status === 'waiting';
