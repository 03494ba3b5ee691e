import { z } from 'zod';
import type { StepType } from '../step-type.ts';

export const agentSkillStep: StepType = {
  name: 'agent_skill',
  schema: z.unknown(),
  needs: () => ({}),
  run: () => Promise.reject(new Error('The agent_skill step type is not built yet.')),
};
