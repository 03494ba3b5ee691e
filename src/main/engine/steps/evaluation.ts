import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const evaluationStep: StepType = {
  name: 'evaluation',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The evaluation step type is not built yet.')),
};
