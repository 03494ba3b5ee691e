// The one HTTP stack, under models, MCP servers and the web tools.
import type { LookupAddress } from 'node:dns';
import type { LookupFunction } from 'node:net';
import type * as Undici from 'undici';
import { messageOf } from '../../messages/errors/index.ts';
import type { Environment } from '../environment.ts';
import { readCaFile } from '../model/http.ts';
import { proxyFor } from './proxy.ts';

/** The words of the innermost cause, which is the one that names the fault. */
export function networkFault(error: unknown): string {
  if (error instanceof AggregateError) return networkFault(error.errors[0]);
  return error instanceof Error && error.cause ? networkFault(error.cause) : messageOf(error);
}

const pinnedTo =
  (addresses: LookupAddress[]): LookupFunction =>
  (_host, { all }, done) =>
    all ? done(null, addresses) : done(null, addresses[0]?.address ?? '', addresses[0]?.family);

/** undici would give a SOCKS proxy the name and password with the address's percent signs still in them. */
const socksLogin = ({ username, password }: URL): object => ({
  username: decodeURIComponent(username),
  password: decodeURIComponent(password),
});

interface DispatcherOptions {
  /** The only addresses to connect to, whatever a second look-up would say. */
  vetted?: LookupAddress[];
  /** Certificates to trust besides Node's and the system's. */
  authority?: string;
}

/** The certificates of the user's CA file, for an address that can need them. */
export const authorityFor = (url: URL, caFile: string | null | undefined): string | undefined =>
  caFile && url.protocol === 'https:' ? readCaFile(caFile) : undefined;

/** The means to reach one address, through the user's proxy if there is one. It waits for a reply without limit. */
export async function openDispatcher(
  url: URL,
  env: Environment,
  { vetted, authority }: DispatcherOptions = {},
): Promise<{ fetch: typeof Undici.fetch; dispatcher: Undici.Dispatcher }> {
  const { Agent, ProxyAgent, fetch } = await import('undici');
  const { createSecureContext, getCACertificates } = await import('node:tls');
  const ca = url.protocol === 'https:' && [...getCACertificates('default'), ...getCACertificates('system')];
  const tls = {
    rejectUnauthorized: true,
    ...(ca && { secureContext: createSecureContext({ ca: ca.concat(authority ?? []) }) }),
  };
  // Node gives each address but the last 250 ms, too little for a distant server or a slow VPN.
  const connect = {
    ...tls,
    autoSelectFamilyAttemptTimeout: 2500,
    ...(vetted && { lookup: pinnedTo(vetted) }),
  };
  const proxy = await proxyFor(url, env);
  // Many proxies allow a tunnel only for HTTPS.
  const agent = proxy
    ? new ProxyAgent({ uri: proxy.href, ...socksLogin(proxy), requestTls: tls, proxyTunnel: false })
    : new Agent({ connect });
  // Set on each request, since a proxy's agent does not hand its own limits on to all its connections.
  const dispatcher = agent.compose(
    (dispatch) => (request, handler) => dispatch({ ...request, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
  return { fetch, dispatcher };
}
