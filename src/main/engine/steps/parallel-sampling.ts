import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const parallelSamplingStep: StepType = {
  name: 'parallel_sampling',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The parallel_sampling step type is not built yet.')),
};
