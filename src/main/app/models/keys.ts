// A key goes only to the address that it was saved or given for.
import type { Connection } from '../../adapters/model/http.ts';
import { deleteStoredKey, readStoredKey, storeKey } from '../../adapters/keys/key-store.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { perApp, type App } from '../app.ts';
import { endpointAt, type Endpoint } from './endpoints.ts';
import type { ResolvedModel } from './resolve.ts';

export const keyPlaces = ['store', 'memory'] as const;
export type KeyPlace = (typeof keyPlaces)[number];
export type KeySource = KeyPlace | 'environment' | 'none';

const keysInMemory = perApp(() => new Map<string, string>());

const accountOf = ({ id, baseUrl }: Endpoint): string => `${baseUrl} ${id}`;

export function checkedKey(given: string): string {
  const key = given.trim();
  if (!/^[\x20-\x7e]+$/.test(key)) throw new RepriseError('key-invalid');
  return key;
}

export async function keepKey(app: App, endpoint: Endpoint, key: string, place: KeyPlace): Promise<void> {
  if (place === 'memory') return void keysInMemory(app).set(accountOf(endpoint), checkedKey(key));
  await storeKey(accountOf(endpoint), checkedKey(key));
  keysInMemory(app).delete(accountOf(endpoint));
}

export async function forgetKey(app: App, endpoint: Endpoint): Promise<void> {
  keysInMemory(app).delete(accountOf(endpoint));
  if (endpoint.hasStoredKey) await deleteStoredKey(accountOf(endpoint));
}

/** The key, unless it has to be fetched from the store. */
function locateKey(app: App, resolved: ResolvedModel): { source: KeySource; key?: string } {
  const endpoint = endpointAt(app, resolved.baseUrl, resolved.endpoint);
  const shared = resolved.takesEnvironmentKey ? app.env.OPENAI_API_KEY?.trim() : undefined;
  if (shared && !resolved.endpoint) return { source: 'environment', key: shared };

  const inMemory = endpoint && keysInMemory(app).get(accountOf(endpoint));
  if (inMemory) return { source: 'memory', key: inMemory };
  if (endpoint?.hasStoredKey) return { source: 'store' };
  const key = (endpoint?.keyVariable && app.env[endpoint.keyVariable]?.trim()) || shared;
  return key ? { source: 'environment', key } : { source: 'none' };
}

export function keySourceOf(app: App, resolved: ResolvedModel): KeySource {
  return locateKey(app, resolved).source;
}

export async function connectionTo(app: App, resolved: ResolvedModel): Promise<Connection> {
  const { baseUrl } = resolved;
  const endpoint = endpointAt(app, baseUrl, resolved.endpoint);
  const located = locateKey(app, resolved);
  const key = endpoint && located.source === 'store' ? await readStoredKey(accountOf(endpoint)) : located.key;
  return { baseUrl, key: key && checkedKey(key), caFile: endpoint?.caFile ?? undefined, env: app.env };
}
