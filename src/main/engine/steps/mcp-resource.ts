import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const mcpResourceStep: StepType = {
  name: 'mcp_resource',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The mcp_resource step type is not built yet.')),
};
