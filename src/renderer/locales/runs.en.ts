export const runs = {
  title: 'Runs',
  run: 'Run',
  compare: 'Comparison',
  batches: 'Batches',
} as const;
