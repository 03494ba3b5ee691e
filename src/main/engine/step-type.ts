import type { z } from 'zod';
import type { Chain, Step } from '../chain/chain.ts';
import type { DataShape } from '../chain/data-shape.ts';
import type { Fault } from '../chain/faults.ts';
import type { JsonObject } from '../chain/json.ts';
import type { ModelChoice } from '../chain/model-settings.ts';
import type { StepTraits } from '../chain/step-traits.ts';
import type { Outcome } from '../log/outcome.ts';
import type { Finding } from '../messages/findings/index.ts';
import type { Language } from '../messages/wording.ts';
import type { Range } from './estimate/range.ts';
import type { DecisionUse } from './ports/decisions.ts';
import type { McpServer } from './ports/mcp.ts';
import type { ProgramNeed } from './ports/programs.ts';
import type { SkillUse } from './ports/skills.ts';
import type { ToolInfo } from './ports/tools.ts';
import type { RunInputs } from './run-inputs.ts';
import type { StepContext } from './step-context.ts';

/** A kind of model request that a step makes, described for the estimate. */
export interface RequestNeed {
  least: number;
  most: number;
  /** As in `ModelQuestion`. */
  settings: ModelChoice[];
  /** The wording that is known beforehand: the step's own texts and Reprise's framing. */
  text: string | ((language: Language) => string);
  /** What passages are chosen by, if `text` holds much besides the step's own words. */
  subject?: string;
  /** It repeats the messages of the step's first request, and adds to them. */
  followsUp?: boolean;
  /** Whether it holds the system prompt, the input and the shown files. */
  showsTask?: boolean;
  showsHistory?: boolean;
  /** References whose values it holds. `$outer_context` brings the shown files with it. */
  references?: string[];
  /** The most replies to this step's other requests that it holds. */
  ownReplies?: number;
  /** The skill whose instructions it holds. */
  skill?: SkillUse;
}

/** What a step will read, change and reach, known without running it. Nested chains speak for themselves. */
export interface Needs {
  /** Every source that it resolves, with the key that holds it, and whether a bare word there stands for itself. */
  references?: {
    key: string;
    source: string;
    wordIsText?: boolean;
    /** By a step that this one adds. */
    readLater?: boolean;
  }[];
  /** The memory keys that it may write, append to or delete. */
  writes?: { namespace: string; key: string; action: 'write' | 'append' | 'delete' }[];
  /** The memory keys that it reads by name rather than by reference. It has a default for an `optional` one. */
  reads?: { namespace: string; key: string; optional?: boolean }[];
  /** The memory keys that it gives its nested chains. */
  nestedWrites?: { namespace: string; key: string }[];
  /** What it gives its nested chain, and whatever that chain writes, comes back as its own writes. */
  sharesMemory?: boolean;
  /** Its nested chains start with no tools. */
  withholdsTools?: boolean;
  /** Tools that it calls; a `fallback` only after another has failed. */
  tools?: {
    name: string;
    fallback?: boolean;
    /** By default one. */
    calls?: Range;
    modelWritesArguments?: boolean;
  }[];
  requests?: RequestNeed[];
  decisions?: DecisionUse[];
  servers?: McpServer[];
  skills?: SkillUse[];
  programs?: ProgramNeed[];
  /** A person must say yes before each start of its program, unless the run is trusted. */
  confirms?: boolean;
  /** The ids of the user's own commands that it may choose among. */
  commands?: string[];
  /** The profile that it names for the sandbox. */
  codeProfile?: string;
  /** Modules in which it discovers tools. */
  modules?: string[];
  /** The steps that it may choose. Null is the choice of none. */
  choices?: (number | null)[];
  /** The most steps that it may add to its chain. */
  addsSteps?: number;
  /** The events that it may wait for. */
  awaits?: string[];
  /** What makes it change what other steps see or whether they run, spelled as in the chain. That rules out an eager run. */
  waves?: string;
  /** It asks a person, whose answer may be a secret. */
  question?: { secret: boolean };
  /** Its prompt holds RE-PLAN's feedback. */
  readsFeedback?: boolean;
}

/** What preflight knows when it checks a step. */
export interface CheckContext {
  readonly chain: Chain;
  readonly inputs: RunInputs;
  /** How many `--answer` values are left for this step, and whether a person can be asked. */
  readonly person: { answers: number; reachable: boolean };
  findTool(name: string): ToolInfo | undefined;
  /** Whether the event is given, or can come before this step has ended. */
  canBeEmitted(name: string): boolean;
  /** Whether a step reads what this reference names, a part of it, or something that holds it. */
  isRead(reference: string): boolean;
  /** The step whose result or history entry a source gives, where that can be told. */
  stepBehind(source: string): number | undefined;
  /** What the schema of the step that a source reads says of that value. */
  shapeBehind(source: string): DataShape;
  /** Whether this step can be the last to run. */
  readonly givesAnswer: boolean;
}

/** A step type is one file that exports one of these, and one line in `steps/index.ts`, which names it. */
export interface StepType<Own = unknown> {
  traits: StepTraits;
  /** The own keys of a new step. They hold all that CARL requires, even where Reprise has a default. */
  blank(language: Language): JsonObject;
  /** Reads the step's own keys from the whole step object: for most types, `fields({ step_config })`. */
  schema: z.ZodType<Own>;
  /** For a type whose rules depend on the chain's `format_version`. `schema` is then the newest. */
  schemaFor?(formatVersion: number): z.ZodType<Own>;
  /** Keys of `step_config` that the schema reads in place of an absent one, each with that proper key. */
  olderKeys?: Record<string, string>;
  /** Rules that reach other steps of the chain, and make it invalid. Asked only if each step is valid by itself. */
  faultsAmong?(step: Step<Own>, chain: Chain): Omit<Fault, 'site'>[];
  needs(step: Step<Own>, chain: Chain): Needs;
  /** Findings that only this type can make. Whatever follows from `needs` is checked for all types alike. */
  check?(step: Step<Own>, context: CheckContext): Finding[] | Promise<Finding[]>;
  /** Throws to fail the step. The outcome's `role` is filled in from the traits. */
  run(step: Step<Own>, context: StepContext): Outcome | Promise<Outcome>;
  /** A result imported from CARL comes without its chain. This tells from it the settings that the role depends on. */
  settingsBehind?(result: Pick<Outcome, 'entry' | 'data'>): JsonObject;
}
