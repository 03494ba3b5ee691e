import type { Json, JsonObject } from '../../chain/json.ts';

/** All that is fixed about a start of a program before the run, which is what the user approves. */
export type ProgramUse = {
  /** An `agent` inherits the environment. The others get next to none of it. */
  kind: 'command' | 'shell' | 'agent';
  /** The program, then its fixed words. */
  words: string[];
  /** The script, or the task as written. */
  text: string | null;
  env: Record<string, string>;
  /** Null is `out/` in a new workspace. */
  folder: string | null;
  /** The limits that are asked for and not enforced. */
  gaps: string[];
  /** The references whose values reach it. */
  feeds: { key: string; source: string }[];
};

/** A planned command names one of the user's own commands in place of its words. */
export type ProgramNeed = ProgramUse | (Omit<ProgramUse, 'words'> & { commandId: string });

/** An entry of the user's `commands.json`. */
export type OwnCommand = {
  id: string;
  description: string;
  command: string[];
  parameters: JsonObject;
  revision: string;
  /** The SHA-256 of the entry as the user wrote it. */
  fingerprint: string;
};

export type DeclaredFile = { name: string; path: string; media_type: string; max_bytes: number | null };

export type Artifact = Omit<DeclaredFile, 'max_bytes'> & {
  size_bytes: number;
  sha256: string;
  content_base64: string;
};

export interface ProgramJob {
  /** The use's words after the program, with this run's values in their places. */
  args: string[];
  /** Added to the use's `env`. */
  variables?: Record<string, string>;
  stdin: string;
  /** Seconds, from the program's start. */
  timeout: number;
  /** Where each of the two streams is cut. */
  maxOutputBytes: number;
  files?: {
    inputs: (DeclaredFile & { value: Json })[];
    outputs: DeclaredFile[];
    /** Whether the outputs are taken after an exit other than 0 too. */
    afterAnyExit: boolean;
    /** Seconds for each file. */
    timeout: number;
  };
  /** Is given each line of standard output as it comes, past the cut too. */
  onLine?: (line: string) => void;
}

export type ProgramEnd = {
  /** Minus the number of a signal that ended it. */
  exit_code: number;
  stdout: string;
  stderr: string;
  stdout_truncated: boolean;
  stderr_truncated: boolean;
  artifacts: Record<string, Artifact>;
};

export interface SandboxJob {
  source: string;
  /** `parse` runs nothing. `call` runs the source as a module, and calls its `run` with `input`, which is JSON. */
  task: { kind: 'parse' } | { kind: 'script' } | { kind: 'call'; input: string };
  seconds: number;
  /** For the returned value, and for what is printed. */
  maxOutputBytes: number;
}

export type SandboxVerdict =
  | { end: 'returned'; json: string }
  | { end: 'timed-out' | 'too-large' }
  /** `unsupported` is Python that the sandbox lacks, or an effect that it refuses. */
  | { end: 'unparsed' | 'raised' | 'unsupported' | 'not-json' | 'unavailable'; cause: string };

export type SandboxEnd = SandboxVerdict & { stdout: string; seconds: number };

export interface ProgramPort {
  /** The run was started with a trust that says yes to every start. */
  readonly isTrusted: boolean;
  /** Read afresh each time. */
  ownCommands(): Promise<OwnCommand[]>;
  /** The full paths of the program and its folder. Throws if either is missing, or the use is not approved. */
  admit(use: ProgramUse): Promise<{ file: string; folder: string | null }>;
  /** Admits the use, and runs it to its end. */
  run(use: ProgramUse, job: ProgramJob, signal: AbortSignal): Promise<ProgramEnd>;
  /** The full path that a chain's path stands for. */
  fullPath(path: string): string;
  runInSandbox: (job: SandboxJob, signal: AbortSignal) => Promise<SandboxEnd>;
}
