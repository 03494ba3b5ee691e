// What passes between a step and a model. Runs store these shapes, so a key is never renamed or removed.
import type { JsonObject } from '../chain/json.ts';
import type { Note } from '../messages/notes/index.ts';

/** A picture as a `data:` URL. */
export interface Image {
  name: string;
  url: string;
}

export type Piece = string | Image;

/** What a server wants back, unread, when a conversation goes on from its call: signatures and sealed reasoning. */
export interface Echo {
  /** Fields of the call. */
  call?: JsonObject;
  /** Fields of the whole turn. They are kept on its first call, as are the items. */
  turn?: JsonObject;
  /** The turn as the Responses API gave it. */
  items?: JsonObject[];
}

export interface FunctionCall {
  id: string;
  name: string;
  /** JSON text as the model wrote it, which may not parse. */
  arguments: string;
  echo?: Echo;
}

export const withoutEcho = ({ echo: _echo, ...call }: FunctionCall): Omit<FunctionCall, 'echo'> => call;

export interface Reasoning {
  text: string;
  /** The field that the server sent it in, or null if it was a `<think>` block. */
  field: 'reasoning_content' | 'reasoning' | null;
}

export interface ChatMessage<Content = Piece> {
  role: 'system' | 'user' | 'assistant' | 'tool';
  /**
   * Joined with nothing between them. Give the input, each file and each history entry as a piece of its own, and
   * put what stays the same first: the log stores only the pieces that follow what an earlier request began with.
   */
  content: Content[];
  functionCalls?: FunctionCall[];
  /** On a `tool` message: the call that it answers. */
  callId?: string;
  reasoning?: Reasoning;
}

/** A piece of a prompt, by its indexes. */
export interface PromptPosition {
  message: number;
  piece: number;
}

export interface FunctionOffer {
  name: string;
  description: string;
  parameters: JsonObject;
}

export interface Usage {
  /** Includes the cached tokens. */
  prompt: number;
  /** Includes the reasoning tokens. */
  completion: number;
  cached: number;
  reasoning: number;
  /** In US dollars. Null if the price is unknown. */
  cost: number | null;
}

export interface ModelReply {
  /** The answer, without reasoning. */
  text: string;
  /** The content as it came, if that differs from `text`. */
  raw?: string;
  reasoning?: Reasoning;
  functionCalls?: FunctionCall[];
  finishReason: string | null;
  /** The model's own words for why it will not answer. */
  refusal?: string;
  /** Reprise itself stopped the reply, at this many tokens. */
  stoppedAt?: number;
  /** Null if the server reported none. */
  usage: Usage | null;
  notes?: Note[];
}

export interface ReplyDelta {
  text?: string;
  reasoning?: string;
}

export function textOf(content: readonly Piece[]): string {
  return content.filter((piece) => typeof piece === 'string').join('');
}
