import type { Json, JsonObject } from '../chain/json.ts';
import type { StepRole } from '../chain/step-traits.ts';
import type { Message, Worded } from '../messages/wording.ts';
import type { ChatMessage } from './chat.ts';

export type MemoryChange =
  /** A `secret` value reaches later steps, but is redacted wherever the run is stored or shown. */
  | { action: 'write'; namespace: string; key: string; value: Json; secret?: true }
  | { action: 'append'; namespace: string; key: string; value: Json }
  | { action: 'delete'; namespace: string; key: string };

export interface ChainEvent {
  name: string;
  payload: Json;
}

export interface DiscoveredTool {
  name: string;
  module: string;
  /** Its name in the module, which differs from `name` if a prefix was stripped. */
  exportName: string;
  timeout: number | null;
}

/** What a step that succeeded hands to the scheduler. The optional keys are directives. */
export interface Outcome {
  result: string;
  /** For people, in place of a result that is only a status line. */
  summary?: Message;
  data: Json;
  /** Its entry in the history. */
  entry: string;
  /** What `$steps.N.tool_name` gives. */
  toolName?: string;
  changes?: MemoryChange[];
  /** Chooses a branch. Null is the choice of none. */
  choice?: number | null;
  /** Ends the chain after this wave, with this result as its answer. */
  ends?: { reason: string };
  /** Emitted in the step's chain. */
  events?: ChainEvent[];
  /** Joins the run's conversation. */
  turns?: ChatMessage[];
  /** Steps without numbers or dependencies. They run one after another, before the steps that depend on this one. */
  adds?: JsonObject[];
  /** Available from the next wave on. */
  tools?: DiscoveredTool[];
  role?: StepRole;
}

export interface Failure extends Worded {
  result?: string;
  data?: Json;
  /** Made in spite of the failure. */
  changes?: MemoryChange[];
  /** `$steps` forgets what the step gave in an earlier pass. */
  withdraws?: true;
  role?: StepRole;
}
