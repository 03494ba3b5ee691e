// The only file that loads the openai package. Import it lazily.
import { OpenAI, type ClientOptions } from 'openai';
import { openDispatcher } from '../web/dispatcher.ts';
import { readCaFile, type Connection } from './http.ts';
import { ServerFault } from './failure.ts';

/** Some servers refuse a request with no key at all, although they accept any. */
const placeholderKey = 'no-key';
const longestTimeoutMs = 2 ** 31 - 1;
const maxRedirects = 5;

class Client extends OpenAI {
  constructor(options: ClientOptions, headers: Connection['headers']) {
    super(options);
    // Replaces OPENAI_CUSTOM_HEADERS, which the package would send to any server.
    this._options.defaultHeaders = { 'user-agent': 'Reprise', 'accept-encoding': 'identity', ...headers };
  }

  /** The package's own error keeps only a part of the body, and a refused parameter may be named anywhere in it. */
  protected override makeStatusError(status: number, json: unknown, text = '', headers?: Headers): never {
    throw new ServerFault(status, json ?? text, headers);
  }
}

/** Its requests reject with a `ServerFault` for any status but 2xx. The key goes to the server's own origin alone. */
export async function openClient({ baseUrl, key, caFile, env, headers }: Connection): Promise<OpenAI> {
  const server = new URL(baseUrl);
  const authority = caFile && server.protocol === 'https:' ? readCaFile(caFile) : undefined;
  const { fetch, dispatcher } = await openDispatcher(server, env, { authority });

  async function fetchWithinOrigin(url: string, init: object, redirects = 0): Promise<unknown> {
    const response = await fetch(url, { ...init, dispatcher, redirect: 'manual' });
    const location = [307, 308].includes(response.status) && response.headers.get('location');
    const next = location && URL.parse(location, url);
    if (!next || next.origin !== server.origin || redirects === maxRedirects) return response;
    await response.body?.cancel();
    return fetchWithinOrigin(next.href, init, redirects + 1);
  }

  return new Client(
    {
      baseURL: baseUrl,
      apiKey: key || placeholderKey,
      adminAPIKey: null,
      organization: null,
      project: null,
      maxRetries: 0,
      timeout: longestTimeoutMs,
      logLevel: 'off',
      fetch: fetchWithinOrigin as ClientOptions['fetch'],
    },
    headers,
  );
}
