import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const llmStep: StepType = {
  name: 'llm',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The llm step type is not built yet.')),
};
