import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const conditionalStep: StepType = {
  name: 'conditional',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The conditional step type is not built yet.')),
};
