import type { TFunction } from 'i18next';
import {
  Bot,
  Braces,
  CircleHelp,
  CircleStop,
  ClipboardCheck,
  Code,
  Database,
  Dices,
  FileSearch,
  Forward,
  GitFork,
  Hourglass,
  ListChecks,
  ListFilter,
  ListOrdered,
  MessagesSquare,
  Network,
  PackageSearch,
  Plug,
  Puzzle,
  Repeat,
  Scale,
  Shuffle,
  Sparkles,
  SquareCode,
  SquareTerminal,
  Terminal,
  UserRound,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { WrittenStep } from '../../main/chain/editing/steps.ts';
import type { StepTypeName } from '../../main/engine/steps/index.ts';
import type { Execution } from '../../main/log/run-view.ts';
import type { Branch } from '../components/graph/layout.ts';
import type { PassProps } from '../screens/run/step/props.ts';
import { AgentResult } from './agent.tsx';
import { SkillResult } from './agent-skill.tsx';
import { ServerResult, ToolResult } from './call-result.tsx';
import { CodeResult, hasRunCode } from './code.tsx';
import { CodingAgentResult } from './coding-agent.tsx';
import { hasExited, PlanResult, ProgramResult } from './command.tsx';
import { conditionalBranches } from './conditional-branches.ts';
import { ConditionalResult } from './conditional.tsx';
import { DataResult } from './data-result.tsx';
import { Debate } from './debate.tsx';
import { decisionCaveat, DecisionResult } from './decision.tsx';
import { evaluationCaveat, EvaluationResult } from './evaluation.tsx';
import { HumanResult } from './human-input.tsx';
import { MapResult } from './map.tsx';
import { MemoryResult } from './memory.tsx';
import { Samples } from './parallel-sampling.tsx';
import { SelectionResult } from './selection.tsx';
import { endingCaveat, TerminateResult } from './terminate.tsx';
import { PlannerResult } from './planner.tsx';
import { DiscoveryResult } from './tool-discovery.tsx';
import { WaitResult } from './wait.tsx';

/** How the window shows a type of step. */
interface StepView {
  icon: LucideIcon;
  /** Without one, the result reads as text. */
  Result?: (props: PassProps) => ReactNode;
  /** `Result` shows the replies while they arrive. */
  showsProgress?: boolean;
  /** Whether `Result` has something to show of a failed pass that gave no text. */
  showsFailure?: (execution: Execution) => boolean;
  /** What the graph draws as its choices. */
  branches?: (step: WrittenStep) => Branch[];
  /** What the reader of the run's answer should know of this pass. */
  caveat?: (execution: Execution, t: TFunction<'runs'>) => string | undefined;
}

/** It does not compile without a line for each type that runs. */
const views = {
  llm: { icon: Sparkles },
  structured_output: { icon: Braces, Result: DataResult },
  evaluation: { icon: ClipboardCheck, Result: EvaluationResult, caveat: evaluationCaveat },
  tool: { icon: Wrench, Result: ToolResult },
  memory: { icon: Database, Result: MemoryResult },
  transform: { icon: Shuffle, Result: DataResult },
  conditional: { icon: GitFork, Result: ConditionalResult, branches: conditionalBranches },
  human_input: { icon: UserRound, Result: HumanResult },
  selection: { icon: ListFilter, Result: SelectionResult },
  wait: { icon: Hourglass, Result: WaitResult },
  terminate: { icon: CircleStop, Result: TerminateResult, caveat: endingCaveat },
  map: { icon: Repeat, Result: MapResult, showsProgress: true },
  debate: { icon: MessagesSquare, Result: Debate, showsProgress: true },
  parallel_sampling: { icon: Dices, Result: Samples },
  agent: { icon: Bot, Result: AgentResult, showsProgress: true },
  planner: { icon: ListOrdered, Result: PlannerResult },
  decision: { icon: Scale, Result: DecisionResult, caveat: decisionCaveat },
  agent_handoff: { icon: Forward },
  supervisor: { icon: Network },
  agent_skill: { icon: Puzzle, Result: SkillResult },
  mcp: { icon: Plug, Result: ServerResult },
  mcp_resource: { icon: FileSearch, Result: ServerResult },
  tool_discovery: { icon: PackageSearch, Result: DiscoveryResult },
  command: { icon: Terminal, Result: ProgramResult, showsFailure: hasExited },
  shell_session: { icon: SquareTerminal, Result: ProgramResult, showsFailure: hasExited },
  command_plan: { icon: ListChecks, Result: PlanResult },
  code: { icon: Code, Result: CodeResult, showsFailure: hasRunCode },
  claude_code: { icon: SquareCode, Result: CodingAgentResult },
  codex: { icon: SquareCode, Result: CodingAgentResult },
} satisfies Record<StepTypeName, StepView>;

export const isKnownType = (type: string): type is keyof typeof views => Object.hasOwn(views, type);

export const stepView = (type: string): StepView => (isKnownType(type) ? views[type] : { icon: CircleHelp });

export const branchesOf = (step: WrittenStep): Branch[] => stepView(step.type).branches?.(step) ?? [];
