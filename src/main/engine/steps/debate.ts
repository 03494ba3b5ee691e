import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const debateStep: StepType = {
  name: 'debate',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The debate step type is not built yet.')),
};
