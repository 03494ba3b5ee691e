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
import { useTranslation } from 'react-i18next';

const icons = {
  llm: Sparkles,
  structured_output: Braces,
  evaluation: ClipboardCheck,
  tool: Wrench,
  memory: Database,
  transform: Shuffle,
  conditional: GitFork,
  human_input: UserRound,
  debate: MessagesSquare,
  parallel_sampling: Dices,
  agent_handoff: Forward,
  supervisor: Network,
  agent_skill: Puzzle,
  mcp: Plug,
  mcp_resource: FileSearch,
  tool_discovery: PackageSearch,
  command: Terminal,
  shell_session: SquareTerminal,
  command_plan: ListChecks,
  agent: Bot,
  wait: Hourglass,
  code: Code,
  map: Repeat,
  claude_code: SquareCode,
  codex: SquareCode,
  selection: ListFilter,
  planner: ListOrdered,
  decision: Scale,
  terminate: CircleStop,
};

const isKnown = (type: string): type is keyof typeof icons => Object.hasOwn(icons, type);

export const stepTypeIcon = (type: string): LucideIcon => (isKnown(type) ? icons[type] : CircleHelp);

export function StepTypeIcon({ type }: { type: string }): ReactNode {
  const Icon = isKnown(type) ? icons[type] : CircleHelp;
  return <Icon />;
}

/** Gives the name of a step type, and one line on what it does. */
export function useStepTypes(): (type: string) => { name: string; description: string } {
  const { t } = useTranslation('steps');
  return (type) =>
    isKnown(type)
      ? { name: t(`types.${type}.name`), description: t(`types.${type}.description`) }
      : { name: type, description: t('unknownType') };
}
