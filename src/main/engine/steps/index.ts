import type { StepType } from '../step-type.ts';
import { agentHandoffStep } from './agent-handoff.ts';
import { agentSkillStep } from './agent-skill.ts';
import { conditionalStep } from './conditional.ts';
import { debateStep } from './debate.ts';
import { evaluationStep } from './evaluation.ts';
import { humanInputStep } from './human-input.ts';
import { llmStep } from './llm.ts';
import { mcpResourceStep } from './mcp-resource.ts';
import { mcpStep } from './mcp.ts';
import { memoryStep } from './memory.ts';
import { parallelSamplingStep } from './parallel-sampling.ts';
import { structuredOutputStep } from './structured-output.ts';
import { supervisorStep } from './supervisor.ts';
import { toolDiscoveryStep } from './tool-discovery.ts';
import { toolStep } from './tool.ts';
import { transformStep } from './transform.ts';

export const stepTypes: readonly StepType[] = [
  llmStep,
  toolStep,
  memoryStep,
  transformStep,
  conditionalStep,
  structuredOutputStep,
  mcpStep,
  mcpResourceStep,
  agentSkillStep,
  agentHandoffStep,
  supervisorStep,
  debateStep,
  parallelSamplingStep,
  humanInputStep,
  toolDiscoveryStep,
  evaluationStep,
];
