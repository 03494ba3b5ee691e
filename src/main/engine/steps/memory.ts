import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const memoryStep: StepType = {
  name: 'memory',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The memory step type is not built yet.')),
};
