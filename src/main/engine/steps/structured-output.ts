import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const structuredOutputStep: StepType = {
  name: 'structured_output',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The structured_output step type is not built yet.')),
};
