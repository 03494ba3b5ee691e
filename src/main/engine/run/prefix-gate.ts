// A server caches the start of a prompt only after it has read it. So of requests that share a long start one goes
// first, and the others follow when its reply begins.
import type { PromptToken } from '../../log/events.ts';
import { sharedLength } from '../../log/prompts.ts';
import { guessTokens } from '../estimate/tokens.ts';
import { shortestCachedStart } from '../reading/room.ts';

/** Enough for every part of a long report. */
const promptsRemembered = 256;

interface SentPrompt {
  model: string;
  prompt: readonly PromptToken[];
}

export interface GatePass {
  /** The reply has begun. */
  read(): void;
  /** The request has ended. If it was never read, one of those that waited goes first. */
  leave(): void;
}

export function isWorthCaching(start: readonly PromptToken[]): boolean {
  let tokens = 0;
  return start.some(
    (piece) => typeof piece === 'string' && (tokens += guessTokens(piece)) >= shortestCachedStart,
  );
}

export class PrefixGate {
  readonly #unread = new Map<SentPrompt, Promise<void>>();
  readonly #cached: SentPrompt[] = [];

  /** Resolves when it is worth asking again. Undefined if the request may go now. */
  holds({ model, prompt }: SentPrompt): Promise<void> | undefined {
    const sharedWith = (other: SentPrompt): number =>
      other.model === model ? sharedLength(prompt, other.prompt) : 0;
    let cached: number | undefined;
    for (const [other, over] of this.#unread) {
      const shared = sharedWith(other);
      if (!isWorthCaching(prompt.slice(0, shared))) continue;
      cached ??= Math.max(0, ...this.#cached.map(sharedWith));
      if (isWorthCaching(prompt.slice(cached, shared))) return over;
    }
    return undefined;
  }

  enter(sent: SentPrompt): GatePass {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#unread.set(sent, promise);
    const leave = (): void => {
      this.#unread.delete(sent);
      resolve();
    };
    return {
      leave,
      read: () => {
        if (this.#unread.has(sent) && this.#cached.push(sent) > promptsRemembered) this.#cached.shift();
        leave();
      },
    };
  }
}
