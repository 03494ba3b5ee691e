import type { RunEvent } from '../../log/events.ts';
import type { DecisionPort } from './decisions.ts';
import type { McpPort } from './mcp.ts';
import type { ModelPort } from './model.ts';
import type { PassagePort } from './passages.ts';
import type { PatternPort } from './patterns.ts';
import type { PersonPort } from './person.ts';
import type { ProgramPort } from './programs.ts';
import type { SkillPort } from './skills.ts';
import type { ToolPort } from './tools.ts';

export interface LogPort {
  /** Takes every event, deltas too, in order. Nothing in it changes afterwards. */
  append(event: RunEvent): void;
  /**
   * Makes everything appended so far durable, or gives a promise if that has to wait. Called before and after each
   * outside effect; a failure stops the run.
   */
  commit(): Promise<void> | void;
}

/** All that the engine can reach. */
export interface Ports {
  model: ModelPort;
  tools: ToolPort;
  mcp: McpPort;
  decisions: DecisionPort;
  skills: SkillPort;
  programs: ProgramPort;
  person: PersonPort;
  patterns: PatternPort;
  passages: PassagePort;
  log: LogPort;
}
