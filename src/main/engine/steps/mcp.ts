import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const mcpStep: StepType = {
  name: 'mcp',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The mcp step type is not built yet.')),
};
