import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const agentHandoffStep: StepType = {
  name: 'agent_handoff',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The agent_handoff step type is not built yet.')),
};
