import { ORPCError, os } from '@orpc/server';
import { messageOf, RepriseError, type ErrorCode } from '../messages/errors/index.ts';
import type { Params } from '../messages/wording.ts';
import { explainStorageFailure, type App } from './app.ts';

/** The `data` of an error whose oRPC code is `REPRISE`. `describeError` puts it in the user's language. */
export interface ErrorData {
  code: ErrorCode;
  params: Params;
}

function forTransport(thrown: unknown, { home }: App): unknown {
  const error = explainStorageFailure(thrown, home);
  if (error instanceof ORPCError) return error;
  if (!(error instanceof RepriseError))
    return new ORPCError('INTERNAL_SERVER_ERROR', { message: messageOf(error), cause: error });
  const data: ErrorData = { code: error.code, params: error.params };
  return new ORPCError('REPRISE', { status: 400, message: error.message, data });
}

/** Start every procedure from this: `procedure.input(schema).handler(({ context: { app }, input }) => …)`. */
export const procedure = os.$context<{ app: App }>().use(async ({ context, next }) => {
  try {
    return await next();
  } catch (error) {
    throw forTransport(error, context.app);
  }
});
