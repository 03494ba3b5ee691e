import type { JsonObject } from '../chain/json.ts';
import type { Note } from '../messages/notes/index.ts';
import type { Usage } from './chat.ts';
import type {
  Call,
  EffectEnd,
  Ending,
  EndStatus,
  ExecutionHead,
  ExecutionId,
  HistoryLimits,
  PackedPrompt,
  ReceivedEvent,
  ReplanDecision,
  ReplanRemarks,
  Scope,
  SkipReason,
  Stop,
} from './events.ts';
import type { Failure, Outcome } from './outcome.ts';

/** Sums over model requests. Reused ones are not counted. */
export interface Spend {
  requests: number;
  /** Null until a server reports some. */
  usage: Usage | null;
  /** Replies that came with no usage. If there are any, `usage` is a lower bound. */
  unmetered: number;
}

/** One contact with the outside: a model request (each attempt is one), a tool call, a question. */
export interface Effect {
  id: number;
  execution: ExecutionId;
  call: Call;
  /** Read it with `promptOf`. */
  prompt?: PackedPrompt;
  /** Answered from the record of another run. */
  reused: boolean;
  /** A RE-PLAN checker's call, made after the step that it is filed under had ended. */
  isJudging?: true;
  startedAt: number;
  endedAt?: number;
  /** What has arrived of a reply that is still streaming. */
  streamed?: { text: string; reasoning: string };
  end?: EffectEnd;
}

export interface Execution extends ExecutionHead {
  status: 'running' | 'succeeded' | 'failed' | 'skipped';
  startedAt: number;
  endedAt?: number;
  outcome?: Outcome;
  failure?: Failure;
  skip?: SkipReason;
  source?: 'cache' | 'reused';
  metrics?: Record<string, number>;
  effects: Effect[];
  /** The chains that it has run, in the order in which they started. */
  nested: Scope[];
  notes: Note[];
  /** Includes nested chains. */
  spend: Spend;
  /** Set on a loop's tail that sent the loop round again. */
  restart?: { head: number; iteration: number; removed: ExecutionId[] };
  /** The numbers of the steps that it added to its chain. */
  added?: number[];
  decision?: ReplanDecision;
  remarks?: ReplanRemarks;
  rolledBack?: true;
  /** Left from an earlier try of a nested chain that has been started afresh. */
  stale?: true;
}

/** The top chain or a nested one, as it ran. */
export interface ChainView {
  scope: Scope;
  /** The name that a supervisor chose. */
  agent?: string;
  /** The part of the run's metadata that the chain itself gives. */
  metadata: JsonObject;
  failFast: boolean;
  historyLimits?: HistoryLimits;
  startedAt: number;
  endedAt?: number;
  stop?: Stop;
  ending?: Ending;
  /** Every pass of every step, in the order in which they started. */
  executions: Execution[];
  spend: Spend;
}

/** Everything that a run's events say, live or past. Screens, records, resume and rerun all read this. */
export interface RunView {
  status: 'running' | 'paused' | EndStatus;
  startedAt: number;
  lastEventAt: number;
  /** Milliseconds spent running, without pauses and the gaps before a resume. */
  activeTime: number;
  chains: Map<Scope, ChainView>;
  executions: Map<ExecutionId, Execution>;
  effects: Map<number, Effect>;
  /** The calls that have not ended. A `question` among them means that the run waits for a person. */
  openEffects: Set<Effect>;
  received: ReceivedEvent[];
  /** Those that concern no one step. */
  notes: Note[];
  spend: Spend;
}

export const nothingSpent: Spend = { requests: 0, usage: null, unmetered: 0 };

export function emptyView(): RunView {
  return {
    status: 'running',
    startedAt: 0,
    lastEventAt: 0,
    activeTime: 0,
    chains: new Map(),
    executions: new Map(),
    effects: new Map(),
    openEffects: new Set(),
    received: [],
    notes: [],
    spend: nothingSpent,
  };
}
