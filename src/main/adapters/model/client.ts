// The only file that loads the openai package. Import it lazily.
import type { IncomingMessage } from 'node:http';
import { APIError, OpenAI } from 'openai';
import { createBodyEncoder } from './encode-body.ts';
import { ServerFault } from './failure.ts';
import { placeholderKey, type Send } from './http.ts';
import type { RequestBody } from './request-body.ts';

export type PostChat = (body: RequestBody, signal: AbortSignal) => Promise<Response>;

const longestTimeoutMs = 2 ** 31 - 1;
/** Time for a response to end after its last frame, so that its connection can be used again. */
const drainMs = 100;

class Client extends OpenAI {
  /** The package's own error keeps only a part of the body, and a refused parameter may be named anywhere in it. */
  protected override makeStatusError(
    status: number,
    json: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    const error = new APIError(status, json, text, headers);
    error.cause = new ServerFault(status, json ?? text ?? '', headers);
    return error;
  }
}

/** A broken connection ends the body like any other end, so that all that had arrived is read. */
function bodyOf(message: IncomingMessage): ReadableStream<Uint8Array> {
  return new ReadableStream({
    start(controller) {
      message.on('data', (bytes: Buffer) => controller.enqueue(bytes));
      message.on('close', () => controller.close());
    },
    cancel() {
      message.removeAllListeners('data').removeAllListeners('close').resume();
      if (!message.complete) setTimeout(() => message.complete || message.destroy(), drainMs).unref();
    },
  });
}

function responseOf(message: IncomingMessage): Response {
  const { statusCode = 200 } = message;
  const headers = ['content-type', 'retry-after', 'location'].map((name): [string, string] => [
    name,
    String(message.headers[name] ?? ''),
  ]);
  // `Response` refuses a body under 204 and 205, and a status past 599.
  const status = statusCode < 300 ? 200 : Math.min(statusCode, 599);
  return new Response(bodyOf(message), { status, headers });
}

/** Rejects with a `ServerFault` for any status but 2xx. */
export function createChatClient(baseURL: string, send: Send): PostChat {
  const client = new Client({
    baseURL,
    apiKey: placeholderKey, // `send` sets the headers, the real key among them.
    organization: null,
    project: null,
    maxRetries: 0,
    timeout: longestTimeoutMs,
    logLevel: 'off',
    fetch: async (url, init) =>
      responseOf(
        await send(new URL(url as string), { body: init?.body as Buffer, signal: init?.signal ?? undefined }),
      ),
  });
  const encode = createBodyEncoder();
  return async (body, signal) => {
    try {
      return await client
        .post('/chat/completions', { body: encode(body), stream: true, signal })
        .asResponse();
    } catch (error) {
      throw error instanceof APIError && error.cause instanceof ServerFault ? error.cause : error;
    }
  };
}
