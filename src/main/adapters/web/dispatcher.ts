import type { LookupAddress } from 'node:dns';
import type { LookupFunction } from 'node:net';
import type * as Undici from 'undici';
import { proxyFor } from '../model/http.ts';
import type { Environment } from '../processes/find-program.ts';

const pinnedTo =
  (addresses: LookupAddress[]): LookupFunction =>
  (_host, { all }, done) =>
    all ? done(null, addresses) : done(null, addresses[0]?.address ?? '', addresses[0]?.family);

/**
 * The means to reach one address, through the user's proxy if there is one. It sets no time limit of its own.
 * Given the addresses that were vetted, it connects to no other, whatever a second look-up would say.
 */
export async function openDispatcher(
  url: URL,
  env: Environment,
  vetted?: LookupAddress[],
): Promise<{ fetch: typeof Undici.fetch; dispatcher: Undici.Dispatcher }> {
  const { Agent, EnvHttpProxyAgent, fetch } = await import('undici');
  const { getCACertificates } = await import('node:tls');
  const ca =
    url.protocol === 'https:' ? [...getCACertificates('default'), ...getCACertificates('system')] : undefined;
  const options = {
    headersTimeout: 0,
    bodyTimeout: 0,
    connect: { ca, ...(vetted && { lookup: pinnedTo(vetted) }) },
  };
  const proxy = proxyFor(url, env);
  const noProxy = env.no_proxy || env.NO_PROXY || '';
  const dispatcher = proxy
    ? new EnvHttpProxyAgent({ ...options, httpProxy: proxy, httpsProxy: proxy, noProxy, requestTls: { ca } })
    : new Agent(options);
  return { fetch, dispatcher };
}
