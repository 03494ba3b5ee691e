import type { Chain } from '../chain/chain.ts';
import type { Json, JsonObject } from '../chain/json.ts';
import type { ModelChoice } from '../chain/model-settings.ts';
import type { ChatMessage, ModelReply } from '../log/chat.ts';
import type { EffectEnd, ExecutionId, ModelCall, OutsideCall, Stop } from '../log/events.ts';
import type { MemoryReader } from '../log/memory.ts';
import type { MemoryChange } from '../log/outcome.ts';
import type { Spend } from '../log/run-view.ts';
import type { WaitCondition } from '../log/waits.ts';
import type { Note } from '../messages/notes/index.ts';
import type { Message } from '../messages/wording.ts';
import type { Ports } from './ports/index.ts';
import type { ToolInfo } from './ports/tools.ts';
import type { PromptMessage } from './prompts/messages.ts';
import type { RunInputs, ShownFile } from './run-inputs.ts';

export interface ModelQuestion extends Omit<
  ModelCall,
  'kind' | 'settings' | 'purpose' | 'about' | 'reading'
> {
  purpose: Message;
  messages: PromptMessage[];
  /** Most specific first, such as `[step's, chain's]`. The run's own settings come last by themselves. */
  settings: ModelChoice[];
  retryMax?: number | null;
  /** Seconds for each request, with its retries. Passing it rejects with `TimedOut`. */
  timeout?: number;
  /** Take a blank or cut-off reply as it stands, instead of failing. */
  acceptAnyReply?: boolean;
}

export interface NestedRunOptions {
  /**
   * Tells apart the chains of a step that runs several. A resumed step takes up the chain that had the same label,
   * so it must stand for the same work each time.
   */
  label?: string;
  /** Written over the copy of the parent's memory. */
  writes: MemoryChange[];
  inheritTools: boolean;
  /** Seconds. Passing it rejects with `TimedOut`. */
  timeout: number | null;
  agent?: string;
}

export interface NestedRun {
  success: boolean;
  stop: Stop | undefined;
  firstError: Message | undefined;
  history: readonly string[];
  /** The result of the step that ended it early, if one did. */
  earlyAnswer: string | undefined;
  memory: MemoryReader;
  rowCount: number;
  /** In the shape of a RunRecord's `result`. */
  result: JsonObject;
}

export type WaitEnd = {
  /** Of the condition that held. */
  index: number;
  /** Since the step first began to wait. */
  seconds: number;
  payload: Json;
  /** It was an event from outside, which the step's chain has not seen yet. */
  isReceived: boolean;
};

export interface PerformOptions<Value> {
  timeout?: number | null;
  /** The value is neither stored nor replayed. */
  secret?: boolean;
  /** Awaited before a call that the record does not answer. Its time does not count against the step. */
  before?: () => Promise<void>;
  /** What the value says of the tokens and money that it took, for the run's totals. */
  spent?: (value: Value) => EffectEnd['spent'];
}

export type ToolCallOptions = Pick<OutsideCall, 'errorIsAnswer'>;

/** The ways out of the engine. Each call is recorded, so it can be reviewed, resumed and reused. */
export interface Effects {
  /**
   * Sends a request, again after a transient failure, and in parts if its files call for that. A failed request
   * rejects with `ModelError`; an unusable reply does not.
   */
  askModel: (question: ModelQuestion) => Promise<ModelReply>;
  findTool: (name: string) => ToolInfo | undefined;
  /** One call. Rejects with `TimedOut` after that many seconds. Calls that overlap and may be equal need labels. */
  callTool: (
    name: string,
    args: JsonObject,
    timeout: number | null,
    label?: string,
    options?: ToolCallOptions,
  ) => Promise<Json>;
  /** The same call, but a failure is a value too. It says how long it took, and says the same when it is replayed. */
  tryTool: (
    ...call: Parameters<Effects['callTool']>
  ) => Promise<Pick<EffectEnd, 'value' | 'error' | 'seconds'>>;
  /**
   * Any other contact with the outside. `call` must say all that decides the value and nothing that varies between
   * runs, because an equal call is answered from the record.
   */
  perform: <Value extends Json>(
    call: OutsideCall,
    work: (signal: AbortSignal, showProgress: (text: string) => void) => Promise<Value>,
    options?: PerformOptions<Value>,
  ) => Promise<Value>;
  note: (note: Note) => void;
}

/** What a step sees: the run as it was when the step's wave began. Treat every value as immutable. */
export interface StepContext extends Effects {
  readonly execution: ExecutionId;
  /** The chain that the step is in, which may be a nested one. */
  readonly chain: Chain;
  readonly inputs: RunInputs;
  /** Every attached file, with only its chosen pages. */
  readonly files: readonly ShownFile[];
  /** Those that no step names and that this step may see. A model is shown them wherever it sees the input. */
  readonly shownFiles: readonly ShownFile[];
  /** Those that this step's tools may read. */
  readonly readableFiles: readonly ShownFile[];
  readonly memory: MemoryReader;
  readonly conversation: readonly ChatMessage[];
  /** What RE-PLAN asks this step to do better. */
  readonly feedback: readonly string[];
  /** Aborts on a timeout or a cancel. A step that catches errors calls `throwIfAborted` before it goes on. */
  readonly signal: AbortSignal;
  /** Whatever acts on the outside is used only inside `perform`. */
  readonly ports: Pick<Ports, 'mcp' | 'decisions' | 'skills' | 'programs' | 'person' | 'patterns' | 'tools'>;
  history(): readonly string[];
  /** What this step's requests have used so far. */
  spend(): Spend;
  /** The value of a reference; null if it finds nothing. Throws if a history index is out of range. */
  resolve(reference: string): Json;
  /** The same, but undefined for a bare word (no `$`, no quotes) that is no key of the run's metadata. */
  resolveSource(source: string): Json | undefined;
  /** The same, but undefined wherever a reference finds nothing, so that a stored null can be told from it. */
  find(reference: string): Json | undefined;
  /** Waits until one of the conditions holds. Of several, the first counts. */
  waitFor(conditions: WaitCondition[]): Promise<WaitEnd>;
  /** May be called many times, one after another or side by side. */
  runChain(chain: Chain, options: NestedRunOptions): Promise<NestedRun>;
}
