import type { ReasoningEffort } from '../../chain/model-settings.ts';
import type { ChatMessage, ModelReply, PromptPosition, ReplyDelta } from '../../log/chat.ts';
import type { ModelCall } from '../../log/events.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Message } from '../../messages/wording.ts';

export interface ModelRequest extends Omit<ModelCall, 'kind' | 'purpose' | 'about' | 'reading'> {
  messages: ChatMessage[];
  /** Later requests will begin as this one does, up to and with this piece. */
  cacheUpTo?: PromptPosition;
  reasoningEffort?: ReasoningEffort;
  /** Stands in for a `max_tokens` that is not set. The server is not told of it. */
  replyLimit?: number;
}

export interface ModelPort {
  /**
   * Makes one attempt, and rejects with a `ModelError` if it fails. The engine does the retrying, and decides
   * what a blank or cut-off reply means.
   */
  complete(
    request: ModelRequest,
    options: { signal: AbortSignal; onDelta: (delta: ReplyDelta) => void },
  ): Promise<ModelReply>;
  /**
   * Called before each attempt. Throws `BudgetSpent` if it may not be sent; otherwise the attempt counts as in
   * flight until the returned function is called with its reply, if any.
   */
  admit?(request: ModelRequest): (reply: ModelReply | undefined) => void;
  /** Holds a request for a part until the server has room for it. Runs that ask one server share the limit. */
  inTurn?: <Value>(work: () => Promise<Value>) => Promise<Value>;
}

/** The most requests for parts that one server is sent at a time. */
export const partsInFlight = 4;

/**
 * A fault that is the server's and not the request's. `busy` is a rate limit, `closed` will meet every request until
 * something is mended, and `doubtful` may do so.
 */
export type ServerState = 'busy' | 'closed' | 'doubtful';

export class ModelError extends RepriseError {
  /** Whether sending the request again may help. */
  readonly transient: boolean;
  /** The least number of seconds to wait before that. */
  readonly retryAfter: number;
  /** What had arrived. */
  readonly partial: ModelReply | undefined;
  /** The server said that the prompt passes its window. */
  readonly tooLong: boolean;
  readonly server: ServerState | undefined;

  constructor(
    reason: Message,
    details: {
      transient: boolean;
      retryAfter?: number;
      partial?: ModelReply;
      tooLong?: boolean;
      server?: ServerState;
    },
  ) {
    super(reason);
    this.transient = details.transient;
    this.retryAfter = details.retryAfter ?? 0;
    this.partial = details.partial;
    this.tooLong = details.tooLong ?? false;
    this.server = details.server;
  }
}

export const isTooLong = (error: unknown): boolean => error instanceof ModelError && error.tooLong;

/** Stops the whole run, which can then be resumed with more. */
export class BudgetSpent extends RepriseError {}
