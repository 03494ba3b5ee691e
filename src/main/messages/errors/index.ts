import { describe, flatParams, verbatim } from '../index.ts';
import type { Message, Params, ParamsArgument } from '../wording.ts';
import type { errors } from './catalogue.ts';

export type ErrorCode = keyof typeof errors;

type Texts<Code extends ErrorCode> = (typeof errors)[Code][keyof (typeof errors)[Code]];

/** An expected failure, whose message names the cause and the way out. Any other error is a bug. */
export class RepriseError<Code extends ErrorCode = ErrorCode> extends Error {
  override readonly name = 'RepriseError';
  readonly code: Code;
  /** For programs. To word the error in a language, or to quote it, take `reason`. */
  readonly params: Readonly<Record<string, string | number>>;
  readonly reason: Message;

  constructor(code: Code, ...params: ParamsArgument<Texts<Code>>);
  constructor(reason: Message);
  constructor(what: Code | Message, given: Params = {}) {
    const { code, params } = typeof what === 'string' ? { code: what, params: given } : what;
    super(describe({ code, params }, 'terminal'));
    this.code = code as Code;
    this.params = flatParams(params);
    this.reason = { code, params };
  }
}

/** The words of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Anything that was thrown, as a message. */
export function reasonOf(error: unknown): Message {
  return error instanceof RepriseError ? error.reason : verbatim(messageOf(error));
}

/** The same, as the parameters of a message that quotes it. */
export const causeOf = (error: unknown): { cause: Message } => ({ cause: reasonOf(error) });
