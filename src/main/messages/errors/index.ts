import { fill, type Advice, type Language, type Params, type ParamsArgument } from '../wording.ts';
import { chainErrors } from './chain.ts';
import { documentErrors } from './document.ts';
import { draftErrors } from './draft.ts';
import { exchangeErrors } from './exchange.ts';
import { hostErrors } from './host.ts';
import { libraryErrors } from './library.ts';
import { modelErrors } from './model.ts';
import { outsideErrors } from './outside.ts';
import { runErrors } from './run.ts';

const errors = {
  ...chainErrors,
  ...documentErrors,
  ...draftErrors,
  ...exchangeErrors,
  ...hostErrors,
  ...libraryErrors,
  ...modelErrors,
  ...outsideErrors,
  ...runErrors,
};

export type ErrorCode = keyof typeof errors;

type Texts<Code extends ErrorCode> = (typeof errors)[Code][keyof (typeof errors)[Code]];

export function describeError(error: { code: ErrorCode; params: Params }, language: Language): string {
  return fill(errors[error.code][language], error.params);
}

/** An expected failure, whose message names the cause and the way out. Any other error is a bug. */
export class RepriseError<Code extends ErrorCode = ErrorCode> extends Error {
  override readonly name = 'RepriseError';
  readonly code: Code;
  readonly params: Params;

  constructor(code: Code, ...[params]: ParamsArgument<Texts<Code>>) {
    const { en, terminal = en }: Advice = errors[code];
    super(fill(terminal, params ?? {}));
    this.code = code;
    this.params = params ?? {};
  }
}

/** The words of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Anything that was thrown, as the parameters of a message that quotes it. Only our own errors have a Russian. */
export function causeOf(error: unknown): { cause: string; cause_ru: string } {
  const cause = messageOf(error);
  return { cause, cause_ru: error instanceof RepriseError ? describeError(error, 'ru') : cause };
}
