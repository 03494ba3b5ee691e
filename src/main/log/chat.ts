// What passes between a step and a model. Runs store these shapes, so a key is never renamed or removed.
import type { JsonObject } from '../chain/json.ts';
import type { Note } from '../messages/notes/index.ts';

/** A picture as a `data:` URL. */
export interface Image {
  name: string;
  url: string;
}

export type Piece = string | Image;

export interface FunctionCall {
  id: string;
  name: string;
  /** JSON text as the model wrote it, which may not parse. */
  arguments: string;
}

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
