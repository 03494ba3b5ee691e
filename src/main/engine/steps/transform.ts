import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const transformStep: StepType = {
  name: 'transform',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The transform step type is not built yet.')),
};
