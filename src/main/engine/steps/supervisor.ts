import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const supervisorStep: StepType = {
  name: 'supervisor',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The supervisor step type is not built yet.')),
};
