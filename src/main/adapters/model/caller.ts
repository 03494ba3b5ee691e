// Requests to one server. The openai package is loaded for the first of them.
import type { APIPromise, OpenAI } from 'openai';
import { untilAborted } from '../../engine/timing.ts';
import { ServerFault } from './failure.ts';
import type { Connection } from './http.ts';
import { tryJson } from './wire.ts';

interface CallOptions {
  signal: AbortSignal;
  headers?: Connection['headers'];
}

export type Caller = (
  send: (client: OpenAI, options: CallOptions) => APIPromise<unknown>,
  options: CallOptions,
) => Promise<Response>;

export function createCaller(connection: Connection): Caller {
  const { tokens } = connection;
  let opening: Promise<OpenAI> | undefined;
  return async (send, options) => {
    const client = await (opening ??= import('./client.ts').then(({ openClient }) => openClient(connection)));
    if (!tokens) return send(client, options).asResponse();

    const sendWith = (token: string): Promise<Response> =>
      send(client, {
        ...options,
        headers: { ...options.headers, authorization: `Bearer ${token}` },
      }).asResponse();
    const token = await untilAborted(tokens.get(), options.signal);
    return sendWith(token).catch(async (error: unknown) => {
      // A token can end early, or this machine's clock be wrong.
      if (!(error instanceof ServerFault && error.status === 401)) throw error;
      return sendWith(await untilAborted(tokens.get(token), options.signal));
    });
  };
}

/** Gives the answer's JSON. A body makes it a POST. */
export type Ask = (
  path: string,
  request: CallOptions & { body?: object; query?: object },
) => Promise<unknown>;

/** A path that starts with `/` is taken from where the base URL's `/v1` begins. */
export function createAsker(connection: Connection, call = createCaller(connection)): Ask {
  return async (path, request) => {
    const url = new URL(connection.baseUrl);
    const base = url.pathname.replace(/\/+$/, '');
    url.pathname = path.startsWith('/') ? base.replace(/\/v1$/, '') + path : `${base}/${path}`;
    const method = request.body ? 'post' : 'get';
    const response = await call(
      (client, options) => client[method](url.href, { ...request, ...options }),
      request,
    );
    return tryJson(await response.text());
  };
}
