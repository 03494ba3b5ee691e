import type { StepType } from '../step-type.ts';
import { agentStep } from './agent.ts';
import { agentHandoffStep } from './agent-handoff.ts';
import { agentSkillStep } from './agent-skill.ts';
import { claudeCodeStep } from './claude-code.ts';
import { codeStep } from './code.ts';
import { codexStep } from './codex.ts';
import { commandPlanStep } from './command-plan.ts';
import { commandStep } from './command.ts';
import { conditionalStep } from './conditional.ts';
import { debateStep } from './debate.ts';
import { decisionStep } from './decision.ts';
import { evaluationStep } from './evaluation.ts';
import { humanInputStep } from './human-input.ts';
import { llmStep } from './llm.ts';
import { mapStep } from './map.ts';
import { mcpResourceStep } from './mcp-resource.ts';
import { mcpStep } from './mcp.ts';
import { memoryStep } from './memory.ts';
import { parallelSamplingStep } from './parallel-sampling.ts';
import { plannerStep } from './planner.ts';
import { selectionStep } from './selection.ts';
import { shellSessionStep } from './shell-session.ts';
import { structuredOutputStep } from './structured-output.ts';
import { supervisorStep } from './supervisor.ts';
import { terminateStep } from './terminate.ts';
import { toolDiscoveryStep } from './tool-discovery.ts';
import { toolStep } from './tool.ts';
import { transformStep } from './transform.ts';
import { waitStep } from './wait.ts';

/** By their names in a chain file, in the order in which the editor offers them. */
export const stepTypes = {
  llm: llmStep,
  structured_output: structuredOutputStep,
  evaluation: evaluationStep,
  decision: decisionStep,
  conditional: conditionalStep,
  transform: transformStep,
  memory: memoryStep,
  human_input: humanInputStep,
  selection: selectionStep,
  wait: waitStep,
  terminate: terminateStep,
  agent: agentStep,
  planner: plannerStep,
  debate: debateStep,
  parallel_sampling: parallelSamplingStep,
  agent_handoff: agentHandoffStep,
  supervisor: supervisorStep,
  tool: toolStep,
  map: mapStep,
  mcp: mcpStep,
  mcp_resource: mcpResourceStep,
  agent_skill: agentSkillStep,
  tool_discovery: toolDiscoveryStep,
  code: codeStep,
  command: commandStep,
  shell_session: shellSessionStep,
  command_plan: commandPlanStep,
  claude_code: claudeCodeStep,
  codex: codexStep,
} satisfies Record<string, StepType>;

export type StepTypeName = keyof typeof stepTypes;
