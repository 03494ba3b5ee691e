import type { JsonObject } from '../../chain/json.ts';

export type SkillSource =
  | { kind: 'path'; path: string }
  | { kind: 'name'; name: string; searchPaths: string[] }
  /** `sha256` gives, by their paths in the skill, the digests that files must have. */
  | { kind: 'remote'; url: string; ref: string; subdirectory: string | null; sha256?: Record<string, string> }
  | { kind: 'package'; package: string; subpath: string | null };

export const skillModes = ['llm', 'script', 'hybrid', 'subagent', 'llm_agent'] as const;

export type Cleaning = { stripCode: boolean; filterSecurity: boolean; maxLength: number | null };

/** A skill, and all that a step means to do with it. */
export type SkillUse = {
  source: SkillSource;
  /** The source as CARL lists it: a path, an address, `name://pdf` or `module://skills`. */
  label: string;
  mode: (typeof skillModes)[number];
  /** The digest that SKILL.md must have. Empty if one is demanded and none given; null if none is demanded. */
  pin: string | null;
  /** The sandbox that the chain asks for. With one, no script is ever started. */
  sandbox: string | null;
  script: string | null;
  python: string;
  workingFolder: string | null;
  /** To install with pip before any script runs. */
  packages: string[];
  cleaning: Cleaning;
};

export type Skill = {
  name: string;
  description: string;
  allowedTools: string[];
  instructions: string;
  /** Paths from the skill's folder, sorted. */
  scripts: string[];
  references: string[];
  assets: string[];
};

export type ScriptRun = { stdout: string; stderr: string; code: number };

/** What a model calls the workspace's folders. The real ones differ from run to run. */
export const shownFolders = { in: '/workspace/in', out: '/workspace/out' } as const;

export type Workspace = {
  root: string;
  /** The inputs, with the path of each copied file replaced by that of its copy under `shownFolders.in`. */
  inputs: Record<string, string>;
  /** The names of the copies. */
  files: string[];
};

/** `size` is a number of bytes, which CARL gives as text. */
export type OutputFile = { path: string; name: string; size: string };

export type AgentCall = { name: string; args: JsonObject; timeout: number };

/** No call relies on an earlier one having been made in this process, since a resumed step replays those. */
export interface SkillPort {
  /** Finds or fetches the skill, and checks its approval and its pin. */
  load(use: SkillUse, signal: AbortSignal): Promise<Skill>;
  installPackages(use: SkillUse, signal: AbortSignal): Promise<void>;
  runScript(
    use: SkillUse,
    run: { script: string; args: string[]; timeout: number },
    signal: AbortSignal,
  ): Promise<ScriptRun>;
  /** `attached` names the run's files whose originals are copied in too. */
  openWorkspace(
    execution: string,
    given: { inputs: Record<string, string>; attached: string[] },
  ): Promise<Workspace>;
  /** Answers one of the agent's functions. What the model got wrong is an answer too. */
  answer(use: SkillUse, root: string, call: AgentCall, signal: AbortSignal): Promise<string>;
  /** Keeps the output files that fit a pattern and, unless the workspace persists, nothing else. */
  closeWorkspace(root: string, options: { patterns: string[]; persist: boolean }): Promise<OutputFile[]>;
  exists(path: string): Promise<boolean>;
}
