import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const toolStep: StepType = {
  name: 'tool',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The tool step type is not built yet.')),
};
