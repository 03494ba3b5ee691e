// A run is the list of these events. The library stores them, so a shape may gain optional keys and nothing else.
import type { Json, JsonObject } from '../chain/json.ts';
import type { ModelSettings } from '../chain/model-settings.ts';
import type { ReplanAction, ReplanPolicy, RollbackTarget, Verdict } from '../chain/replan-policy.ts';
import type { Note } from '../messages/notes/index.ts';
import type { Message, Worded } from '../messages/wording.ts';
import type { CallKind } from './call-kinds.ts';
import type { ChatMessage, FunctionOffer, ModelReply, Piece, ReplyDelta, Usage } from './chat.ts';
import type { ChainEvent, Failure, Outcome } from './outcome.ts';

/**
 * One pass of one step: `3#2` is the second pass of step 3, and `3#2/1#1` the first step of the chain nested in it.
 * It depends on no timing, so the same work has the same id in a resumed or repeated run.
 */
export type ExecutionId = string;

/** Names a chain as it runs: a nested one by the execution that runs it, and by its label if it has one. */
export type Scope = string;
export const topScope: Scope = '';

export interface ExecutionHead {
  id: ExecutionId;
  scope: Scope;
  step: number;
  title: string;
  stepType: string;
  /** The step's index in its chain's list. */
  position: number;
  /** From 1. */
  pass: number;
  /** From 0. It goes on counting after a loop or a rollback. */
  wave: number;
}

/** Messages as one flat list: each message's head, then its pieces. */
export type PromptToken = Piece | Omit<ChatMessage, 'content'>;

/** A prompt as the start of an earlier request's prompt, followed by what is new. */
export interface PackedPrompt {
  base?: { effect: number; length: number };
  rest: PromptToken[];
}

export const readingWays = ['whole', 'parts', 'passages'] as const;
export type ReadingWay = (typeof readingWays)[number];

export type FileRead = {
  name: string;
  /** Ascending. A file that has no pages has none here, and `of` is 0. */
  pages: number[];
  of: number;
};

/** What a request holds of the files, where that is not all of them. */
export interface RequestReading {
  way: ReadingWay;
  files: FileRead[];
  /** The halves of part `3` are `3.1` and `3.2`. */
  part?: { number: string; of: number };
  /** It joins some of the replies for the parts, because all of them are too long to join at once. */
  joining?: true;
}

export interface ModelCall {
  kind: 'model';
  /** What the request is for, such as `answer`, `sample 2` or `review`. Requests of one step that overlap need different ones. */
  purpose: string;
  /** The same as a message. Library format 3 lacks it, so it plays no part when calls are compared. */
  about?: Message;
  settings: ModelSettings;
  /** It follows from the prompt, so it too plays no part when calls are compared. */
  reading?: RequestReading;
  functions?: FunctionOffer[];
  outputSchema?: { name: string; schema: JsonObject };
}

/** A stored purpose such as `answer` is its own code, and one such as `round 2: buyer` is shown as it stands. */
export const purposeOfCall = ({ about, purpose }: ModelCall): Message =>
  about ?? { code: purpose, params: {} };

export interface OutsideCall {
  kind: CallKind;
  name: string;
  /** Tells apart equal calls of one step, which are otherwise replayed in the order in which they were made. */
  label?: string;
  /** The step goes on from a failure of this call as from a value, so a resume does not make it again. */
  errorIsAnswer?: true;
  request: JsonObject;
}

export type Call = ModelCall | OutsideCall;

export interface EffectEnd {
  /** Of a model call. One that failed keeps whatever had arrived. */
  reply?: ModelReply;
  /** Of any other call. */
  value?: Json;
  /** The value is redacted here, so it cannot be replayed. */
  secret?: true;
  emitted?: ChainEvent[];
  /** How long it took, where the step's result says so. A replay then says the same. */
  seconds?: number;
  /** What a call that has a model of its own, such as a coding agent, says that it used. */
  spent?: { model: string | null; usage: Usage };
  /** `tooLong` is a server's refusal of a prompt that passes its window. */
  error?: Worded & {
    kind: 'failed' | 'transient' | 'timeout' | 'aborted';
    tooLong?: true;
    className?: string;
  };
}

export type SkipReason = { reason: 'branch' | 'ended'; by: number } | { reason: 'stopped' };

/** The step that ended its chain early. */
export interface Ending {
  execution: ExecutionId;
  step: number;
  reason: string;
}

/** An event from outside the run. `wave` is the first wave of the top chain that it counts in. */
export interface ReceivedEvent extends ChainEvent {
  wave: number;
}

export interface Stop extends Worded {
  reason: 'cancelled' | 'budget' | 'fail-fast' | 'timeout' | 'missing-event' | 'replan' | 'error';
  /** The step that caused it. */
  step?: number;
}

export interface HistoryLimits {
  /** 0 is no limit. */
  maxEntries: number;
  strategy: 'oldest' | 'compress';
}

export type BudgetUsage = {
  chain_replans: number;
  per_step_replans: Record<string, number>;
  target_visits: Record<string, number>;
  same_target_streak: number;
};

/** One judgement of a step, in the shape of CARL's `replan_events`. */
export type ReplanDecision = {
  sequence: number;
  step_number: number;
  step_title: string;
  checker_votes: ({ checker_name: string } & Verdict)[];
  aggregation: {
    strategy: ReplanPolicy['aggregation']['strategy'];
    triggered: boolean;
    trigger_count: number;
    total_count: number;
    mandatory_satisfied: boolean;
    selected_checker: string | null;
    selected_action: ReplanAction;
  };
  final_action: ReplanAction;
  rollback_target: RollbackTarget | null;
  feedback_passed: string[];
  triggering_checkers: string[];
  budget_usage: BudgetUsage;
  budget_exhausted: boolean;
  note: string;
};

/** A decision's note and its votes' reasons as messages. Null is a checker's own words. */
export type ReplanRemarks = { note?: Message; votes: (Message | null)[] };

export type EndStatus = 'succeeded' | 'failed' | 'cancelled';

export type EventBody =
  /** Also when a stopped run is resumed. */
  | { type: 'run-started' }
  | { type: 'run-paused' }
  | { type: 'run-continued' }
  | { type: 'run-finished'; status: EndStatus }
  | {
      type: 'chain-started';
      scope: Scope;
      agent?: string;
      metadata: JsonObject;
      failFast: boolean;
      historyLimits?: HistoryLimits;
      /** On resuming: what this chain did before no longer counts. */
      afresh?: true;
    }
  | { type: 'chain-finished'; scope: Scope; stop?: Stop; ending?: Ending }
  | { type: 'event-received'; event: ReceivedEvent }
  | { type: 'step-started'; head: ExecutionHead }
  | {
      type: 'step-succeeded';
      execution: ExecutionId;
      outcome: Outcome;
      metrics?: Record<string, number>;
      source?: 'cache' | 'reused';
    }
  | { type: 'step-failed'; execution: ExecutionId; failure: Failure }
  /** A step that is skipped after it started was aborted. */
  | { type: 'step-skipped'; head: ExecutionHead; skip: SkipReason }
  | {
      type: 'effect-started';
      execution: ExecutionId;
      effect: number;
      call: Call;
      prompt?: PackedPrompt;
      reused?: true;
    }
  | { type: 'effect-finished'; effect: number; end: EffectEnd }
  /** Published while a reply streams, and never stored. */
  | { type: 'delta'; effect: number; delta: ReplyDelta }
  /** The numbers that the steps in the execution's `adds` have been given. */
  | { type: 'steps-added'; execution: ExecutionId; numbers: number[] }
  | { type: 'loop-restarted'; tail: ExecutionId; head: number; iteration: number; removed: ExecutionId[] }
  | {
      type: 'replan-decided';
      execution: ExecutionId;
      decision: ReplanDecision;
      remarks?: ReplanRemarks;
      undone: ExecutionId[];
    }
  | { type: 'note'; execution?: ExecutionId; note: Note };

/** `at` is in milliseconds since 1970. */
export type RunEvent = EventBody & { at: number };
