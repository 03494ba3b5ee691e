import { ORPCError, os } from '@orpc/server';
import { messageOf, RepriseError, type ErrorCode } from '../messages/errors/index.ts';
import type { Params } from '../messages/wording.ts';
import { explainStorageFailure, type App } from './app.ts';

/** The `data` of an error whose oRPC code is `REPRISE`. `describe` puts it in the user's language. */
export interface ErrorData {
  code: ErrorCode;
  params: Params;
}

function forTransport(thrown: unknown, { home }: App): unknown {
  const error = explainStorageFailure(thrown, home);
  if (error instanceof ORPCError) return error;
  if (!(error instanceof RepriseError))
    return new ORPCError('INTERNAL_SERVER_ERROR', { message: messageOf(error), cause: error });
  const data: ErrorData = { code: error.code, params: error.reason.params };
  return new ORPCError('REPRISE', { status: 400, message: error.message, data });
}

const isStream = (output: unknown): output is AsyncIterable<unknown> =>
  typeof output === 'object' && output !== null && Symbol.asyncIterator in output;

/** A stream fails after its handler has returned it. */
async function* explained(stream: AsyncIterable<unknown>, app: App): AsyncGenerator {
  try {
    return yield* stream;
  } catch (error) {
    throw forTransport(error, app);
  }
}

/** Start every procedure from this: `procedure.input(schema).handler(({ context: { app }, input }) => …)`. */
export const procedure = os.$context<{ app: App }>().use(async ({ context, next, signal }) => {
  try {
    const result = await context.app.library.whenFree(() => next(), { signal });
    const output: unknown = result.output;
    return isStream(output) ? { ...result, output: explained(output, context.app) } : result;
  } catch (error) {
    throw forTransport(error, context.app);
  }
});
