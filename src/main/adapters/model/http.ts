// Node's own HTTP client. Unlike `fetch` it never gives up on a slow model after 300 s, and it loads in a millisecond.
import { readFileSync } from 'node:fs';
import type { Agent, IncomingMessage } from 'node:http';
import { messageOf, RepriseError } from '../../messages/errors/index.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** How to reach one model server. */
export interface Connection {
  baseUrl: string;
  key: string | undefined;
  /** Certificates to trust besides Node's and the system's. */
  caFile?: string;
  /** For the proxy variables. */
  env: Environment;
}

export interface HttpRequest {
  /** Makes it a POST of JSON. */
  body?: string | Buffer;
  signal?: AbortSignal;
}

export type Send = (url: URL, request: HttpRequest) => Promise<IncomingMessage>;

/** Some servers refuse a request with no key at all, although they accept any. */
export const placeholderKey = 'no-key';

/** Bounds connecting and idling in the pool, never the wait for a reply. */
const socketTimeoutMs = 10_000;
const maxRedirects = 5;

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
}

export function proxyFor(url: URL, env: Environment): string | undefined {
  if (isLoopback(url)) return undefined;
  const secure = url.protocol === 'https:' ? env.https_proxy || env.HTTPS_PROXY : undefined;
  const proxy = secure || env.http_proxy || env.HTTP_PROXY;
  return !proxy || proxy.includes('://') ? proxy : `http://${proxy}`;
}

export function readCaFile(path: string): string {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    throw new RepriseError('ca-file-unreadable', { path, reason: messageOf(error) });
  }
  if (!text.includes('-----BEGIN CERTIFICATE-----')) throw new RepriseError('ca-file-invalid', { path });
  return text;
}

function createAgent({ baseUrl, caFile, env }: Connection): Agent {
  const url = new URL(baseUrl);
  const proxy = proxyFor(url, env);
  const proxyEnv = { HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: env.no_proxy || env.NO_PROXY };
  const options = { keepAlive: true, timeout: socketTimeoutMs, ...(proxy && { proxyEnv }) };
  if (url.protocol === 'http:') return new (process.getBuiltinModule('node:http').Agent)(options);

  const tls = process.getBuiltinModule('node:tls');
  const extra = caFile ? [readCaFile(caFile)] : [];
  const ca = [...tls.getCACertificates('default'), ...tls.getCACertificates('system'), ...extra];
  return new (process.getBuiltinModule('node:https').Agent)({
    ...options,
    secureContext: tls.createSecureContext({ ca }),
    rejectUnauthorized: true,
  });
}

/** The key goes to the server's own origin alone, and no header is taken from the environment. */
export function createSender(connection: Connection): Send {
  const { origin, protocol } = new URL(connection.baseUrl);
  let agent: Agent | undefined;

  const sendOnce: Send = (url, { body, signal }) =>
    new Promise((resolve, reject) => {
      agent ??= createAgent(connection);
      const headers = {
        authorization: `Bearer ${connection.key ?? placeholderKey}`,
        accept: 'application/json, text/event-stream',
        'accept-encoding': 'identity',
        'user-agent': 'Reprise',
        ...(body !== undefined && { 'content-type': 'application/json' }),
      };
      const method = body === undefined ? 'GET' : 'POST';
      const client = process.getBuiltinModule(protocol === 'http:' ? 'node:http' : 'node:https');
      const request = client.request(url, { method, headers, agent, signal }, resolve);
      request.on('error', reject).on('timeout', () => {
        if (request.socket?.connecting) request.destroy(new Error('the connection timed out'));
      });
      request.end(body);
    });

  return async (url, request) => {
    for (let redirects = 0; ; redirects++) {
      const response = await sendOnce(url, request);
      const { statusCode, headers } = response;
      const next = (statusCode === 307 || statusCode === 308) && URL.parse(headers.location ?? '', url.href);
      if (!next || next.origin !== origin || redirects === maxRedirects) return response;
      response.resume();
      url = next;
    }
  };
}

/** The words of the innermost cause, which is the one that names the fault. */
export function networkFault(error: unknown): string {
  if (error instanceof AggregateError) return networkFault(error.errors[0]);
  return error instanceof Error && error.cause ? networkFault(error.cause) : messageOf(error);
}
