import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const humanInputStep: StepType = {
  name: 'human_input',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The human_input step type is not built yet.')),
};
