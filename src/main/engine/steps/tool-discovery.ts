import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const toolDiscoveryStep: StepType = {
  name: 'tool_discovery',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The tool_discovery step type is not built yet.')),
};
