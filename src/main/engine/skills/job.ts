import type { Json, JsonObject } from '../../chain/json.ts';
import type { ModelReply } from '../../log/chat.ts';
import type { Skill, SkillPort, SkillUse } from '../ports/skills.ts';
import type { ModelQuestion, StepContext } from '../step-context.ts';
import type { SkillConfig } from './config.ts';

/** One execution of an `agent_skill` step, once its skill is loaded. */
export interface SkillJob {
  config: SkillConfig;
  use: SkillUse;
  skill: Skill;
  inputs: Record<string, string>;
  context: StepContext;
}

/** What a mode made of the job. */
export interface SkillProduct {
  result: string;
  data: JsonObject;
  /** The path for `output_file_key`. */
  file?: string;
  /** The workspace, if it persists. */
  workspace?: string;
}

export function reach<Value extends Json>(
  { use, context }: Pick<SkillJob, 'use' | 'context'>,
  [name, request]: [name: string, request: JsonObject],
  work: (port: SkillPort, signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  return context.perform({ kind: 'skill', name, request: { skill: use.label, ...request } }, (signal) =>
    work(context.ports.skills, signal),
  );
}

export function ask(
  { config, context }: SkillJob,
  question: Omit<ModelQuestion, 'settings'>,
): Promise<ModelReply> {
  return context.askModel({ ...question, settings: [config.llm_config, context.chain.default_llm_config] });
}
