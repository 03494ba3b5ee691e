import { RepriseError } from '../../messages/errors/index.ts';
import type { Environment } from '../environment.ts';

/** Answers as a proxy script does, such as `PROXY host:8080; DIRECT`. */
type SystemProxy = (url: string) => Promise<string>;

let askSystem: SystemProxy | undefined;

/** Only a desktop host can read the system's proxy settings. They apply where no variable names a proxy. */
export function followSystemProxy(ask: SystemProxy | undefined): void {
  askSystem = ask;
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
}

export const proxyVariables = ['HTTPS_PROXY', 'HTTP_PROXY', 'ALL_PROXY', 'NO_PROXY'];

function namedProxy({ protocol }: URL, env: Environment): string | undefined {
  const names = [...(protocol === 'https:' ? ['https_proxy'] : []), 'http_proxy', 'all_proxy'];
  const proxy = names.map((name) => env[name] || env[name.toUpperCase()]).find(Boolean);
  return !proxy || proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** An entry of NO_PROXY stands for a host and all below it, at one port or at any. */
function isExempt({ hostname, port, protocol }: URL, env: Environment): boolean {
  const ownPort = port || (protocol === 'https:' ? '443' : '80');
  const entries = (env.no_proxy || env.NO_PROXY || '').toLowerCase().match(/[^,\s]+/g) ?? [];
  return entries.some((entry) => {
    const [, host, onlyPort = ownPort] = /^(?:\*?\.)?(.*?)(?::(\d+))?$/.exec(entry) ?? [];
    return entry === '*' || (onlyPort === ownPort && `.${hostname}`.endsWith(`.${host}`));
  });
}

async function systemProxy(url: URL): Promise<string | undefined> {
  const [, kind = '', address] = /^(\w+) ([^;]+)/.exec((await askSystem?.(url.href)) ?? '') ?? [];
  const scheme = { PROXY: 'http', SOCKS: 'socks4' }[kind] ?? kind.toLowerCase();
  return address && `${scheme}://${address}`;
}

/** The proxy to go through. One that cannot be used is an error, so that nothing goes direct by surprise. */
export async function proxyFor(url: URL, env: Environment): Promise<URL | undefined> {
  if (isLoopback(url) || isExempt(url, env)) return undefined;
  const written = namedProxy(url, env) ?? (await systemProxy(url));
  if (!written) return undefined;
  // The "h" asks that the proxy look names up, which undici leaves to it in any case.
  const proxy = URL.parse(written.replace(/^socks5h:/i, 'socks5:'));
  if (proxy && /^(https?|socks5?):$/.test(proxy.protocol)) return proxy;
  throw new RepriseError('proxy-unusable', { proxy: written.replace(/\/\/.*@/, '//') });
}
