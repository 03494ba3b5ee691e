// Requests to addresses that a chain or a model chose.
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { untilAborted } from '../../engine/timing.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Environment } from '../environment.ts';
import { message } from '../../messages/index.ts';
import { authorityFor, networkFault, openDispatcher } from './dispatcher.ts';
import { isPrivateAddress } from './private-address.ts';
import { proxyFor } from './proxy.ts';

export interface WebRequest {
  url: URL;
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  /** Reading stops after this many bytes. */
  maxBytes: number;
  signal: AbortSignal;
}

export interface WebResponse {
  /** After any redirects. */
  url: URL;
  status: number;
  contentType: string;
  bytes: Buffer;
  isCut: boolean;
}

export type Web = (request: WebRequest) => Promise<WebResponse>;

/** No answer came. Trying again may help. */
export class Unreachable extends RepriseError {}

export interface WebOptions {
  env: Environment;
  /** A PEM file of further authorities to trust. */
  caFile?: string | null;
  /** Throws unless this host, which is on this machine or a private network, may be contacted. */
  permitPrivate: (host: string) => void;
}

const maxRedirects = 20;

async function vet(
  { url, signal }: WebRequest,
  { env, permitPrivate }: WebOptions,
): Promise<LookupAddress[] | undefined> {
  let addresses: LookupAddress[];
  try {
    addresses = await untilAborted(lookup(url.hostname.replace(/^\[|\]$/g, ''), { all: true }), signal);
  } catch (error) {
    signal.throwIfAborted();
    // Some networks leave it to their proxy to know outside names.
    if (await proxyFor(url, env)) return undefined;
    throw new Unreachable(message('host-not-found', { host: url.host, words: networkFault(error) }));
  }
  if (addresses.some(({ address }) => isPrivateAddress(address))) permitPrivate(url.hostname);
  return addresses;
}

export async function readUpTo(
  body: AsyncIterable<Uint8Array> | null,
  maxBytes: number,
): Promise<Pick<WebResponse, 'bytes' | 'isCut'>> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > maxBytes) break;
  }
  return { bytes: Buffer.concat(chunks, Math.min(length, maxBytes)), isCut: length > maxBytes };
}

/** `fetch` refuses a name and password in the address, so they move to a header. */
function prepare({ url, headers: given }: WebRequest): { target: URL; headers: [string, string][] } {
  const headers = new Headers(given);
  if (!headers.has('user-agent')) headers.set('user-agent', 'Reprise');
  if (url.username && !headers.has('authorization')) {
    const credentials = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`));
    headers.set('authorization', `Basic ${credentials.toString('base64')}`);
  }
  return { target: new URL(url.origin + url.pathname + url.search), headers: [...headers] };
}

async function sendOnce(
  request: WebRequest,
  options: WebOptions,
): Promise<WebResponse | { status: number; next: URL }> {
  const { url, method, body, signal } = request;
  if (!/^https?:$/.test(url.protocol)) throw new RepriseError('address-invalid', { address: url.href });
  const { fetch, dispatcher } = await openDispatcher(url, options.env, {
    vetted: await vet(request, options),
    authority: authorityFor(url, options.caFile),
  });
  try {
    const { target, headers } = prepare(request);
    const response = await fetch(target, { method, headers, body, signal, dispatcher, redirect: 'manual' });
    const { status } = response;
    const location = [301, 302, 303, 307, 308].includes(status) && response.headers.get('location');
    if (location) return { status, next: new URL(location, url) };
    const contentType = response.headers.get('content-type') ?? '';
    return { url, status, contentType, ...(await readUpTo(response.body, request.maxBytes)) };
  } catch (error) {
    signal.throwIfAborted();
    throw new Unreachable(message('host-unreachable', { host: url.host, words: networkFault(error) }));
  } finally {
    await dispatcher.destroy();
  }
}

/** As a browser would repeat it, except that no header, since any may be a credential, goes to another origin. */
function redirected(request: WebRequest, status: number, url: URL): WebRequest {
  const { method = 'GET', headers = {} } = request;
  const becomesGet = status === 303 ? method !== 'HEAD' : status <= 302 && method === 'POST';
  const kept = Object.entries(headers).filter(([name]) =>
    /^content-/i.test(name)
      ? !becomesGet
      : url.origin === request.url.origin || /^(accept|user-agent)/i.test(name),
  );
  return {
    ...request,
    url,
    headers: Object.fromEntries(kept),
    ...(becomesGet && { method: 'GET', body: undefined }),
  };
}

/** Redirects are followed here, so that each hop is vetted like the first. */
export function createWeb(options: WebOptions): Web {
  return async (first) => {
    let request = first;
    for (let hops = 0; hops <= maxRedirects; hops++) {
      const answer = await sendOnce(request, options);
      if (!('next' in answer)) return answer;
      request = redirected(request, answer.status, answer.next);
    }
    throw new RepriseError('host-redirects-endlessly', { host: first.url.host, limit: maxRedirects });
  };
}
